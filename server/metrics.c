#include "server/metrics.h"

#include "server/routes.h"

#include <stdatomic.h>

enum { STATUS_CLASSES = 6 };

static const int64_t bounds[] = {1000, 5000, 25000, 50000, 100000, 500000, 2500000, INT64_MAX}; /* microseconds */

struct metrics {
    atomic_size_t (*requests)[STATUS_CLASSES]; /* by route, and then for those that had none */
    atomic_size_t durations[COUNT_OF(bounds)], microseconds;
};

struct metrics *metrics_open(struct arena *arena)
{
    struct metrics *metrics = ARENA_NEW(arena, struct metrics);
    metrics->requests = arena_alloc(arena, routes_count() + 1, sizeof *metrics->requests);
    return metrics;
}

void metrics_count(struct metrics *metrics, const struct route *route, unsigned status, int64_t microseconds)
{
    size_t bucket = 0;
    while (microseconds > bounds[bucket])
        bucket++;
    metrics->requests[route ? routes_index(route) : routes_count()][status / 100 % STATUS_CLASSES]++;
    metrics->durations[bucket]++;
    metrics->microseconds += (size_t)microseconds;
}

/* Admission has just read the database. */
bool metrics_health(struct exchange *x, struct error *err)
{
    return store_check_in_place(x->registry, err) &&
           exchange_reply_json(x, 200, json_pack("{s:s, s:s}", "status", "ok", "version", SKILLVET_VERSION));
}

static void describe(struct buffer *out, const char *name, const char *type, const char *help)
{
    buffer_printf(out, "# HELP skillvet_%s %s\n# TYPE skillvet_%s %s\n", name, help, name, type);
}

static void add_requests(struct buffer *out, struct metrics *metrics)
{
    size_t total = 0;
    describe(out, "requests_total", "counter", "Requests that were answered.");
    for (size_t i = 0; i <= routes_count(); i++) {
        const struct endpoint *endpoint =
            i < routes_count() ? &routes_get(i)->endpoint : &(struct endpoint){.method = "", .path = ""};
        for (unsigned class = 0; class < STATUS_CLASSES; class ++)
            if (metrics->requests[i][class])
                buffer_printf(out, "skillvet_requests_total{method=\"%s\",route=\"%s\",status=\"%uxx\"} %zu\n",
                              endpoint->method, endpoint->path, class, (size_t)metrics->requests[i][class]);
    }
    describe(out, "request_seconds", "histogram", "From a request's first line to the end of its reply.");
    for (size_t i = 0; i < COUNT_OF(bounds); i++)
        buffer_printf(out, "skillvet_request_seconds_bucket{le=\"%s\"} %zu\n",
                      bounds[i] == INT64_MAX ? "+Inf" : arena_printf(out->arena, "%g", (double)bounds[i] / 1e6),
                      total += metrics->durations[i]);
    buffer_printf(out, "skillvet_request_seconds_sum %.6f\nskillvet_request_seconds_count %zu\n",
                  (double)metrics->microseconds / 1e6, total);
}

bool metrics_serve(struct exchange *x, struct error *err)
{
    struct buffer out = {.arena = x->arena};
    struct rows jobs, queues;
    if (!db_select(x->registry->db, x->arena, SQL_JOBS_COUNT, NO_VALUES, &jobs, err) ||
        !db_select(x->registry->db, x->arena, SQL_SUBMISSIONS_BY_QUEUE, NO_VALUES, &queues, err))
        return false;
    add_requests(&out, x->server->metrics);
    describe(&out, "jobs", "gauge", "Submissions that have no result yet.");
    LIST_EACH (row, &jobs)
        buffer_printf(&out, "skillvet_jobs{state=\"waiting\"} %s\nskillvet_jobs{state=\"running\"} %s\n",
                      row_text(row, "waiting"), row_text(row, "running"));
    describe(&out, "submissions", "gauge", "Submissions by state; a release that is queued again counts as in-review.");
    LIST_EACH (row, &queues)
        buffer_printf(&out, "skillvet_submissions{state=\"%s\"} %s\n", row_text(row, "queue"), row_text(row, "count"));
    describe(&out, "log_entries", "gauge", "Publications, revocations and key lists.");
    buffer_printf(&out, "skillvet_log_entries %zu\n", (size_t)x->log_position + 1);
    return exchange_reply(x, 200, "text/plain; version=0.0.4; charset=utf-8", buffer_slice(&out));
}
