/* Time: a steady clock for deadlines, and the calendar for records. */
#pragma once

#include "lib/base/arena.h"

int64_t clock_milliseconds(void);
/* Now, as RFC 3339 in UTC. Such strings sort by time. */
const char *clock_timestamp(struct arena *arena);
const char *clock_format(struct arena *arena, int64_t unix_seconds);
