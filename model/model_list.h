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
extern const char *const roster_route_names[ROUTE_COUNT];

struct roster {
    struct LIST_OF(struct model) models;
    struct strings routes[ROUTE_COUNT];
};

MUST_CHECK bool roster_read(struct arena *arena, struct roster *out, struct error *err);
MUST_CHECK bool roster_save(const struct roster *roster, struct error *err);

MUST_CHECK bool roster_find(const struct roster *roster, const char *name, const struct model **out, struct error *err);
/* Replaces one of that name. The first that is added becomes the triage route. */
MUST_CHECK bool roster_add(struct arena *arena, struct roster *roster, struct model model, struct error *err);
/* From the routes too. */
MUST_CHECK bool roster_remove(struct roster *roster, const char *name, struct error *err);
bool roster_routes_to(const struct roster *roster, enum model_route route, const char *name);
