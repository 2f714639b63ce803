#include "pipeline/settings.h"

#include "lib/base/fs.h"
#include "lib/skill/limits.h"

bool settings_read(struct arena *arena, const char *path, const struct node **out, struct digest *digest,
                   struct error *err)
{
    struct slice text;
    size_t line = 0;
    if (!fs_read_file(arena, AT_FDCWD, path, 8 * MEGABYTE, &text, err))
        return false;
    *digest = digest_of(text);
    return yaml_read(arena, text, LIMIT_YAML_DEPTH, out, &line, err) || wrap(err, "%s: line %zu", path, line);
}

bool settings_check_keys(const struct node *map, const char *known, struct error *err)
{
    if (map && (map->kind == NODE_LIST || map->text.len))
        return fail(err, ERROR_INPUT, "line %zu: expected the keys: %s", map->line, known);
    for (size_t i = 0; map && i < map->children.count; i += 2) {
        const struct node *key = map->children.items[i];
        if (!slice_among(key->text, known))
            return fail(err, ERROR_INPUT, "line %zu: unknown key '%.*s'; expected one of: %s", key->line,
                        SLICE_ARGS(key->text), known);
    }
    return true;
}
