/* NATS JetStream, through libnats, as the way that workers hear of jobs. A message is only a job's id, and may be lost
 * or repeated. After any error the next call connects again, and makes the stream if that is gone. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

struct broker;

/* Connects to nothing yet. Each registry, by its `origin`, has a stream of its own. */
MUST_CHECK bool broker_open(struct arena *arena, const char *url, const char *origin, struct broker **out,
                            struct error *err);
void broker_close(struct broker *broker);
DEFINE_CLEANUP(broker_cleanup, struct broker *, broker_close)

MUST_CHECK bool broker_offer(struct broker *broker, const char *job, struct error *err);
/* `*job` is NULL if none came in that time. */
MUST_CHECK bool broker_take(struct broker *broker, struct arena *arena, int milliseconds, const char **job,
                            struct error *err);
