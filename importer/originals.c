#include "importer/originals.h"

enum {
    MOST_IN_DOUBT = 10,     /* every subset of that many suspects is tried */
    MOST_SURPRISES = 6,     /* then every way to take that many files otherwise than expected, */
    SEARCH_BUDGET = 400000, /* until that many have been hashed */
};

struct search {
    const struct as_installed *installed;
    struct hashed_files files; /* the doubtful ones first */
    size_t doubtful;
    bool *is_taken;
    size_t spent;
};

static bool has_fingerprint(struct search *s)
{
    AUTO_ARENA *arena = arena_open();
    struct hashed_files tried = {0};
    for (size_t i = 0; i < s->files.count; i++)
        if (s->is_taken[i])
            LIST_PUSH(arena, &tried, s->files.items[i]);
    s->spent += s->files.count;
    struct digest fingerprint = fingerprint_of(s->installed->kind, &tried);
    return digest_equal(&fingerprint, &s->installed->fingerprint);
}

/* Past the most, the rest come all together or not at all. */
static bool try_subsets(struct search *s)
{
    for (unsigned subset = 0; subset < 1U << MIN(s->doubtful, MOST_IN_DOUBT); subset++) {
        for (size_t i = 0; i < s->files.count; i++)
            s->is_taken[i] = i >= s->doubtful || subset >> MIN(i, MOST_IN_DOUBT - 1) & 1;
        if (has_fingerprint(s))
            return true;
    }
    return false;
}

static bool try_surprises(struct search *s, size_t from, unsigned count)
{
    if (!count)
        return has_fingerprint(s);
    for (size_t i = from; i < s->files.count && s->spent < SEARCH_BUDGET; i++) {
        s->is_taken[i] = !s->is_taken[i];
        if (try_surprises(s, i + 1, count - 1))
            return true;
        s->is_taken[i] = !s->is_taken[i];
    }
    return false;
}

static bool is_from_hub(const char *path)
{
    return slice_among(slice_of(path), "_meta.json " RECEIPTS_CARD);
}

bool originals_find(struct arena *arena, const struct candidate *c, const struct as_installed *installed,
                    const struct map *suspects, struct map *originals)
{
    struct search s = {.installed = installed};
    struct hashed_files sure = {0};
    const struct file *meta = files_find(&c->aside, "_meta.json");
    if (meta)
        LIST_PUSH(arena, &s.files, fingerprint_file(meta));
    LIST_EACH (file, &c->files) {
        struct hashed_files *list =
            map_get(suspects, slice_of(file->path)) || is_from_hub(file->path) ? &s.files : &sure;
        if (installed->kind == FINGERPRINT_TREE || !fingerprint_is_dot_path(file->path))
            LIST_PUSH(arena, list, fingerprint_file(file));
    }
    s.doubtful = s.files.count;
    LIST_EACH (file, &sure)
        LIST_PUSH(arena, &s.files, *file);
    s.is_taken = arena_alloc(arena, s.files.count, sizeof *s.is_taken);
    bool is_found = try_subsets(&s);
    s.spent = 0;
    for (unsigned count = 1; count <= MOST_SURPRISES && !is_found; count++) {
        for (size_t i = 0; i < s.files.count; i++)
            s.is_taken[i] = i >= s.doubtful || is_from_hub(s.files.items[i].path);
        is_found = try_surprises(&s, 0, count);
    }
    for (size_t i = 0; i < s.files.count && is_found; i++)
        if (s.is_taken[i])
            map_add(arena, originals, slice_of(s.files.items[i].path));
    return is_found;
}
