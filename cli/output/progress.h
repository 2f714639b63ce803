/* A progress bar on standard error. It shows only on a terminal, and only once the work has lasted a moment. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct progress {
    int64_t started, drawn;
    bool enabled, visible;
};

struct progress progress_start(void);
void progress_update(struct progress *progress, size_t done, size_t total);
/* Call it before writing anything else. */
void progress_clear(struct progress *progress);
