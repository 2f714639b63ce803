/* Time: a steady clock for deadlines, and the calendar for records. */
#pragma once

#include "lib/base/arena.h"

int64_t clock_milliseconds(void);
int64_t clock_microseconds(void);
/* Now, as RFC 3339 in UTC. Such strings sort by time. */
const char *clock_timestamp(struct arena *arena);
const char *clock_format(struct arena *arena, int64_t unix_seconds);
/* Reads that form back; 0 for any other. */
int64_t clock_parse(const char *timestamp);

enum { SECONDS_A_DAY = 24 * 3600 };
/* Today in UTC, as YYYY-MM-DD. */
const char *clock_day(struct arena *arena);
void clock_sleep(int64_t milliseconds);
