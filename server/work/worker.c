#include "server/work/worker.h"

#include "api/client.h"
#include "api/job_statement.h"
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/skill/report_json.h"
#include "registry/store/keyring.h"
#include "server/stop.h"
#include "server/work/broker.h"
#include "server/work/event_log.h"
#include "server/work/job_pool.h"

enum { IDLE_FETCH_MS = 500, BUSY_FETCH_MS = 20, STEP_MS = 100, RETRY_MS = 1000 };

struct worker {
    struct registry *server;
    struct broker *broker;
    const struct secret_key *key;
    struct job_statement blank; /* what all of its vouchers have */
    int stop;
};

static bool claim(struct worker *worker, struct arena *arena, const char *id, struct job *job, struct error *err)
{
    struct job_statement job_statement = worker->blank;
    struct files files;
    job_statement.job = id;
    job_statement.time = clock_timestamp(arena);
    return api_request(worker->server, arena, OP_JOB_CLAIM,
                       &(struct message){.id = id,
                                         .envelope = job_statement_sign(arena, &job_statement, worker->key),
                                         .job = job,
                                         .files = &files},
                       err) &&
           bundle_make(arena, &files, &job->bundle, err) &&
           (digest_equal(bundle_digest(job->bundle), &job->digest) ||
            fail(err, ERROR_UNTRUSTED, "the server sent other content than the job's"));
}

static bool take(void *context, struct arena *arena, bool is_idle, struct job *job, struct error *err)
{
    struct worker *worker = context;
    const char *id = NULL;
    if (broker_take(worker->broker, arena, is_idle ? IDLE_FETCH_MS : BUSY_FETCH_MS, &id, err) &&
        (!id || claim(worker, arena, id, job, err)))
        return true;
    job->bundle = NULL;
    if (err->kind == ERROR_REFUSED) /* a repeated message */
        return true;
    event_log_trouble("no-job-taken", id, err);
    if (is_idle)
        stop_is_requested(worker->stop, RETRY_MS);
    return err->kind != ERROR_FORBIDDEN;
}

static bool renew(void *context, const struct job *job, uint64_t seconds, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    return api_request(((struct worker *)context)->server, arena, seconds ? OP_JOB_RENEW : OP_JOB_RETURN,
                       &(struct message){.id = job->id, .ticket = job->ticket}, err);
}

static bool finish(void *context, const struct job *job, struct job_result *result, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct worker *worker = context;
    const char *text = report_format(arena, &result->report);
    struct job_statement job_statement = {worker->blank.origin, job->id,     clock_timestamp(arena),
                                          worker->blank.rules,  job->digest, digest_of(slice_of(text)),
                                          result->used};
    return api_request(worker->server, arena, OP_JOB_RESULT,
                       &(struct message){.id = job->id,
                                         .ticket = job->ticket,
                                         .envelope = job_statement_sign(arena, &job_statement, worker->key),
                                         .report_text = &text},
                       err);
}

static bool find_name(const struct keylist *keys, const struct secret_key *key, const char **name, struct error *err)
{
    struct public_key public = key_public(key);
    LIST_EACH (entry, &keys->keys)
        if (key_equal(&entry->key, &public) && entry->status == KEY_ACTIVE && strcmp(entry->role, ROLE_WORKER) == 0)
            return (*name = entry->name);
    return fail(err, ERROR_REFUSED,
                "the server does not list that key as a worker's; an admin runs `skillvet key add NAME --role worker "
                "--public-key FILE`");
}

bool worker_run(struct registry *server, struct pipeline *pipeline, const struct worker_options *options,
                struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int stop = -1;
    CLEANUP(broker_cleanup) struct broker *broker = NULL;
    struct keylist keys;
    const char *name;
    if (!registry_is_remote(server))
        return fail(err, ERROR_USAGE, "a worker needs the server's URL as its --registry");
    if (!stop_watch(&stop, err) || !keyring_list(server, arena, &keys, err) ||
        !find_name(&keys, options->key, &name, err) || !broker_open(arena, options->queue, keys.origin, &broker, err))
        return false;
    struct worker worker = {
        server, broker, options->key, {.origin = keys.origin, .rules = *pipeline_rules(pipeline)}, stop};
    CLEANUP(job_pool_cleanup)
    struct job_pool *job_pool =
        job_pool_open(arena, pipeline, options->jobs, &(struct job_source){take, renew, finish, &worker}, stop);
    event_log_note("started", json_pack("{s:o, s:s}", "worker", json_text(name), "rules",
                                        digest_format(arena, &worker.blank.rules)));
    while (!stop_is_requested(stop, 0))
        if (!job_pool_work(job_pool, stop, STEP_MS, err))
            return false;
    event_log_note("stopping", NULL);
    return true;
}
