#include "server/work/job_pool.h"

#include "lib/base/clock.h"
#include "lib/process/stop.h"
#include "server/work/event_log.h"

enum { RETRY_MS = 1000, RENEWALS_A_LEASE = 4 };

struct hand {
    struct arena *arena; /* NULL while it is free */
    struct job job;
    bool has_started;
    int64_t renewed;
};

struct crew {
    struct pipeline *pipeline;
    struct job_board board;
    int stop;
    struct hand *hands;
    size_t size, busy;
};

struct crew *crew_open(struct arena *arena, struct pipeline *pipeline, size_t size, const struct job_board *board,
                       int stop)
{
    struct crew *crew = ARENA_NEW(arena, struct crew);
    *crew = (struct crew){pipeline, *board, stop, arena_alloc(arena, size, sizeof(struct hand)), size, 0};
    return crew;
}

static void free_hand(struct crew *crew, struct hand *hand)
{
    arena_close(hand->arena);
    *hand = (struct hand){0};
    crew->busy--;
}

void crew_close(struct crew *crew)
{
    struct error err;
    for (struct hand *hand = crew->hands; hand < crew->hands + crew->size; hand++) {
        if (!hand->arena)
            continue;
        if (crew->board.renew(crew->board.context, &hand->job, 0, &err))
            journal_note("job-returned", json_pack("{s:o}", "job", json_text(hand->job.id)));
        free_hand(crew, hand);
    }
}

static bool hand_in(const struct vetted *vetted, void *context, struct error *err)
{
    struct crew *crew = context;
    struct hand *hand = vetted->tag;
    struct job_result result = {vetted->report, .used = {vetted->sandbox_ms, vetted->report.model.tokens}};
    result.report.digest = hand->job.digest; /* a helper that died has given neither */
    result.report.rules = *pipeline_rules(crew->pipeline);
    /* The signal that stops this process may have reached the helpers too, and spoiled the result. */
    for (int pause = 0; !stop_is_requested(crew->stop, pause); pause = RETRY_MS) {
        if (crew->board.finish(crew->board.context, &hand->job, &result, err)) {
            journal_note("job-done", json_pack("{s:o, s:s, s:I}", "job", json_text(hand->job.id), "verdict",
                                               verdict_name(report_verdict(&result.report)), "sandbox_ms",
                                               (json_int_t)vetted->sandbox_ms));
        } else {
            journal_trouble("result-not-taken", hand->job.id, err);
            /* Once its lease has run out the job waits again, and the rest of this process's work cannot. */
            if ((err->kind == ERROR_SYSTEM || err->kind == ERROR_QUOTA) &&
                (uint64_t)(clock_milliseconds() - hand->renewed) < hand->job.lease_seconds * 1000)
                continue;
        }
        free_hand(crew, hand);
        break;
    }
    return true;
}

static bool has_suspect(const struct crew *crew)
{
    for (const struct hand *hand = crew->hands; hand < crew->hands + crew->size; hand++)
        if (hand->arena && hand->job.deaths)
            return true;
    return false;
}

/* A job that a worker died with is vetted alone, so that one which kills workers takes no others down twice. */
static bool take_jobs(struct crew *crew, struct error *err)
{
    for (struct hand *hand = crew->hands; hand < crew->hands + crew->size && !has_suspect(crew); hand++) {
        if (hand->arena)
            continue;
        *hand = (struct hand){.arena = arena_open()};
        bool asked = crew->board.take(crew->board.context, hand->arena, !crew->busy++, &hand->job, err);
        hand->renewed = clock_milliseconds();
        if (!asked || !hand->job.bundle) {
            free_hand(crew, hand);
            return asked;
        }
        journal_note("job-claimed",
                     json_pack("{s:o, s:I}", "job", json_text(hand->job.id), "deaths", (json_int_t)hand->job.deaths));
    }
    return true;
}

static void tend(struct crew *crew, struct hand *hand)
{
    const struct job *job = &hand->job;
    struct error err;
    if (!hand->has_started && (!job->deaths || crew->busy == 1)) {
        pipeline_start(crew->pipeline, job->bundle, job->name, job->grant.sandbox_ms, job->grant.model_tokens, hand);
        hand->has_started = true;
    }
    if ((uint64_t)(clock_milliseconds() - hand->renewed) < job->lease_seconds * 1000 / RENEWALS_A_LEASE)
        return;
    if (!crew->board.renew(crew->board.context, job, job->lease_seconds, &err))
        journal_trouble("lease-not-renewed", job->id, &err);
    hand->renewed = clock_milliseconds();
}

bool crew_work(struct crew *crew, int wake, int milliseconds, struct error *err)
{
    if (!take_jobs(crew, err))
        return false;
    for (struct hand *hand = crew->hands; hand < crew->hands + crew->size; hand++)
        if (hand->arena)
            tend(crew, hand);
    return pipeline_step(crew->pipeline, wake, milliseconds, hand_in, crew, err);
}
