#include "cli/output/progress.h"

#include "lib/base/clock.h"

#include <stdio.h>
#include <unistd.h>

enum { QUIET_MILLISECONDS = 300, REDRAW_MILLISECONDS = 100, BAR_COLUMNS = 24 };

struct progress progress_start(void)
{
    return (struct progress){.started = clock_milliseconds(), .enabled = isatty(STDERR_FILENO)};
}

void progress_update(struct progress *progress, size_t done, size_t total)
{
    int64_t now = clock_milliseconds(), spent = now - progress->started;
    if (!progress->enabled || !done || spent < QUIET_MILLISECONDS ||
        (progress->visible && now - progress->drawn < REDRAW_MILLISECONDS))
        return;
    double rate = 1000.0 * (double)done / (double)spent;
    (void)fflush(stdout);
    (void)fprintf(stderr, "\r[%-*.*s] %zu/%zu, %.0f a second, %.0f s left\033[K", BAR_COLUMNS,
                  (int)(BAR_COLUMNS * done / total), "########################", done, total, rate,
                  (double)(total - done) / rate);
    progress->drawn = now;
    progress->visible = true;
}

void progress_clear(struct progress *progress)
{
    if (progress->visible)
        (void)fputs("\r\033[K", stderr);
    progress->visible = false;
}
