#include "sandbox-tester/core_pool.h"

#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/process/child.h"
#include "lib/process/wire.h"
#include "lib/skill/limits.h"

#include <errno.h>
#include <poll.h>
#include <stdatomic.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_AT_ONCE = 16 };

struct core_pool {
    size_t count;
    atomic_size_t busy;
};

struct batch {
    struct core_pool *core_pool;
    size_t running;
    struct running_job {
        pid_t pid;
        int socket;
        size_t index;
    } children[MOST_AT_ONCE];
};

bool core_pool_open(size_t count, struct core_pool **out, struct error *err)
{
    struct core_pool *core_pool =
        mmap(NULL, sizeof *core_pool, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (core_pool == MAP_FAILED)
        return fail_errno(err, "sharing memory");
    core_pool->count = count;
    *out = core_pool;
    return true;
}

void core_pool_close(struct core_pool *core_pool)
{
    if (core_pool)
        munmap(core_pool, sizeof *core_pool);
}

static void stop_child(struct batch *batch, struct running_job *child)
{
    child_kill(&child->pid);
    fs_close(&child->socket);
    *child = batch->children[--batch->running];
    batch->core_pool->busy--;
}

static void stop_all(struct batch *batch)
{
    while (batch->running)
        stop_child(batch, batch->children);
}

static _Noreturn void do_job(core_pool_job *job, const void *context, size_t index, int socket)
{
    struct arena *arena = arena_open();
    struct buffer reply = {.arena = arena};
    struct slice result;
    struct error err;
    fs_close_others(&socket, 1);
    bool done = job(arena, index, context, &result, &err);
    wire_put_number(&reply, done);
    buffer_add(&reply, done ? result : slice_of(err.message));
    _exit(wire_send(socket, buffer_slice(&reply), &err) ? EXIT_SUCCESS : EXIT_FAILURE);
}

static bool start(struct batch *batch, core_pool_job *job, const void *context, size_t index, struct error *err)
{
    AUTO_CLOSE int theirs = -1;
    struct running_job *child = &batch->children[batch->running++];
    *child = (struct running_job){-1, -1, index};
    batch->core_pool->busy++;
    if (!wire_pair(&child->socket, &theirs, err) || !child_fork(&child->pid, err))
        return false;
    if (child->pid == 0)
        do_job(job, context, index, theirs);
    return true;
}

static bool collect_one(struct batch *batch, struct arena *arena, struct slice *results, struct error *err)
{
    struct pollfd waits[MOST_AT_ONCE] = {0};
    size_t at = 0;
    for (size_t i = 0; i < batch->running; i++)
        waits[i] = (struct pollfd){batch->children[i].socket, POLLIN, 0};
    if (UNINTERRUPTED(poll(waits, batch->running, -1)) < 0)
        return fail_errno(err, "waiting for the sandboxes");
    while (at + 1 < batch->running && !waits[at].revents)
        at++;
    struct wire_reader reply = {.arena = arena};
    if (!wire_receive(arena, waits[at].fd, LIMIT_REPORT_BYTES, WIRE_FOREVER, &reply.rest, err))
        return wrap(err, "supervising a sandbox");
    if (!wire_get_number(&reply))
        return fail(err, ERROR_SYSTEM, "%.*s", SLICE_ARGS(reply.rest));
    results[batch->children[at].index] = reply.rest;
    stop_child(batch, &batch->children[at]);
    return true;
}

bool core_pool_run(struct core_pool *core_pool, struct arena *arena, core_pool_job *job, const void *context,
                   size_t count, int64_t deadline, struct slice *results, struct error *err)
{
    struct core_pool single = {.count = 1};
    CLEANUP(stop_all) struct batch batch = {.core_pool = core_pool ? core_pool : &single};
    for (size_t next = 0;;) {
        bool has_room =
            !batch.running || (batch.running < MOST_AT_ONCE && batch.core_pool->busy < batch.core_pool->count);
        bool starts = next < count && has_room && clock_milliseconds() < deadline;
        if (!starts && !batch.running)
            return true;
        if (starts && !start(&batch, job, context, next, err))
            return false;
        if (starts)
            next++;
        else if (!collect_one(&batch, arena, results, err))
            return false;
    }
}
