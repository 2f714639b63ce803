/* The events that wait for a webhook. The schema queues them; api/announce.h sends them. */
#pragma once

#include "registry/admin.h"

#define WEBHOOK_SECRET_PREFIX "whsec_"

struct delivery {
    const char *number; /* NULL if none is due */
    const char *webhook, *url, *secret, *event;
    size_t tries; /* before this one */
    struct audit_entry entry;
    const char *id, *skill, *verdict;
    bool is_private;
};

/* Takes the next that is due. No other process gets one of that webhook's for `seconds`, or until it is settled. */
MUST_CHECK bool webhooks_take(struct registry *registry, struct arena *arena, uint64_t seconds, struct delivery *out,
                              struct error *err);
/* `failure` is NULL if it was accepted. After a failure the webhook rests, longer each time, until the event is given
 * up. */
MUST_CHECK bool webhooks_settle(struct registry *registry, const struct delivery *delivery, const char *failure,
                                struct error *err);
