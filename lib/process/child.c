#include "lib/process/child.h"

#include "lib/base/fs.h"
#include "lib/process/confine_system.h"
#include "lib/process/wire.h"

#include <errno.h>
#include <signal.h>

#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* A frame's first field. A child that ends without DONE or FAILED has crashed. */
enum frame { FRAME_MESSAGE, FRAME_DONE, FRAME_FAILED };

bool child_fork(pid_t *pid, struct error *err)
{
    pid_t parent = getpid();
    *pid = fork();
    if (*pid == 0 && (!system_end_with_parent() || getppid() != parent))
        _exit(EXIT_FAILURE);
    return *pid >= 0 || fail_errno(err, "starting a process");
}

static int reap(pid_t *pid)
{
    int status = 0;
    kill(*pid, SIGKILL);
    (void)UNINTERRUPTED(waitpid(*pid, &status, 0));
    *pid = -1;
    return status;
}

void child_kill(pid_t *pid)
{
    if (*pid > 0)
        reap(pid);
}

static bool send_frame(int parent, enum frame type, uint64_t error_kind, struct slice body, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct buffer frame = {.arena = arena};
    wire_put_number(&frame, type);
    wire_put_number(&frame, error_kind);
    buffer_add(&frame, body);
    return wire_send(parent, buffer_slice(&frame), err);
}

bool child_send(int parent, struct slice message, struct error *err)
{
    return send_frame(parent, FRAME_MESSAGE, 0, message, err);
}

/* The user's terminal is among the things that a child may not have. */
static bool drop_descriptors(int parent, int input, struct error *err)
{
    int null = open("/dev/null", O_RDWR);
    if (null < 0 || dup2(null, STDIN_FILENO) < 0 || dup2(null, STDOUT_FILENO) < 0)
        return fail_errno(err, "opening /dev/null");
#ifndef __SANITIZE_ADDRESS__ /* whose reports must be seen */
    dup2(null, STDERR_FILENO);
#endif
    fs_close_others((int[]){parent, input}, 2);
    return true;
}

bool child_confine(const struct confinement *confinement, int first, int second, struct error *err)
{
    return drop_descriptors(first, second, err) && confine_self(confinement, err);
}

static _Noreturn void child_main(const struct child_job *job, int parent)
{
    struct error err = {0}, hung_up;
    bool confined = child_confine(&job->confinement, parent, job->input, &err);
    for (;;) {
        AUTO_ARENA *arena = arena_open();
        struct slice request;
        if (!wire_receive(arena, parent, job->frame_limit, WIRE_FOREVER, &request, &hung_up))
            _exit(EXIT_SUCCESS);
        bool done = confined && job->run(parent, request, job->context, &err);
        if (!send_frame(parent, done ? FRAME_DONE : FRAME_FAILED, err.kind, slice_of(done ? "" : err.message),
                        &hung_up))
            _exit(EXIT_FAILURE);
    }
}

static bool explain_death(const struct child_job *job, int status, struct error *err)
{
    struct rlimit inherited = {RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &inherited);
    if (WIFEXITED(status) && WEXITSTATUS(status) == ARENA_EXIT_NO_MEMORY)
        return fail(err, ERROR_LIMIT, "%s passed its memory limit of %zu MB", job->name,
                    MIN(job->confinement.memory, (size_t)inherited.rlim_max) >> 20);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL)
        return fail(err, ERROR_SYSTEM, "%s was killed, perhaps for passing a memory limit set from outside", job->name);
    if (WIFEXITED(status))
        return fail(err, ERROR_SYSTEM, "%s ended early with status %d", job->name, WEXITSTATUS(status));
    return fail(err, ERROR_SYSTEM, "%s crashed (%s)", job->name, strsignal(WTERMSIG(status)));
}

static bool read_frames(const struct child_job *job, pid_t *pid, int socket, struct error *err)
{
    for (;;) {
        AUTO_ARENA *arena = arena_open();
        struct wire_reader frame = {.arena = arena};
        if (!wire_receive(arena, socket, job->frame_limit, job->seconds, &frame.rest, err))
            return err->kind == ERROR_NOT_FOUND ? explain_death(job, reap(pid), err) : wrap(err, "%s", job->name);
        uint64_t type = wire_get_number(&frame), kind = wire_get_number(&frame);
        if (frame.broken || type > FRAME_FAILED || kind > ERROR_SYSTEM)
            return fail(err, ERROR_SYSTEM, "%s sent a malformed reply", job->name);
        if (type != FRAME_MESSAGE)
            return type == FRAME_DONE || fail(err, (enum error_kind)kind, "%.*s", SLICE_ARGS(frame.rest));
        if (!job->receive(frame.rest, job->context, err))
            return false;
    }
}

static bool start(struct child *child, const struct child_job *job, struct error *err)
{
    AUTO_CLOSE int ours = -1, theirs = -1;
    if (!confine_prepare(job->confinement.profile, err) || !wire_pair(&ours, &theirs, err) ||
        !child_fork(&child->pid, err))
        return false;
    if (child->pid == 0)
        child_main(job, theirs);
    child->socket = ours;
    ours = -1;
    return true;
}

bool child_call(struct child *child, const struct child_job *job, struct slice request, struct error *err)
{
    if (child->pid <= 0 && !start(child, job, err))
        return false;
    if (wire_send(child->socket, request, err) && read_frames(job, &child->pid, child->socket, err))
        return true;
    child_stop(child);
    return false;
}

void child_stop(struct child *child)
{
    child_kill(&child->pid);
    if (child->socket > 0)
        fs_close(&child->socket);
}

bool child_run(const struct child_job *job, struct error *err)
{
    CLEANUP(child_stop) struct child child = {0};
    return child_call(&child, job, SLICE(""), err);
}
