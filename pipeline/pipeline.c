#include "pipeline/pipeline.h"

#include "importer/candidate.h"
#include "lib/base/build.h"
#include "lib/base/fs.h"
#include "lib/process/launcher.h"
#include "lib/skill/limits.h"
#include "lib/skill/report_json.h"
#include "pipeline/helpers.h"

#include <errno.h>
#include <poll.h>
#include <sys/queue.h>

/* Candidates and finished reports wait in memory for their turn. Past this much, nothing new is started. */
#define WAITING_BYTES (32 * MEGABYTE)

struct task {
    STAILQ_ENTRY(task) link;
    struct slice request, reply; /* each is from malloc: a whole arena for a folder's name would be waste */
    bool finished;               /* with no reply, its helper died */
    struct digest key;           /* that it asked for last */
    bool waits;                  /* for the answer; else it is the one that vets under that key */
    void *tag;
};

struct worker {
    int socket;
    struct task *task;
};

struct pipeline {
    struct arena *arena;
    struct helper_context context;
    struct launcher launcher;
    struct worker *workers;
    struct pollfd *waits; /* the workers', then the finder's, then the caller's */
    int finder;
    const char *finding; /* the source that the finder is on */
    STAILQ_HEAD(, task) tasks;
    struct task *unstarted; /* the first of those */
    size_t request_bytes, reply_bytes, known, done;
    pipeline_memory *recall;
    void *memory;
    struct strings keys;
};

bool pipeline_open(const struct pipeline_options *options, struct pipeline **out, struct error *err)
{
    if (options->sandbox && !BUILD_IS_FULL)
        return fail(err, ERROR_REFUSED, BUILD_HAS_NO_SANDBOX "; name a server with --registry or `skillvet login URL`");
    struct arena *arena = arena_open();
    struct pipeline *p = *out = ARENA_NEW(arena, struct pipeline);
    *p = (struct pipeline){
        .arena = arena,
        .context.options = *options,
        .launcher = {-1, -1},
        .workers = arena_alloc(arena, options->jobs, sizeof(struct worker)),
        .waits = arena_alloc(arena, options->jobs + 2, sizeof(struct pollfd)),
        .finder = -1,
    };
    STAILQ_INIT(&p->tasks);
    for (size_t i = 0; i < options->jobs; i++)
        p->workers[i].socket = -1;

    return scanner_open(&options->scanner, &p->context.scanner, err) &&
           (!BUILD_IS_FULL || core_pool_open(options->jobs, &p->context.core_pool, err)) &&
           launcher_open(&p->launcher, &p->context, err);
}

void pipeline_use_keys(struct pipeline *p, const struct strings *keys)
{
    p->keys = *keys;
}

void pipeline_use_memory(struct pipeline *p, pipeline_memory *recall, void *context)
{
    p->recall = recall;
    p->memory = context;
}

static struct slice keep(struct slice bytes)
{
    char *copy = malloc(bytes.len + 1);
    if (!copy)
        arena_out_of_memory();
    return (struct slice){memcpy(copy, bytes.ptr, bytes.len), bytes.len};
}

static void release(struct slice bytes)
{
    void *owned;
    memcpy(&owned, &bytes.ptr, sizeof owned);
    free(owned);
}

static void drop_task(struct pipeline *p, struct task *task)
{
    STAILQ_REMOVE(&p->tasks, task, task, link);
    p->request_bytes -= task->request.len;
    p->reply_bytes -= task->reply.len;
    release(task->request);
    release(task->reply);
    free(task);
}

void pipeline_close(struct pipeline *p)
{
    bool interrupted = p->finder >= 0 || !STAILQ_EMPTY(&p->tasks);
    fs_close(&p->finder);
    for (size_t i = 0; i < p->context.options.jobs; i++)
        fs_close(&p->workers[i].socket);
    (interrupted ? launcher_abort : launcher_close)(&p->launcher);
    while (!STAILQ_EMPTY(&p->tasks))
        drop_task(p, STAILQ_FIRST(&p->tasks));
    scanner_close(p->context.scanner);
    if (BUILD_IS_FULL)
        core_pool_close(p->context.core_pool);
    arena_close(p->arena);
}

static void add_task(struct pipeline *p, struct slice request, void *tag)
{
    struct task *task = calloc(1, sizeof *task);
    if (!task)
        arena_out_of_memory();
    task->request = keep(request);
    task->tag = tag;
    STAILQ_INSERT_TAIL(&p->tasks, task, link);
    p->unstarted = p->unstarted ? p->unstarted : task;
    p->request_bytes += request.len;
    p->known++;
}

/* Takes the message's kind off it. */
static bool is_question(struct slice *message, struct digest *key)
{
    struct wire_reader reader = {.rest = *message};
    bool asks = wire_get_number(&reader) == HELPER_QUESTION && digest_parse(wire_get_bytes(&reader), key);
    *message = reader.rest;
    return asks;
}

/* A helper that has died shows as its socket's end. */
static void tell(int socket, struct slice message)
{
    struct error died;
    bool sent = wire_send(socket, message, &died);
    (void)sent;
}

static void hear_finder(struct pipeline *p)
{
    AUTO_ARENA *arena = arena_open();
    struct slice message;
    struct digest mark;
    struct error err;
    bool heard = wire_receive(arena, p->finder, LIMIT_MESSAGE_BYTES, WIRE_FOREVER, &message, &err);
    if (heard && is_question(&message, &mark)) {
        tell(p->finder, slice_of(p->recall(arena, mark.hex, p->memory)));
        return;
    }
    if (!heard) {
        struct buffer failure = {.arena = arena};
        candidate_encode(&failure, &(struct candidate){.source = p->finding, .error = err.message});
        message = buffer_slice(&failure);
    }
    if (message.len)
        add_task(p, message, NULL);
    if (!heard || !message.len)
        fs_close(&p->finder);
}

static void hear_worker(struct pipeline *p, struct worker *worker)
{
    AUTO_ARENA *arena = arena_open();
    struct slice reply;
    struct error died;
    bool heard = wire_receive(arena, worker->socket, LIMIT_MESSAGE_BYTES, WIRE_FOREVER, &reply, &died);
    if (heard && wire_get_number(&(struct wire_reader){.rest = reply}) == HELPER_KEYS) {
        struct buffer keys = {.arena = arena};
        LIST_EACH (key, &p->keys)
            wire_put_string(&keys, *key);
        tell(worker->socket, buffer_slice(&keys));
        return;
    }
    worker->task->waits = heard && is_question(&reply, &worker->task->key);
    if (worker->task->waits)
        return;
    if (heard)
        worker->task->reply = keep(reply);
    else
        fs_close(&worker->socket);
    p->reply_bytes += worker->task->reply.len;
    worker->task->finished = true;
    worker->task = NULL;
}

/* If another worker is vetting the same content, this one waits and reuses its report. */
static void answer(struct pipeline *p, struct worker *worker)
{
    AUTO_ARENA *arena = arena_open();
    const struct task *twin = STAILQ_FIRST(&p->tasks);
    while (twin != p->unstarted && (twin->waits || !digest_equal(&twin->key, &worker->task->key)))
        twin = STAILQ_NEXT(twin, link);
    twin = twin == p->unstarted ? NULL : twin;
    if (twin && !twin->finished)
        return;
    worker->task->waits = false;
    tell(worker->socket, twin ? wire_get_bytes(&(struct wire_reader){.rest = twin->reply})
                              : slice_of(p->recall(arena, worker->task->key.hex, p->memory)));
}

static bool start_tasks(struct pipeline *p, struct error *err)
{
    for (struct worker *worker = p->workers; worker < p->workers + p->context.options.jobs; worker++) {
        if (worker->task || !p->unstarted ||
            (p->reply_bytes > WAITING_BYTES && p->unstarted != STAILQ_FIRST(&p->tasks)))
            continue;
        if (worker->socket < 0 && !launcher_start(&p->launcher, helper_vet, &worker->socket, err))
            return false;
        worker->task = p->unstarted;
        p->unstarted = STAILQ_NEXT(p->unstarted, link);
        tell(worker->socket, worker->task->request);
    }
    return true;
}

static bool listen_once(struct pipeline *p, int wake, int milliseconds, struct error *err)
{
    size_t jobs = p->context.options.jobs;
    for (size_t i = 0; i < jobs; i++)
        p->waits[i] = (struct pollfd){p->workers[i].task ? p->workers[i].socket : -1, POLLIN, 0};
    p->waits[jobs] = (struct pollfd){p->request_bytes <= WAITING_BYTES ? p->finder : -1, POLLIN, 0};
    p->waits[jobs + 1] = (struct pollfd){wake, POLLIN, 0};
    if (poll(p->waits, (nfds_t)(jobs + 2), milliseconds) < 0 && errno != EINTR)
        return fail_errno(err, "waiting for the helper processes");
    for (size_t i = 0; i < jobs; i++)
        if (p->workers[i].task && p->waits[i].revents)
            hear_worker(p, &p->workers[i]);
    for (size_t i = 0; i < jobs; i++)
        if (p->workers[i].task && p->workers[i].task->waits)
            answer(p, &p->workers[i]);
    if (p->waits[jobs].revents)
        hear_finder(p);
    return true;
}

static bool read_reply(struct arena *arena, const struct task *task, struct vetted *out, struct error *err)
{
    struct wire_reader reader = {.arena = arena, .rest = task->reply};
    struct slice report = wire_get_bytes(&reader);
    const char *key = wire_get_string(&reader);
    out->key = *key ? key : NULL;
    out->is_recalled = wire_get_number(&reader);
    out->sandbox_ms = wire_get_number(&reader);
    for (const char *path = wire_get_string(&reader); *path; path = wire_get_string(&reader))
        LIST_PUSH(arena, &out->own_files, path);
    struct files files = files_decode(&reader);
    if (reader.broken)
        return fail(err, ERROR_SYSTEM, "the process that was vetting it died");
    if (!report_parse(arena, report, &out->report, err) ||
        (files.count && !bundle_make(arena, &files, &out->bundle, err)))
        return false;
    return !out->bundle || digest_equal(bundle_digest(out->bundle), &out->report.digest) ||
           fail(err, ERROR_SYSTEM, "the report is about other content");
}

static bool deliver(struct pipeline *p, struct task *task, pipeline_receiver *receive, void *context, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct vetted vetted = {0};
    struct error failure;
    struct candidate candidate;
    candidate_decode(&(struct wire_reader){.arena = arena, .rest = task->request}, &candidate);
    if (!read_reply(arena, task, &vetted, &failure))
        vetted = (struct vetted){
            .report = {.source = candidate.source, .name = candidate.folder_name, .error = failure.message}};
    vetted.placement = candidate.placement;
    vetted.marks = candidate.marks;
    vetted.known_as = candidate.known_as;
    vetted.tag = task->tag;
    vetted.done = ++p->done;
    vetted.known = p->known;
    bool received = receive(&vetted, context, err);
    drop_task(p, task);
    return received;
}

static bool advance(struct pipeline *p, pipeline_receiver *receive, void *context, struct error *err)
{
    if (!start_tasks(p, err) || !listen_once(p, -1, -1, err) || !start_tasks(p, err))
        return false;
    while (!STAILQ_EMPTY(&p->tasks) && STAILQ_FIRST(&p->tasks)->finished)
        if (!deliver(p, STAILQ_FIRST(&p->tasks), receive, context, err))
            return false;
    return true;
}

bool pipeline_run(struct pipeline *p, const struct strings *sources, pipeline_receiver *receive, void *context,
                  struct error *err)
{
    for (size_t next = 0; next < sources->count || p->finder >= 0 || !STAILQ_EMPTY(&p->tasks);) {
        if (p->finder < 0 && next < sources->count) {
            p->finding = sources->items[next++];
            if (!launcher_start(&p->launcher, helper_find, &p->finder, err) ||
                !wire_send(p->finder, slice_of(p->finding), err))
                return false;
        }
        if (!advance(p, receive, context, err))
            return false;
    }
    return true;
}

bool pipeline_run_bundles(struct pipeline *p, pipeline_feeder *feed, pipeline_receiver *receive, void *context,
                          struct error *err)
{
    for (bool more = true; more || !STAILQ_EMPTY(&p->tasks);) {
        AUTO_ARENA *arena = arena_open();
        const struct bundle *bundle = NULL;
        const char *name = NULL;
        bool feeds = more && p->request_bytes <= WAITING_BYTES;
        if (feeds ? !feed(arena, &bundle, &name, context, err) : !advance(p, receive, context, err))
            return false;
        more = feeds ? bundle != NULL : more;
        if (bundle)
            pipeline_start(p, bundle, name, 0, 0, NULL);
    }
    return true;
}

void pipeline_start(struct pipeline *p, const struct bundle *bundle, const char *name, size_t sandbox_ms,
                    size_t model_tokens, void *tag)
{
    AUTO_ARENA *arena = arena_open();
    struct buffer request = {.arena = arena};
    candidate_encode(&request, &(struct candidate){.source = name,
                                                   .folder_name = name,
                                                   .files = *bundle_files(bundle),
                                                   .sandbox_ms = sandbox_ms,
                                                   .model_tokens = model_tokens});
    add_task(p, buffer_slice(&request), tag);
}

bool pipeline_step(struct pipeline *p, int wake, int milliseconds, pipeline_receiver *receive, void *context,
                   struct error *err)
{
    if (!start_tasks(p, err) || !listen_once(p, wake, milliseconds, err))
        return false;
    for (struct task *task = STAILQ_FIRST(&p->tasks), *next; task; task = next) {
        next = STAILQ_NEXT(task, link);
        if (task->finished && !deliver(p, task, receive, context, err))
            return false;
    }
    return true;
}

const struct digest *pipeline_rules(const struct pipeline *p)
{
    return scanner_rules(p->context.scanner);
}
