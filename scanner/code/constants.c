/* The skill's own JSON files as values, since a path or address that is moved into one is still part of the code. */
#include "lib/base/json.h"
#include "lib/base/path.h"
#include "scanner/code/machine.h"

enum { LARGEST_FILE = 64 * 1024, DEEPEST_FIELD = 8, MOST_FOLDERS = 16 };

static const struct value *convert(struct machine *m, json_t *json, unsigned depth)
{
    struct values items = {0};
    const char *key;
    json_t *member;
    size_t index;
    if (json_is_string(json)) {
        struct slice text = arena_copy(m->arena, (struct slice){json_string_value(json), json_string_length(json)});
        /* Settings get edited, so a local address in them must not excuse what is sent there. */
        return machine_is(m, TERM_LOCAL_HOST, sink_host(text)) || !text.len ? value_unknown
                                                                            : value_text(m->arena, text);
    }
    if (depth == DEEPEST_FIELD)
        return value_unknown;
    json_array_foreach (json, index, member)
        LIST_PUSH(m->arena, &items, convert(m, member, depth + 1));
    json_object_foreach (json, key, member) {
        struct value *field = value_copy(m->arena, convert(m, member, depth + 1));
        field->key = arena_copy(m->arena, slice_of(key));
        LIST_PUSH(m->arena, &items, field);
    }
    struct value *fields = value_copy(m->arena, value_list(m->arena, items));
    fields->is_settings = items.count > 0;
    return fields;
}

/* The path's start is often computed from the script's own, so any known end of it that names a file counts. */
static const struct text *find_file(struct machine *m, struct slice path)
{
    struct slice folder = path_parent(slice_of(m->frame.unit->text->file)), first;
    if (!slice_ends(path, ".json") || slice_starts(path, "~") || slice_starts(path, "/"))
        return NULL;
    path = slice_from(path, slice_find_last_byte(path, HOLE[0]) + 1);
    const char *beside = arena_printf(m->arena, "./%.*s/%.*s", SLICE_ARGS(folder), SLICE_ARGS(path));
    const struct text *text = map_get(&m->scan->texts, path_normalise(m->arena, slice_of(beside)));
    for (unsigned i = 0; !text && i < MOST_FOLDERS; i++) {
        text = map_get(&m->scan->texts, path);
        if (!slice_cut(path, '/', &first, &path) || (first.len && !slice_among(first, ". ..")))
            break;
    }
    return text;
}

const struct value *constants_read(struct machine *m, struct slice path)
{
    const struct text *text = find_file(m, slice_range(path, 0, 512));
    if (!text || text->bytes.len > LARGEST_FILE)
        return NULL;
    const struct value *settings = map_get(&m->settings, slice_of(text->file));
    if (!settings) {
        json_t *json = json_loadb(text->bytes.ptr, text->bytes.len, 0, NULL);
        settings = convert(m, json, 0);
        json_decref(json);
        map_put(m->arena, &m->settings, slice_of(text->file), settings);
    }
    return settings;
}
