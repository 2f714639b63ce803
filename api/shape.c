#include "api/shape.h"

#include "lib/skill/file.h"
#include "lib/skill/limits.h"
#include "lib/skill/report_json.h"
#include "lib/trust/key.h"
#include "lib/trust/merkle.h"

_Static_assert(sizeof(size_t) == sizeof(uint64_t), "FIELD_NUMBER stands for both");

/* What every LIST_OF is laid out as. */
struct any_list LIST_OF(char);

struct coder {
    struct arena *arena;
    struct slices files; /* when writing */
    struct slice rest;   /* of the files' bytes, when reading */
};

static size_t size_of(const struct field *field)
{
    static const size_t sizes[] = {sizeof(char *),
                                   sizeof(struct slice),
                                   sizeof(bool),
                                   sizeof(uint64_t),
                                   sizeof(unsigned),
                                   sizeof(unsigned),
                                   sizeof(struct digest),
                                   sizeof(struct public_key),
                                   sizeof(struct merkle_hash),
                                   sizeof(struct capability),
                                   sizeof(struct report),
                                   sizeof(struct file)};
    return field->kind == FIELD_OBJECT ? field->shape->size : sizes[field->kind];
}

static json_t *write_object(struct coder *coder, const struct shape *shape, const void *from);

static json_t *write_choice(const char *words, unsigned index)
{
    struct slice word = {0};
    for (struct slice rest = slice_of(words); slice_next(&rest, ' ', &word) && index; index--)
        continue;
    return json_stringn(word.ptr, word.len);
}

static json_t *write_value(struct coder *coder, const struct field *field, const void *at)
{
    struct arena *arena = coder->arena;
    const struct file *file = at;
    switch (field->kind) {
    case FIELD_TEXT:
        return json_text(*(const char *const *)at);
    case FIELD_SLICE:
        return json_text(arena_copy(arena, *(const struct slice *)at).ptr);
    case FIELD_FLAG:
        return json_boolean(*(const bool *)at);
    case FIELD_NUMBER:
        return *(const uint64_t *)at > INT64_MAX ? json_null() : json_integer(*(const json_int_t *)at);
    case FIELD_SMALL:
        return json_integer(*(const unsigned *)at);
    case FIELD_CHOICE:
        return write_choice(field->words, *(const unsigned *)at);
    case FIELD_DIGEST:
        return json_text(digest_format(arena, at));
    case FIELD_KEY:
        return json_text(key_to_text(arena, at));
    case FIELD_HASH:
        return json_text(merkle_format(arena, at));
    case FIELD_CAPABILITY:
        return json_text(capability_format(arena, at));
    case FIELD_REPORT:
        return report_to_json(at);
    case FIELD_FILE:
        LIST_PUSH(arena, &coder->files, file->bytes);
        return json_pack("{s:o, s:I}", "path", json_text(file->path), "size", (json_int_t)file->bytes.len);
    case FIELD_OBJECT:
        return write_object(coder, field->shape, at);
    }
    abort();
}

static json_t *write_object(struct coder *coder, const struct shape *shape, const void *from)
{
    json_t *object = json_object();
    for (const struct field *field = shape->fields; field < shape->fields + shape->count; field++) {
        const void *at = (const char *)from + field->offset;
        struct any_list list = {0};
        if (at && field->traits & BY_POINTER)
            memcpy(&at, at, sizeof at);
        if (at && field->traits & IS_LIST)
            memcpy(&list, at, sizeof list);
        json_t *value = !at ? json_null() : field->traits & IS_LIST ? json_array() : write_value(coder, field, at);
        for (size_t i = 0; i < list.count; i++)
            json_array_append_new(value, write_value(coder, field, list.items + i * size_of(field)));
        json_object_set_new(object, field->name, value);
    }
    return object;
}

json_t *shape_to_json(struct arena *arena, const struct shape *shape, const void *from)
{
    return write_object(&(struct coder){.arena = arena}, shape, from);
}

struct slice shape_write(struct arena *arena, const struct shape *shape, const void *from)
{
    struct coder coder = {.arena = arena};
    struct buffer out = {.arena = arena};
    json_auto_t *json = write_object(&coder, shape, from);
    buffer_printf(&out, "%s\n", json_format(arena, json));
    LIST_EACH (bytes, &coder.files)
        buffer_add(&out, *bytes);
    return buffer_slice(&out);
}

static bool read_object(struct coder *coder, const struct shape *shape, const json_t *object, void *into,
                        struct error *err);

static bool read_number(const json_t *json, uint64_t *out)
{
    *out = (uint64_t)json_integer_value(json);
    return (json_is_integer(json) && json_integer_value(json) >= 0) ||
           slice_to_number(slice_of(json_string_value(json)), out);
}

static bool read_choice(const char *words, struct slice text, unsigned *out)
{
    *out = 0;
    for (struct slice rest = slice_of(words), word; slice_next(&rest, ' ', &word); ++*out)
        if (slice_equal(word, text))
            return true;
    return false;
}

static bool read_value(struct coder *coder, const struct field *field, const json_t *json, void *at, struct error *err)
{
    struct arena *arena = coder->arena;
    struct slice text = slice_of(json_string_value(json));
    struct file *file = at;
    uint64_t number;
    switch (field->kind) {
    case FIELD_TEXT:
        *(const char **)at = arena_string(arena, text);
        return json_is_string(json) && *(const char **)at;
    case FIELD_SLICE:
        *(struct slice *)at = arena_copy(arena, text);
        return json_is_string(json);
    case FIELD_FLAG:
        *(bool *)at = json_is_true(json);
        return json_is_boolean(json);
    case FIELD_NUMBER:
        *(uint64_t *)at = UINT64_MAX;
        return (field->traits & MAY_BE_UNLIMITED && json_is_null(json)) || read_number(json, at);
    case FIELD_SMALL:
        if (!read_number(json, &number) || number > UINT32_MAX)
            return false;
        *(unsigned *)at = (unsigned)number;
        return true;
    case FIELD_CHOICE:
        return read_choice(field->words, text, at);
    case FIELD_DIGEST:
        return digest_parse(text, at);
    case FIELD_KEY:
        return key_from_text(json_string_value(json), at);
    case FIELD_HASH:
        return merkle_parse(text, at);
    case FIELD_CAPABILITY:
        return capability_parse(arena, text, at, err);
    case FIELD_REPORT:
        return report_parse(arena, slice_of(json_format(arena, json)), at, err);
    case FIELD_FILE:
        file->path = json_get_text(arena, json, "path");
        return file->path && read_number(json_object_get(json, "size"), &number) &&
               slice_take(&coder->rest, number, &file->bytes);
    case FIELD_OBJECT:
        return json_is_object(json) && read_object(coder, field->shape, json, at, err);
    }
    abort();
}

static void *place_of(struct arena *arena, const struct field *field, void *into)
{
    void *member = (char *)into + field->offset, *target;
    if (!(field->traits & BY_POINTER))
        return member;
    memcpy(&target, member, sizeof target);
    target =
        target ? target : arena_alloc(arena, 1, field->traits & IS_LIST ? sizeof(struct any_list) : size_of(field));
    memcpy(member, &target, sizeof target);
    return target;
}

void shape_prepare(struct arena *arena, const struct shape *shape, void *into)
{
    for (size_t i = 0; i < shape->count; i++)
        place_of(arena, &shape->fields[i], into);
}

static bool read_field(struct coder *coder, const struct field *field, const json_t *json, void *into,
                       struct error *err)
{
    size_t size = size_of(field);
    if (field->traits & MAY_LACK && (!json || json_is_null(json))) {
        /* The caller's own room behind a pointer may hold anything. */
        void *target = NULL;
        if (field->traits & BY_POINTER)
            memcpy(&target, (char *)into + field->offset, sizeof target);
        if (target)
            memset(target, 0, field->traits & IS_LIST ? sizeof(struct any_list) : size);
        return true;
    }
    void *at = place_of(coder->arena, field, into);
    if (!(field->traits & IS_LIST))
        return json && read_value(coder, field, json, memset(at, 0, size), err);
    struct any_list list = {.count = json_array_size(json), .capacity = json_array_size(json)};
    if (list.count)
        list.items = arena_grow(coder->arena, NULL, &(size_t){0}, list.count, size);
    for (size_t i = 0; i < list.count; i++)
        if (!read_value(coder, field, json_array_get(json, i), memset(list.items + i * size, 0, size), err))
            return false;
    memcpy(at, &list, sizeof list);
    return json_is_array(json);
}

static bool read_object(struct coder *coder, const struct shape *shape, const json_t *object, void *into,
                        struct error *err)
{
    for (const struct field *field = shape->fields; field < shape->fields + shape->count; field++) {
        error_set(err, ERROR_INPUT, "missing or malformed");
        if (!read_field(coder, field, json_object_get(object, field->name), into, err))
            return wrap(err, "%s", field->name);
    }
    return true;
}

bool shape_has_files(const struct shape *shape)
{
    for (const struct field *field = shape->fields; field < shape->fields + shape->count; field++)
        if (field->kind == FIELD_FILE || (field->kind == FIELD_OBJECT && shape_has_files(field->shape)))
            return true;
    return false;
}

bool shape_read(struct arena *arena, const struct shape *shape, struct slice text, json_t *extra, void *into,
                struct error *err)
{
    struct coder coder = {.arena = arena};
    json_auto_t *json = NULL;
    if (shape_has_files(shape)) {
        slice_cut(text, '\n', &text, &coder.rest);
        if (text.len > LIMIT_MANIFEST_BYTES)
            return fail(err, ERROR_LIMIT, "the list of files passes the limit of %zu MB",
                        LIMIT_MANIFEST_BYTES / MEGABYTE);
    }
    if (!json_parse(text.len ? text : SLICE("{}"), &json, err))
        return false;
    if (!json_is_object(json))
        return fail(err, ERROR_INPUT, "expected a JSON object");
    if (extra)
        json_object_update(json, extra);
    return read_object(&coder, shape, json, into, err) &&
           (!coder.rest.len || fail(err, ERROR_INPUT, "there are more bytes than the files' sizes add up to"));
}
