#include "runner/vault/snapshot.h"

#include "lib/base/map.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/bundle.h"

enum { COPY_NAME_BYTES = 200 };

static int by_path(const void *a, const void *b)
{
    return strcmp(((const struct snapshot_file *)a)->path, ((const struct snapshot_file *)b)->path);
}

void snapshot_sort(struct snapshot *snapshot)
{
    LIST_SORT(snapshot, by_path);
}

const struct snapshot_file *snapshot_find(const struct snapshot *snapshot, const char *path)
{
    return snapshot->count ? bsearch(&(struct snapshot_file){.path = path}, snapshot->items, snapshot->count,
                                     sizeof *snapshot->items, by_path)
                           : NULL;
}

bool snapshot_same_file(const struct snapshot_file *a, const struct snapshot_file *b)
{
    return a && b ? digest_equal(&a->id, &b->id) : a == b;
}

size_t snapshot_size(const struct snapshot *snapshot)
{
    size_t total = 0;
    LIST_EACH (file, snapshot)
        total += file->size;
    return total;
}

struct strings snapshot_changes(struct arena *arena, const struct snapshot *before, const struct snapshot *after)
{
    struct strings paths = {0};
    for (size_t old = 0, new = 0; old < before->count || new < after->count;) {
        int order = old == before->count  ? 1
                    : new == after->count ? -1
                                          : by_path(&before->items[old], &after->items[new]);
        if (order || !snapshot_same_file(&before->items[old], &after->items[new]))
            LIST_PUSH(arena, &paths, order < 0 ? before->items[old].path : after->items[new].path);
        old += order <= 0;
        new += order >= 0;
    }
    return paths;
}

const char *snapshot_describe_conflict(struct arena *arena, const struct conflict *conflict)
{
    return conflict->copy
               ? arena_printf(arena, "conflict: %s was changed twice; the other version is %s", conflict->path,
                              conflict->copy)
               : arena_printf(arena, "conflict: %s was both changed and deleted, and is kept", conflict->path);
}

/* Named for its content, so the same conflict met twice makes one copy. */
static void set_aside(struct arena *arena, struct snapshot_file file, struct map *taken, struct snapshot *merged,
                      struct conflicts *conflicts)
{
    struct slice path = slice_of(file.path), name = path_name(path);
    while (name.len > COPY_NAME_BYTES || !utf8_valid(name))
        name.len--;
    const char *stem =
        arena_printf(arena, "%.*s.conflict-%.8s", (int)(name.ptr + name.len - path.ptr), path.ptr, file.id.hex);
    const struct digest *other;
    file.path = stem;
    for (unsigned number = 2; (other = map_get(taken, slice_of(file.path))) && !digest_equal(other, &file.id); number++)
        file.path = arena_printf(arena, "%s-%u", stem, number);
    if (!other) {
        struct digest *id = ARENA_NEW(arena, struct digest);
        *id = file.id;
        map_put(arena, taken, slice_of(file.path), id);
        LIST_PUSH(arena, merged, file);
    }
    LIST_PUSH(arena, conflicts, {path.ptr, file.path});
}

/* One side may have made a file where the other made a folder. */
static struct snapshot settle_names(struct arena *arena, const struct snapshot *kept, const struct snapshot *displaced,
                                    struct conflicts *conflicts)
{
    static const struct digest a_folder;
    struct map taken = {0};
    struct snapshot merged = {0}, aside = *displaced;
    LIST_EACH (file, kept)
        for (struct slice folder = path_parent(slice_of(file->path)); folder.len; folder = path_parent(folder))
            map_put(arena, &taken, folder, &a_folder);
    LIST_EACH (file, kept) {
        if (map_get(&taken, slice_of(file->path))) {
            LIST_PUSH(arena, &aside, *file);
            continue;
        }
        LIST_PUSH(arena, &merged, *file);
        map_put(arena, &taken, slice_of(file->path), &file->id);
    }
    LIST_EACH (file, &aside)
        set_aside(arena, *file, &taken, &merged, conflicts);
    snapshot_sort(&merged);
    return merged;
}

struct snapshot snapshot_merge(struct arena *arena, const struct snapshot *base, const struct snapshot *ours,
                               const struct snapshot *head, struct conflicts *conflicts)
{
    struct snapshot kept = {0}, displaced = {0};
    struct strings changed = snapshot_changes(arena, base, ours);
    LIST_EACH (file, head)
        if (snapshot_same_file(snapshot_find(base, file->path), snapshot_find(ours, file->path)))
            LIST_PUSH(arena, &kept, *file);
    LIST_EACH (path, &changed) {
        const struct snapshot_file *mine = snapshot_find(ours, *path), *theirs = snapshot_find(head, *path);
        bool collides = !snapshot_same_file(theirs, snapshot_find(base, *path)) && !snapshot_same_file(theirs, mine);
        const struct snapshot_file *winner = collides && theirs ? theirs : mine;
        if (winner)
            LIST_PUSH(arena, &kept, *winner);
        if (collides && mine && theirs)
            LIST_PUSH(arena, &displaced, *mine);
        else if (collides)
            LIST_PUSH(arena, conflicts, {*path, NULL});
    }
    return settle_names(arena, &kept, &displaced, conflicts);
}

json_t *snapshot_to_json(const struct snapshot *snapshot)
{
    json_t *files = json_array();
    LIST_EACH (file, snapshot)
        json_array_append_new(files, json_pack("{s:o, s:s, s:I}", "path", json_text(file->path), "id", file->id.hex,
                                               "size", (json_int_t)file->size));
    return files;
}

bool snapshot_from_json(struct arena *arena, const json_t *json, struct snapshot *out, struct error *err)
{
    const json_t *item;
    size_t index;
    *out = (struct snapshot){0};
    json_array_foreach (json, index, item) {
        struct snapshot_file file = {json_get_text(arena, item, "path"), .size = (size_t)json_get_number(item, "size")};
        if (!file.path || !digest_parse(slice_of(json_get_text(arena, item, "id")), &file.id))
            return fail(err, ERROR_INPUT, "a file has no path or id");
        if (!bundle_check_path(slice_of(file.path), err) &&
            err->kind != ERROR_LIMIT) /* a conflict's copy has a longer name */
            return false;
        LIST_PUSH(arena, out, file);
    }
    snapshot_sort(out);
    return json_is_array(json) || fail(err, ERROR_INPUT, "it lists no files");
}
