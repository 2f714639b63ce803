/* Which hosts a well-known credential belongs to. */
#pragma once

#include "lib/base/slice.h"

/* A row of rules/services.yaml. */
struct service {
    const char *marks, *domains;
};
extern const struct service table_services[];
extern const size_t table_services_count;

/* The service that a variable or a file is named after, or NULL. */
const struct service *service_of(struct slice credential);
/* Whether the service runs `host`, which may have a port. A NULL service runs none. */
bool service_owns(const struct service *service, struct slice host);
/* Whether anyone can have a bucket, a server or a hook at `host`, so that what is sent there may go to a stranger. */
bool service_is_rented(struct slice host);
/* Whether `host` is a language-model provider: they charge by the call, and clients share one variable among them. */
bool service_sells_models(struct slice host);
