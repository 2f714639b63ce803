/* /healthz and /metrics. They give counts, and no name of a user or a skill. */
#pragma once

#include "server/exchange.h"

struct metrics *metrics_open(struct arena *arena);
/* Any thread may call. `route` may be NULL. */
void metrics_count(struct metrics *metrics, const struct route *route, unsigned status, int64_t microseconds);

handler metrics_health, metrics_serve;
