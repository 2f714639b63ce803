#include "lib/base/clock.h"

#include <time.h>

#define FORMAT "%Y-%m-%dT%H:%M:%SZ"

int64_t clock_microseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t clock_milliseconds(void)
{
    return clock_microseconds() / 1000;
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
    if (!gmtime_r(&when, &utc))
        return "an impossible time";
    size_t len = strftime(text, sizeof text, FORMAT, &utc);
    return arena_string(arena, (struct slice){text, len});
}

int64_t clock_parse(const char *timestamp)
{
    struct tm utc = {0};
    const char *end = timestamp ? strptime(timestamp, FORMAT, &utc) : NULL;
    return end && !*end ? timegm(&utc) : 0;
}

const char *clock_day(struct arena *arena)
{
    return arena_printf(arena, "%.10s", clock_timestamp(arena));
}

void clock_sleep(int64_t milliseconds)
{
    nanosleep(&(struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000}, NULL);
}
