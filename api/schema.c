/* Shapes as JSON Schema. */
#include "api/shape.h"

static json_t *value_schema(const struct field *field, json_t *components)
{
    static const char *const schemas[][2] = {
        [FIELD_TEXT] = {"string"},
        [FIELD_SLICE] = {"string"},
        [FIELD_FLAG] = {"boolean"},
        [FIELD_NUMBER] = {"integer"},
        [FIELD_SMALL] = {"integer"},
        [FIELD_CHOICE] = {"string"},
        [FIELD_DIGEST] = {"string", "sha256:HEX"},
        [FIELD_KEY] = {"string", "An Ed25519 public key's 32 bytes, in base64"},
        [FIELD_HASH] = {"string", "A hash of the log, in base64"},
        [FIELD_CAPABILITY] = {"string", "KIND:VALUE"},
        [FIELD_REPORT] = {"object", "A report of schema 1; see docs/formats.md"},
        [FIELD_FILE] = {"object", "`path` and `size`. The files' bytes follow the JSON's line feed, in order."},
    };
    if (field->kind == FIELD_OBJECT) {
        if (!json_object_get(components, field->shape->name))
            json_object_set_new(components, field->shape->name, shape_schema(field->shape, components));
        return json_pack("{s:s+}", "$ref", "#/components/schemas/", field->shape->name);
    }
    json_t *schema = json_pack("{s:s, s:s*}", "type", schemas[field->kind][0], "description", schemas[field->kind][1]);
    json_t *words = field->words ? json_array() : NULL;
    for (struct slice rest = slice_of(field->words), word; slice_next(&rest, ' ', &word);)
        json_array_append_new(words, json_stringn(word.ptr, word.len));
    if (words)
        json_object_set_new(schema, "enum", words);
    return schema;
}

json_t *shape_field_schema(const struct field *field, json_t *components)
{
    json_t *schema = value_schema(field, components);
    return field->traits & IS_LIST ? json_pack("{s:s, s:o}", "type", "array", "items", schema) : schema;
}

json_t *shape_schema(const struct shape *shape, json_t *components)
{
    json_t *properties = json_object(), *required = json_array();
    for (const struct field *field = shape->fields; field < shape->fields + shape->count; field++) {
        json_t *schema = shape_field_schema(field, components);
        if (field->traits & (MAY_LACK | MAY_BE_UNLIMITED))
            schema = json_pack("{s:[o, {s:s}]}", "anyOf", schema, "type", "null");
        else
            json_array_append_new(required, json_string(field->name));
        json_object_set_new(properties, field->name, schema);
    }
    return json_pack("{s:s, s:o, s:o}", "type", "object", "properties", properties, "required", required);
}
