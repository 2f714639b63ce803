#include "server/openapi.h"

#include "server/routes.h"

#define ERRORS "An error. A 429 says what ran out, and has Retry-After if waiting helps."

static json_t *content(const char *type, json_t *schema)
{
    struct slice bare, parameters;
    slice_cut(slice_of(type), ';', &bare, &parameters);
    json_t *all = json_object();
    json_object_setn_new(all, bare.ptr, bare.len, json_pack("{s:o*}", "schema", schema));
    return all;
}

static json_t *parameter(struct slice name, bool is_in_path, bool is_required, json_t *schema)
{
    return json_pack("{s:s%, s:s, s:b, s:o}", "name", name.ptr, name.len, "in", is_in_path ? "path" : "query",
                     "required", is_required, "schema", schema ? schema : json_pack("{s:s}", "type", "string"));
}

static json_t *body_of(const struct shape *shape, json_t *schemas)
{
    return content(shape_has_files(shape) ? API_FILES_TYPE : TYPE_JSON, shape_schema(shape, schemas));
}

static json_t *describe_operation(struct arena *arena, const struct operation *operation, json_t *json, json_t *schemas)
{
    struct shape takes = operation_shape(arena, operation->takes), gives = operation_shape(arena, operation->gives);
    struct LIST_OF(struct field) in_body = {0};
    for (const struct field *field = takes.fields; field < takes.fields + takes.count; field++) {
        bool is_in_path = strstr(operation->endpoint.path, arena_printf(arena, "{%s}", field->name)) != NULL;
        if (is_in_path || strcmp(operation->endpoint.method, "GET") == 0)
            json_array_append_new(json_object_get(json, "parameters"),
                                  parameter(slice_of(field->name), is_in_path, !(field->traits & MAY_LACK),
                                            shape_field_schema(field, schemas)));
        else
            LIST_PUSH(arena, &in_body, *field);
    }
    if (in_body.count)
        json_object_set_new(
            json, "requestBody",
            json_pack("{s:b, s:o}", "required", true, "content",
                      body_of(&(struct shape){.fields = in_body.items, .count = in_body.count}, schemas)));
    return body_of(&gives, schemas);
}

static json_t *describe_other(const struct route *route, json_t *json)
{
    json_t *parameters = json_object_get(json, "parameters");
    for (struct slice rest = slice_of(route->endpoint.path), part; slice_next_word(&rest, "/", &part);)
        if (slice_starts(part, "{"))
            json_array_append_new(parameters, parameter(slice_strip(part, "{}"), true, true, NULL));
    for (struct slice rest = slice_of(route->query), name; slice_next_word(&rest, " ", &name);)
        json_array_append_new(parameters, parameter(name, false, false, NULL));
    return content(route->type, NULL);
}

static json_t *describe(struct arena *arena, const struct route *route, json_t *schemas)
{
    static const char *const tags[] = {"skillvet", "clawhub", "catalogue"};
    const struct endpoint *endpoint = &route->endpoint;
    json_t *security = endpoint->needs_ticket ? json_pack("[{s:[]}]", "ticket")
                       : endpoint->rank       ? json_pack("[{s:[]}]", "token")
                                              : json_pack("[{}, {s:[]}]", "token");
    json_t *json = json_pack("{s:s, s:[s], s:s, s:o, s:[]}", "summary", endpoint->summary, "tags", tags[route->dialect],
                             "x-role", rank_name(endpoint->rank), "security", security, "parameters");
    json_t *gives = routes_index(route) < OP_COUNT
                        ? describe_operation(arena, &operations[routes_index(route)], json, schemas)
                        : describe_other(route, json);
    json_t *error = route->dialect == DIALECT_OWN
                        ? content(TYPE_JSON, json_pack("{s:s}", "$ref", "#/components/schemas/Error"))
                        : content(route->dialect == DIALECT_HUB ? TYPE_TEXT : TYPE_HTML, NULL);
    json_object_set_new(json, "responses",
                        json_pack("{s:{s:s, s:o}, s:{s:s, s:o}}", "200", "description", "Done.", "content", gives,
                                  "default", "description", ERRORS, "content", error));
    return json;
}

bool openapi_serve(struct exchange *x, struct error *err)
{
    json_t *paths = json_object(), *kinds = json_array();
    (void)err;
    for (enum error_kind kind = 0; kind <= ERROR_SYSTEM; kind++)
        json_array_append_new(kinds, json_string(operation_error_name(kind)));
    json_t *schemas =
        json_pack("{s:{s:s, s:{s:{s:s}, s:{s:s, s:o}}, s:[s, s]}}", "Error", "type", "object", "properties", "error",
                  "type", "string", "kind", "type", "string", "enum", kinds, "required", "error", "kind");
    for (size_t i = 0; i < routes_count(); i++) {
        const struct endpoint *endpoint = &routes_get(i)->endpoint;
        if (!json_object_get(paths, endpoint->path))
            json_object_set_new(paths, endpoint->path, json_object());
        json_object_set_new(json_object_get(paths, endpoint->path),
                            arena_lower(x->arena, slice_of(endpoint->method)).ptr,
                            describe(x->arena, routes_get(i), schemas));
    }
    x->reply.lasts = true;
    return exchange_reply_json(
        x, 200,
        json_pack(
            "{s:s, s:{s:s, s:s, s:s}, s:o, s:{s:o, s:{s:{s:s, s:s}, s:{s:s, s:s, s:s}}}}", "openapi", "3.1.0", "info",
            "title", "skillvet", "version", "1", "description",
            "x-role is the least role that may ask. The routes tagged clawhub take and give ClawHub's own shapes.",
            "paths", paths, "components", "schemas", schemas, "securitySchemes", "token", "type", "http", "scheme",
            "bearer", "ticket", "type", "http", "scheme", "bearer", "description", "What a job's claim gave."));
}
