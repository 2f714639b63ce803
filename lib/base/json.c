#include "lib/base/json.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"

bool json_parse(struct slice text, json_t **out, struct error *err)
{
    json_error_t problem;
    *out = json_loadb(text.len ? text.ptr : "", text.len, JSON_REJECT_DUPLICATES, &problem);
    return *out || fail(err, ERROR_INPUT, "invalid JSON at line %d: %s", problem.line, problem.text);
}

static int append(const char *bytes, size_t len, void *buffer)
{
    buffer_add(buffer, (struct slice){bytes, len});
    return 0;
}

const char *json_format(struct arena *arena, const json_t *value)
{
    struct buffer out = {.arena = arena};
    if (json_dump_callback(value, append, &out,
                           JSON_COMPACT | JSON_ENSURE_ASCII | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)) != 0)
        arena_out_of_memory();
    return buffer_string(&out);
}

bool json_save(const char *path, const json_t *value, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    return fs_make_folders(AT_FDCWD, path_folder(arena, path), 0755, err) &&
           fs_replace_file(path, slice_of(arena_printf(arena, "%s\n", json_format(arena, value))), 0644, err);
}

json_t *json_text(const char *text)
{
    json_t *value = text ? json_string(text) : json_null();
    if (value)
        return value;
    AUTO_ARENA *arena = arena_open();
    return json_string(utf8_string(arena, slice_of(text)));
}

json_t *json_texts(const struct strings *texts)
{
    json_t *array = json_array();
    LIST_EACH (text, texts)
        json_array_append_new(array, json_text(*text));
    return array;
}

static const char *copy_text(struct arena *arena, const json_t *value)
{
    return json_is_string(value) ? arena_copy(arena, slice_of(json_string_value(value))).ptr : NULL;
}

const char *json_get_text(struct arena *arena, const json_t *object, const char *key)
{
    return copy_text(arena, json_object_get(object, key));
}

bool json_get_texts(struct arena *arena, const json_t *object, const char *key, struct strings *out)
{
    const json_t *array = json_object_get(object, key);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *text = copy_text(arena, json_array_get(array, i));
        if (!text)
            return false;
        LIST_PUSH(arena, out, text);
    }
    return json_is_array(array);
}

int64_t json_get_number(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

bool json_load_ours(const char *path, int format, const char *what, json_t **out, struct error *err)
{
    enum { MOST_BYTES = 64 << 20 };
    AUTO_ARENA *arena = arena_open();
    struct slice text;
    if (!fs_read_file(arena, AT_FDCWD, path, MOST_BYTES, &text, err))
        return false;
    int64_t found = json_parse(text, out, err) ? json_get_number(*out, "format") : 0;
    return (found >= 1 && found <= format) ||
           fail(err, ERROR_INPUT, found > format ? "%s %s is from a newer skillvet" : "%s %s is damaged", what, path);
}
