/* The models that the user has set up, and the order in which each route tries them. It holds no key, only their names.
 */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"

#define API_OPENAI "openai"
#define API_ANTHROPIC "anthropic"

enum { USUAL_CONTEXT = 16384, LEAST_CONTEXT = 4096, MOST_MODELS = 64 };

struct model {
    const char *name, *api, *url, *id;
    const char *key_name; /* may be NULL */
    uint64_t context;     /* tokens */
};

enum model_route { ROUTE_TRIAGE, ROUTE_DEEP, ROUTE_COUNT };
extern const char *const model_list_route_names[ROUTE_COUNT];

struct model_list {
    struct LIST_OF(struct model) models;
    struct strings routes[ROUTE_COUNT];
};

MUST_CHECK bool model_list_read(struct arena *arena, struct model_list *out, struct error *err);
MUST_CHECK bool model_list_save(const struct model_list *model_list, struct error *err);

MUST_CHECK bool model_list_find(const struct model_list *model_list, const char *name, const struct model **out,
                                struct error *err);
/* Replaces one of that name. The first that is added becomes the triage route. */
MUST_CHECK bool model_list_add(struct arena *arena, struct model_list *model_list, struct model model,
                               struct error *err);
/* From the routes too. */
MUST_CHECK bool model_list_remove(struct model_list *model_list, const char *name, struct error *err);
bool model_list_routes_to(const struct model_list *model_list, enum model_route route, const char *name);
