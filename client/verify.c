#include "client/verify.h"

#include "lib/base/fs.h"
#include "lib/base/map.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"

#include <sys/stat.h>

struct comparison {
    struct arena *arena;
    struct map expected, present;
    struct verification *out;
};

static bool compare_file(struct comparison *c, int folder, const struct fs_entry *entry, const char *path,
                         struct error *err)
{
    AUTO_ARENA *scratch = arena_open();
    AUTO_CLOSE int fd = -1;
    const struct listed_file *expected = map_get(&c->expected, slice_of(path));
    if (!expected) {
        if (!receipt_owns_path(path))
            LIST_PUSH(c->arena, &c->out->added, path);
        return true;
    }
    map_add(c->arena, &c->present, slice_of(path));
    /* A link to the right bytes is a change too: what it leads to is outside the signature. */
    struct digest actual = {0};
    struct slice bytes;
    if (S_ISREG(entry->type)) {
        if (fs_open(folder, entry->name, O_RDONLY | O_NOFOLLOW, &fd, err) &&
            fs_read_all(scratch, fd, LIMIT_SKILL_BYTES, &bytes, err))
            actual = digest_of(bytes);
        else if (err->kind != ERROR_LIMIT)
            return false;
    }
    if (!digest_equal(&actual, &expected->digest))
        LIST_PUSH(c->arena, &c->out->changed, path);
    return true;
}

static bool compare_folder(struct comparison *c, int folder, const char *prefix, size_t depth, struct error *err)
{
    struct fs_entries entries;
    if (!fs_list(c->arena, folder, &entries, err))
        return false;
    LIST_EACH (entry, &entries) {
        const char *path = path_join(c->arena, prefix, entry->name);
        AUTO_CLOSE int inner = -1;
        bool compared = S_ISDIR(entry->type) && depth <= LIMIT_FOLDER_DEPTH
                            ? fs_open(folder, entry->name, O_DIRECTORY | O_NOFOLLOW, &inner, err) &&
                                  compare_folder(c, inner, path, depth + 1, err)
                            : compare_file(c, folder, entry, path, err);
        if (!compared)
            return false;
    }
    return true;
}

/* A signed skill under another's name is not what the user asked for. A link may give the folder its name. */
static bool named_for(struct arena *arena, const char *path, const char *slug)
{
    return slice_is(path_name(slice_strip_end(slice_of(path), "/")), slug) ||
           slice_is(path_name(slice_of(fs_real_path(arena, path))), slug);
}

bool verify_folder(struct arena *arena, const char *path, const struct roots *roots, struct verification *out,
                   struct error *err)
{
    AUTO_CLOSE int folder = -1;
    struct comparison comparison = {.arena = arena, .out = out};
    struct listing listing;
    struct error problem;
    *out = (struct verification){0};
    if (!fs_open(AT_FDCWD, path, O_DIRECTORY, &folder, err))
        return false;
    out->signed_release = receipt_check(arena, folder, roots, &out->attestation, &listing, &problem);
    if (!out->signed_release) {
        out->problem = arena_printf(arena, "%s", problem.message);
        return true;
    }
    if (!named_for(arena, path, out->attestation.name.slug))
        out->problem = arena_printf(arena, "it holds %s, which is not what the folder is called",
                                    name_format(arena, &out->attestation.name));
    LIST_EACH (file, &listing)
        map_put(arena, &comparison.expected, slice_of(file->path), file);
    if (!compare_folder(&comparison, folder, "", 0, err))
        return wrap(err, "%s", path);
    LIST_EACH (file, &listing)
        if (!map_get(&comparison.present, slice_of(file->path)))
            LIST_PUSH(arena, &out->missing, file->path);
    return true;
}

bool verify_passed(const struct verification *v)
{
    return v->signed_release && !v->problem && !v->changed.count && !v->added.count && !v->missing.count;
}
