/* The server's own thread: it sees to the jobs, and to all that expires. */
#include "server/server.h"

#include "api/announce.h"
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/net/http.h"
#include "registry/store/keyring.h"
#include "registry/store/uploads.h"
#include "server/daemon.h"
#include "server/limiter.h"
#include "server/metrics.h"
#include "server/stop.h"
#include "server/work/dispatcher.h"
#include "server/work/event_log.h"
#include "server/work/job_pool.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { STEP_MS = 200, TIDY_MS = 1000, CHECKPOINT_SECONDS = 3600, SLOW_TIDY_MS = 60000 };

struct local_jobs {
    const struct server *server;
    struct registry *db_connection;
    int64_t started, tidied, tidied_slowly;
};

static bool take(void *context, struct arena *arena, bool is_idle, struct job *job, struct error *err)
{
    const struct local_jobs *local_jobs = context;
    struct rows next;
    (void)is_idle;
    if (!jobs_next(local_jobs->db_connection, arena, 1, &next, err)) {
        event_log_trouble("no-job-taken", NULL, err);
    } else if (next.count) {
        *job = (struct job){row_text(next.items, "submission"), .lease_seconds = local_jobs->server->lease_seconds};
        if (!jobs_claim(local_jobs->db_connection, arena, NULL, job, err)) {
            event_log_trouble("no-job-taken", job->id, err);
            job->bundle = NULL;
        }
    }
    return true;
}

static bool renew(void *context, const struct job *job, uint64_t seconds, struct error *err)
{
    return jobs_renew(((struct local_jobs *)context)->db_connection, job->id, job->ticket, seconds, err);
}

static bool finish(void *context, const struct job *job, struct job_result *result, struct error *err)
{
    const struct local_jobs *local_jobs = context;
    return jobs_finish(local_jobs->db_connection, job->id, job->ticket, &local_jobs->server->rules, result, err);
}

static void tidy(struct local_jobs *local_jobs, struct daemon *daemon)
{
    AUTO_ARENA *arena = arena_open();
    struct strings expired = {0};
    struct error err;
    int64_t now = clock_milliseconds();
    if (now - local_jobs->tidied < TIDY_MS)
        return;
    if ((uint64_t)(now - local_jobs->tidied) > TIDY_MS + local_jobs->server->lease_seconds * 1000 / 2)
        local_jobs->started = now;
    local_jobs->tidied = now;
    daemon_sweep(daemon);
    /* No worker could renew its lease while the server was away, or held up. */
    if ((uint64_t)(now - local_jobs->started) > local_jobs->server->lease_seconds * 1000 &&
        !jobs_expire(local_jobs->db_connection, arena, local_jobs->server->lease_seconds, &expired, &err))
        event_log_trouble("leases-not-checked", NULL, &err);
    LIST_EACH (id, &expired)
        event_log_note("lease-ran-out", json_pack("{s:s, s:o}", "level", "warning", "job", json_text(*id)));
    if (now - local_jobs->tidied_slowly < SLOW_TIDY_MS)
        return;
    local_jobs->tidied_slowly = now;
    if (!log_freshen(local_jobs->db_connection, CHECKPOINT_SECONDS, &err) ||
        !uploads_expire(local_jobs->db_connection, &err))
        event_log_trouble("not-tidied", NULL, &err);
}

/* A thread of its own sends the webhooks' events, so that a slow receiver holds up nothing else. */
struct announcer {
    struct registry *db_connection;
    pthread_t thread;
    bool is_running;
    atomic_bool must_stop;
};

static void *announce(void *context)
{
    struct announcer *announcer = context;
    for (bool works = true; !announcer->must_stop; clock_sleep(STEP_MS)) {
        struct error err;
        bool worked = works;
        works = announce_due(announcer->db_connection, 1, &err);
        if (worked && !works)
            event_log_trouble("webhooks-not-sent", NULL, &err);
    }
    return NULL;
}

static bool announcer_start(const struct server *server, struct announcer *announcer, struct error *err)
{
    if (!http_prepare(err) || !server_open_db_connection(server, RIGHTS_OPERATOR, &announcer->db_connection, err))
        return false;
    announcer->is_running = pthread_create(&announcer->thread, NULL, announce, announcer) == 0;
    return announcer->is_running || fail(err, ERROR_SYSTEM, "no thread could be started for the webhooks");
}

static void announcer_stop(struct announcer *announcer)
{
    announcer->must_stop = true;
    if (announcer->is_running)
        pthread_join(announcer->thread, NULL);
    registry_cleanup(&announcer->db_connection);
}

/* Now, while someone may be there to type a passphrase. */
static bool open_keys(struct registry *registry, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const struct secret_key *key;
    const struct policy *policy;
    if (registry_is_remote(registry))
        return fail(err, ERROR_USAGE, "serve needs a folder as its --registry");
    const char *mark = path_join(arena, registry->folder, STORE_BACKUP_MARK);
    if (fs_exists(mark) && unlink(mark) != 0)
        return fail_errno(err, "removing %s", mark);
    return registry_create(registry, err) && keyring_tidy(registry, err) &&
           registry_policy(arena, registry->folder, &policy, err) && log_freshen(registry, CHECKPOINT_SECONDS, err) &&
           (!registry->sources.root_file || keyring_open_root(registry, &key, err));
}

static bool work(struct local_jobs *local_jobs, struct daemon *daemon, struct pipeline *pipeline,
                 const struct server_options *options, struct dispatcher *dispatcher, int stop, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    CLEANUP(job_pool_cleanup)
    struct job_pool *job_pool = dispatcher ? NULL
                                           : job_pool_open(arena, pipeline, options->jobs,
                                                           &(struct job_source){take, renew, finish, local_jobs}, stop);
    int wake = local_jobs->server->wake;
    while (!stop_is_requested(stop, 0)) {
        eventfd_read(wake, &(eventfd_t){0});
        if (!store_check_in_place(local_jobs->db_connection, err))
            return wrap(err, "the server has stopped");
        tidy(local_jobs, daemon);
        if (job_pool && !job_pool_work(job_pool, wake, STEP_MS, err))
            return false;
        if (!job_pool) {
            dispatcher_offer(dispatcher, local_jobs->db_connection);
            poll(&(struct pollfd){wake, POLLIN, 0}, 1, STEP_MS);
        }
    }
    event_log_note("stopping", NULL);
    return true;
}

bool server_run(struct registry *registry, struct pipeline *pipeline, const struct launcher *launcher,
                const struct server_options *options, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int stop = -1, wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    AUTO_REGISTRY *db_connection = NULL;
    CLEANUP(limiter_cleanup) struct limiter *limiter = limiter_open();
    CLEANUP(dispatcher_cleanup) struct dispatcher *dispatcher = NULL;
    struct server server = {registry,
                            launcher,
                            limiter,
                            metrics_open(arena),
                            *pipeline_rules(pipeline),
                            options->lease_seconds,
                            options->asks_model,
                            wake,
                            options->is_private};
    CLEANUP(announcer_stop) struct announcer announcer = {0};
    CLEANUP(daemon_cleanup) struct daemon *daemon = NULL;
    const char *address;
    json_object_seed(0); /* not safe once there are threads */
    if (!(wake >= 0 || fail_errno(err, "making an eventfd")) || !open_keys(registry, err) || !stop_watch(&stop, err) ||
        !server_open_db_connection(&server, RIGHTS_OPERATOR, &db_connection, err) ||
        (options->queue && !dispatcher_open(arena, db_connection, options->queue, &dispatcher, err)) ||
        !announcer_start(&server, &announcer, err) || !daemon_open(arena, &server, options, &daemon, &address, err))
        return false;
    event_log_note("listening",
                   json_pack("{s:o, s:s}", "url", json_text(address), "rules", digest_format(arena, &server.rules)));
    return work(&(struct local_jobs){&server, db_connection, .started = clock_milliseconds()}, daemon, pipeline,
                options, dispatcher, stop, err);
}
