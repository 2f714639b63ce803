#include "lib/skill/dependency.h"

const char *const dependency_basis_words[DEPENDENCY_BASES] = {"listed", "documented", "guessed"};

json_t *dependencies_to_json(const struct dependencies *list)
{
    json_t *array = json_array();
    LIST_EACH (d, list)
        json_array_append_new(array, json_pack("{s:o, s:o, s:o, s:s, s:o, s:I}", "type", json_text(d->type), "name",
                                               json_text(d->name), "constraint", json_text(d->constraint), "basis",
                                               dependency_basis_words[d->basis], "file", json_text(d->file), "line",
                                               (json_int_t)d->line));
    return array;
}

bool dependencies_from_json(struct arena *arena, const json_t *array, struct dependencies *out)
{
    *out = (struct dependencies){0};
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *item = json_array_get(array, i);
        struct dependency d = {json_get_text(arena, item, "type"),       json_get_text(arena, item, "name"),
                               json_get_text(arena, item, "constraint"), DEPENDENCY_LISTED,
                               json_get_text(arena, item, "file"),       (size_t)json_get_number(item, "line")};
        while (d.basis < DEPENDENCY_GUESSED &&
               !slice_is(slice_of(json_get_text(arena, item, "basis")), dependency_basis_words[d.basis]))
            d.basis++;
        if (!d.type || !d.name || !d.constraint || !d.file)
            return false;
        LIST_PUSH(arena, out, d);
    }
    return true;
}

json_t *package_lock_to_json(const struct package_lock *lock)
{
    return package_lock_has(lock) ? json_pack("{s:o, s:o}", "pip", json_text(lock->pip), "npm", json_text(lock->npm))
                                  : NULL;
}

struct package_lock package_lock_from_json(struct arena *arena, const json_t *object)
{
    return (struct package_lock){json_get_text(arena, object, "pip"), json_get_text(arena, object, "npm")};
}

struct digest package_lock_digest(const struct package_lock *lock)
{
    AUTO_ARENA *arena = arena_open();
    json_auto_t *json = package_lock_to_json(lock);
    return digest_of(json ? slice_of(json_format(arena, json)) : SLICE(""));
}

struct strings package_lock_list(struct arena *arena, const struct package_lock *lock)
{
    struct strings list = {0};
    for (struct slice rest = slice_of(lock->pip), line; slice_next_word(&rest, "\n", &line);)
        LIST_PUSH(arena, &list, arena_string(arena, slice_range(line, 0, slice_span_until(line, " "))));
    json_auto_t *npm = lock->npm ? json_loads(lock->npm, 0, NULL) : NULL;
    const char *path;
    json_t *entry;
    json_object_foreach (json_object_get(npm, "packages"), path, entry) {
        struct slice name = slice_of(path);
        for (size_t at; (at = slice_find(name, SLICE("node_modules/"))) != SLICE_NONE;)
            name = slice_from(name, at + strlen("node_modules/"));
        const char *real_name = json_get_text(arena, entry, "name"), *version = json_get_text(arena, entry, "version");
        if (name.len && version)
            LIST_PUSH(arena, &list, arena_printf(arena, "%s@%s", real_name ? real_name : name.ptr, version));
    }
    return list;
}
