#include "server/work/job_pool.h"

#include "lib/base/clock.h"
#include "server/stop.h"
#include "server/work/event_log.h"

enum { RETRY_MS = 1000, RENEWALS_A_LEASE = 4 };

struct slot {
    struct arena *arena; /* NULL while it is free */
    struct job job;
    bool has_started;
    int64_t renewed;
};

struct job_pool {
    struct pipeline *pipeline;
    struct job_source source;
    int stop;
    struct slot *slots;
    size_t size, busy;
};

struct job_pool *job_pool_open(struct arena *arena, struct pipeline *pipeline, size_t size,
                               const struct job_source *source, int stop)
{
    struct job_pool *job_pool = ARENA_NEW(arena, struct job_pool);
    *job_pool = (struct job_pool){pipeline, *source, stop, arena_alloc(arena, size, sizeof(struct slot)), size, 0};
    return job_pool;
}

static void free_slot(struct job_pool *job_pool, struct slot *slot)
{
    arena_close(slot->arena);
    *slot = (struct slot){0};
    job_pool->busy--;
}

void job_pool_close(struct job_pool *job_pool)
{
    struct error err;
    for (struct slot *slot = job_pool->slots; slot < job_pool->slots + job_pool->size; slot++) {
        if (!slot->arena)
            continue;
        if (job_pool->source.renew(job_pool->source.context, &slot->job, 0, &err))
            event_log_note("job-returned", json_pack("{s:o}", "job", json_text(slot->job.id)));
        free_slot(job_pool, slot);
    }
}

static bool report_result(const struct vetted *vetted, void *context, struct error *err)
{
    struct job_pool *job_pool = context;
    struct slot *slot = vetted->tag;
    struct job_result result = {vetted->report, .used = {vetted->sandbox_ms, vetted->report.model.tokens}};
    result.report.digest = slot->job.digest; /* a helper that died has given neither */
    result.report.rules = *pipeline_rules(job_pool->pipeline);
    /* The signal that stops this process may have reached the helpers too, and spoiled the result. */
    for (int pause = 0; !stop_is_requested(job_pool->stop, pause); pause = RETRY_MS) {
        if (job_pool->source.finish(job_pool->source.context, &slot->job, &result, err)) {
            event_log_note("job-done", json_pack("{s:o, s:s, s:I}", "job", json_text(slot->job.id), "verdict",
                                                 verdict_name(report_verdict(&result.report)), "sandbox_ms",
                                                 (json_int_t)vetted->sandbox_ms));
        } else {
            event_log_trouble("result-not-taken", slot->job.id, err);
            /* Once its lease has run out the job waits again, and the rest of this process's work cannot. */
            if ((err->kind == ERROR_SYSTEM || err->kind == ERROR_QUOTA) &&
                (uint64_t)(clock_milliseconds() - slot->renewed) < slot->job.lease_seconds * 1000)
                continue;
        }
        free_slot(job_pool, slot);
        break;
    }
    return true;
}

static bool has_suspect(const struct job_pool *job_pool)
{
    for (const struct slot *slot = job_pool->slots; slot < job_pool->slots + job_pool->size; slot++)
        if (slot->arena && slot->job.deaths)
            return true;
    return false;
}

/* A job that a worker died with is vetted alone, so that one which kills workers takes no others down twice. */
static bool take_jobs(struct job_pool *job_pool, struct error *err)
{
    for (struct slot *slot = job_pool->slots; slot < job_pool->slots + job_pool->size && !has_suspect(job_pool);
         slot++) {
        if (slot->arena)
            continue;
        *slot = (struct slot){.arena = arena_open()};
        bool asked = job_pool->source.take(job_pool->source.context, slot->arena, !job_pool->busy++, &slot->job, err);
        slot->renewed = clock_milliseconds();
        if (!asked || !slot->job.bundle) {
            free_slot(job_pool, slot);
            return asked;
        }
        event_log_note("job-claimed",
                       json_pack("{s:o, s:I}", "job", json_text(slot->job.id), "deaths", (json_int_t)slot->job.deaths));
    }
    return true;
}

static void tend(struct job_pool *job_pool, struct slot *slot)
{
    const struct job *job = &slot->job;
    struct error err;
    if (!slot->has_started && (!job->deaths || job_pool->busy == 1)) {
        pipeline_start(job_pool->pipeline, job->bundle, job->name, job->grant.sandbox_ms, job->grant.model_tokens,
                       slot);
        slot->has_started = true;
    }
    if ((uint64_t)(clock_milliseconds() - slot->renewed) < job->lease_seconds * 1000 / RENEWALS_A_LEASE)
        return;
    if (!job_pool->source.renew(job_pool->source.context, job, job->lease_seconds, &err))
        event_log_trouble("lease-not-renewed", job->id, &err);
    slot->renewed = clock_milliseconds();
}

bool job_pool_work(struct job_pool *job_pool, int wake, int milliseconds, struct error *err)
{
    if (!take_jobs(job_pool, err))
        return false;
    for (struct slot *slot = job_pool->slots; slot < job_pool->slots + job_pool->size; slot++)
        if (slot->arena)
            tend(job_pool, slot);
    return pipeline_step(job_pool->pipeline, wake, milliseconds, report_result, job_pool, err);
}
