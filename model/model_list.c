#include "model/model_list.h"

#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/user.h"
#include "lib/net/http.h"
#include "lib/skill/name.h"

#define PATH "skillvet/models.json"

enum { FORMAT = 1 };

const char *const model_list_route_names[ROUTE_COUNT] = {"triage", "deep"};

bool model_list_find(const struct model_list *model_list, const char *name, const struct model **out, struct error *err)
{
    LIST_EACH (model, &model_list->models) {
        *out = model;
        if (strcmp(model->name, name) == 0)
            return true;
    }
    return fail(err, ERROR_NOT_FOUND, "there is no model '%s'; `skillvet model list` shows them", name);
}

static bool check(struct arena *arena, const struct model *model, struct error *err)
{
    struct slice url = slice_of(model->url);
    if (!model->name || !model->id || !*model->name ||
        strcmp(model->name, name_handle(arena, slice_of(model->name))) != 0)
        return fail(err, ERROR_USAGE,
                    "a model's name has small letters, digits, dots and hyphens; --id takes the provider's own");
    if (!slice_among(slice_of(model->api), API_OPENAI " " API_ANTHROPIC))
        return fail(err, ERROR_USAGE, "--api takes " API_OPENAI " or " API_ANTHROPIC);
    if ((!slice_starts(url, "http://") && !slice_starts(url, "https://")) ||
        strcmp(http_public_url(arena, model->url), model->url) != 0)
        return fail(err, ERROR_USAGE,
                    "--url takes an http or https URL with no password or query, such as http://localhost:11434/v1");
    return model->context >= LEAST_CONTEXT || fail(err, ERROR_USAGE, "--context takes at least %d", LEAST_CONTEXT);
}

bool model_list_read(struct arena *arena, struct model_list *out, struct error *err)
{
    json_auto_t *json = NULL;
    const struct model *found;
    const json_t *item;
    const char *path;
    size_t index;
    *out = (struct model_list){0};
    if (!user_path(arena, USER_CONFIG, PATH, &path, err) ||
        (fs_exists(path) && !json_load_ours(path, FORMAT, "the list of models", &json, err)))
        return false;
    json_array_foreach (json_object_get(json, "models"), index, item) {
        struct model model = {json_get_text(arena, item, "name"), json_get_text(arena, item, "api"),
                              json_get_text(arena, item, "url"),  json_get_text(arena, item, "id"),
                              json_get_text(arena, item, "key"),  (uint64_t)MAX(0, json_get_number(item, "context"))};
        if (!model_list_add(arena, out, model, err))
            return wrap(err, "%s", path);
    }
    for (enum model_route route = 0; json && route < ROUTE_COUNT; route++) {
        out->routes[route] = (struct strings){0};
        if (!json_get_texts(arena, json, model_list_route_names[route], &out->routes[route]))
            return fail(err, ERROR_INPUT, "the list of models %s is damaged", path);
        LIST_EACH (name, &out->routes[route])
            if (!model_list_find(out, *name, &found, err))
                return wrap(err, "%s", path);
    }
    return true;
}

bool model_list_save(const struct model_list *model_list, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    json_auto_t *json = json_pack("{s:i, s:[]}", "format", FORMAT, "models");
    const char *path;
    LIST_EACH (m, &model_list->models)
        json_array_append_new(json_object_get(json, "models"),
                              json_pack("{s:s, s:s, s:o, s:o, s:o, s:I}", "name", m->name, "api", m->api, "url",
                                        json_text(m->url), "id", json_text(m->id), "key", json_text(m->key_name),
                                        "context", (json_int_t)m->context));
    for (enum model_route route = 0; route < ROUTE_COUNT; route++)
        json_object_set_new(json, model_list_route_names[route], json_texts(&model_list->routes[route]));
    return user_path(arena, USER_CONFIG, PATH, &path, err) && json_save(path, json, err);
}

bool model_list_add(struct arena *arena, struct model_list *model_list, struct model model, struct error *err)
{
    if (!check(arena, &model, err))
        return false;
    LIST_EACH (old, &model_list->models) {
        if (strcmp(old->name, model.name) == 0) {
            *old = model;
            return true;
        }
    }
    if (model_list->models.count == MOST_MODELS)
        return fail(err, ERROR_LIMIT, "there can be at most %d models", MOST_MODELS);
    if (!model_list->routes[ROUTE_TRIAGE].count)
        LIST_PUSH(arena, &model_list->routes[ROUTE_TRIAGE], model.name);
    LIST_PUSH(arena, &model_list->models, model);
    return true;
}

bool model_list_remove(struct model_list *model_list, const char *name, struct error *err)
{
    const struct model *found;
    if (!model_list_find(model_list, name, &found, err))
        return false;
    size_t index = (size_t)(found - model_list->models.items);
    memmove(model_list->models.items + index, found + 1, (--model_list->models.count - index) * sizeof *found);
    for (struct strings *route = model_list->routes; route < model_list->routes + ROUTE_COUNT; route++) {
        size_t kept = 0;
        LIST_EACH (other, route)
            if (strcmp(*other, name) != 0)
                route->items[kept++] = *other;
        route->count = kept;
    }
    return true;
}

bool model_list_routes_to(const struct model_list *model_list, enum model_route route, const char *name)
{
    LIST_EACH (other, &model_list->routes[route])
        if (strcmp(*other, name) == 0)
            return true;
    return false;
}
