/* Vets jobs in a pipeline's helpers, and keeps their leases alive. A server and a worker differ only in where jobs come
 * from. */
#pragma once

#include "pipeline/pipeline.h"
#include "registry/store/jobs.h"

struct job_source {
    /* Claims a job, or leaves `job->bundle` NULL. It may wait a little if the pool `is_idle`. An error ends the pool.
     */
    bool (*take)(void *context, struct arena *arena, bool is_idle, struct job *job, struct error *err);
    /* With 0 seconds, gives it back. */
    bool (*renew)(void *context, const struct job *job, uint64_t seconds, struct error *err);
    /* After ERROR_SYSTEM it is tried again. */
    bool (*finish)(void *context, const struct job *job, struct job_result *result, struct error *err);
    void *context;
};

struct job_pool;

/* `stop` is from stop_watch(). */
struct job_pool *job_pool_open(struct arena *arena, struct pipeline *pipeline, size_t size,
                               const struct job_source *source, int stop);
/* Gives back what is under way. */
void job_pool_close(struct job_pool *job_pool);
DEFINE_CLEANUP(job_pool_cleanup, struct job_pool *, job_pool_close)

/* Takes jobs while it has room, waits at most that long or until `wake` is readable, and hands in what is done. */
MUST_CHECK bool job_pool_work(struct job_pool *job_pool, int wake, int milliseconds, struct error *err);
