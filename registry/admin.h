/* What a registry's admin sets up and reads: the audit trail, upstreams and webhooks. */
#pragma once

#include "registry/registry.h"

struct audit_record {
    uint64_t number;
    struct audit_entry entry;
    const char *id, *skill; /* NULL unless it is about a submission */
};
struct audit_records LIST_OF(struct audit_record);

enum { AUDIT_RECORDS_A_PAGE = 1000 };
/* Those that follow the one with that number, oldest first. */
MUST_CHECK bool registry_audit_page(struct registry *registry, struct arena *arena, uint64_t after,
                                    struct audit_records *out, struct error *err);

/* A git repository or a hub that the registry follows. The registry only keeps the list: whoever pulls does the
 * fetching. */
struct upstream {
    const char *name, *source;
    const char *hub, *owner;     /* may be NULL */
    const char *commit, *pulled; /* of the last pull; may be NULL */
    bool is_whole;               /* no skill of that pull failed */
};
struct upstreams LIST_OF(struct upstream);

enum upstream_change { UPSTREAM_ADD, UPSTREAM_REMOVE, UPSTREAM_PULLED };

MUST_CHECK bool registry_upstreams(struct registry *registry, struct arena *arena, struct upstreams *out,
                                   struct error *err);
MUST_CHECK bool registry_change_upstream(struct registry *registry, enum upstream_change change,
                                         const struct upstream *upstream, const char *actor, struct error *err);

#define WEBHOOK_EVENTS "submission decision report revocation"

struct webhook {
    const char *name;
    const char *url;     /* in a list only its scheme and host, since the rest is often a secret */
    const char *events;  /* some of WEBHOOK_EVENTS */
    const char *secret;  /* only when it has just been made; else NULL */
    const char *failure; /* of the last try, or NULL */
    size_t waiting;
};
struct webhooks LIST_OF(struct webhook);

MUST_CHECK bool registry_webhooks(struct registry *registry, struct arena *arena, struct webhooks *out,
                                  struct error *err);
/* Adds it and sets its secret; or, if it has no `url`, removes it. */
MUST_CHECK bool registry_change_webhook(struct registry *registry, struct arena *arena, struct webhook *webhook,
                                        const char *actor, struct error *err);
