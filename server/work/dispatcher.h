/* Tells workers, through the broker, of the jobs whose turn it is. Only a few are out at a time, so that the order
 * stays the database's; and each is offered again until it is claimed, so that the broker may lose any. */
#pragma once

#include "registry/store/jobs.h"

struct dispatcher;

MUST_CHECK bool dispatcher_open(struct arena *arena, struct registry *registry, const char *url,
                                struct dispatcher **out, struct error *err);
void dispatcher_close(struct dispatcher *dispatcher);
DEFINE_CLEANUP(dispatcher_cleanup, struct dispatcher *, dispatcher_close)

/* Trouble goes to the event log, and the next call tries again. */
void dispatcher_offer(struct dispatcher *dispatcher, struct registry *registry);
