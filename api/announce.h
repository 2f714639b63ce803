/* Sends a registry's events to its webhooks, signed as the Standard Webhooks specification says. The body's `text` is
 * what Slack and its like show. */
#pragma once

#include "registry/registry.h"

/* Sends those that are due, and starts no more after `seconds`. A receiver's failure is no error: it is noted, and
 * tried again later. */
MUST_CHECK bool announce_due(struct registry *registry, unsigned seconds, struct error *err);
