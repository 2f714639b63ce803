#include "lib/base/clock.h"

#include <time.h>

int64_t clock_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

const char *clock_timestamp(struct arena *arena)
{
    return clock_format(arena, time(NULL));
}

const char *clock_format(struct arena *arena, int64_t unix_seconds)
{
    time_t when = unix_seconds;
    struct tm utc;
    char text[32];
    size_t len = strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&when, &utc));
    return arena_string(arena, (struct slice){text, len});
}
