/* Runs jobs side by side, each in a process of its own, on cores that the other skills leave free. */
#pragma once

#include "lib/base/buffer.h"
#include "lib/base/error.h"

/* Shared by all processes that are forked after it was opened. */
struct core_pool;

MUST_CHECK bool core_pool_open(size_t count, struct core_pool **out, struct error *err);
void core_pool_close(struct core_pool *core_pool);

/* In the job's process: gives its result. */
typedef bool core_pool_job(struct arena *arena, size_t index, const void *context, struct slice *result,
                           struct error *err);

/* Starts the jobs in order until the time is past `deadline`. A job that was not started has a NULL result.
 * With NULL `core_pool` they run one at a time. The first failure ends them all. */
MUST_CHECK bool core_pool_run(struct core_pool *core_pool, struct arena *arena, core_pool_job *job, const void *context,
                              size_t count, int64_t deadline, struct slice *results, struct error *err);
