#include "sandbox-tester/sandbox.h"

#include "lib/base/buffer.h"
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/skill/limits.h"
#include "sandbox-tester/stage.h"
#include "sandbox-tester/tracer.h"

#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/statfs.h>
#include <unistd.h>

enum { WATCH_MILLISECONDS = 20, READ_BYTES = 16 * 1024 };

struct supervisor {
    struct trace trace;
    struct resolver resolver;
    struct tracer tracer;
    struct buffer output;
    int output_fd, name_server, signals, disk;
    int64_t deadline;
    size_t most_tracees;
};

static void restore_signals(sigset_t *saved)
{
    sigprocmask(SIG_SETMASK, saved, NULL);
}

/* Returns whether anything came. */
static bool read_output(struct supervisor *s)
{
    ssize_t got = s->output_fd < 0 ? 0 : read(s->output_fd, buffer_reserve(&s->output, READ_BYTES), READ_BYTES);
    if (got == 0)
        s->output_fd = -1;
    s->output.len += got > 0 ? (size_t)got : 0;
    return got > 0;
}

/* The kernel holds these two itself, by failing the call. Looking is only so that the report can name them. */
static const char *exhausted_resource(const struct supervisor *s)
{
    struct statfs usage;
    if (s->most_tracees > LIMIT_RUN_PROCESSES)
        return "processes";
    return fstatfs(s->disk, &usage) == 0 && (usage.f_bfree == 0 || usage.f_ffree == 0) ? "disk" : NULL;
}

static const char *passed_limit(const struct supervisor *s, int64_t now)
{
    if (now >= s->deadline)
        return SANDBOX_LIMIT_TIME;
    if (s->trace.full)
        return "events";
    return tracer_memory(&s->tracer) > LIMIT_RUN_MEMORY ? "memory" : exhausted_resource(s);
}

/* Returns the limit that the command passed, or NULL when it has ended. */
static const char *supervise(struct supervisor *s)
{
    int64_t next_watch = clock_milliseconds() + WATCH_MILLISECONDS;
    for (;;) {
        bool busy = tracer_step(&s->tracer);
        s->most_tracees = MAX(s->most_tracees, s->tracer.tracees.count);
        if (s->tracer.ended)
            return s->trace.full ? "events" : exhausted_resource(s);
        struct pollfd waits[] = {{s->signals, POLLIN, 0}, {s->output_fd, POLLIN, 0}, {s->name_server, POLLIN, 0}};
        poll(waits, COUNT_OF(waits), busy ? 0 : WATCH_MILLISECONDS);
        struct signalfd_siginfo signal;
        if (waits[0].revents && read(s->signals, &signal, sizeof signal) < 0)
            continue;
        if (waits[1].revents && read_output(s) && s->output.len > LIMIT_RUN_OUTPUT)
            return "output";
        if (waits[2].revents)
            resolver_serve(&s->resolver, s->name_server);
        int64_t now = clock_milliseconds();
        if (now < next_watch)
            continue;
        const char *limit = passed_limit(s, now);
        if (limit)
            return limit;
        next_watch = now + WATCH_MILLISECONDS;
    }
}

static bool run(struct arena *arena, const struct jail_plan *plan, struct sandbox_result *out, struct error *err)
{
    sigset_t child_signal;
    CLEANUP(restore_signals) sigset_t saved;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal, &saved);
    AUTO_CLOSE int signals = signalfd(-1, &child_signal, SFD_CLOEXEC | SFD_NONBLOCK);
    if (signals < 0)
        return fail_errno(err, "waiting for signals");

    AUTO_CLOSE int name_server = -1, disk = -1;
    CLEANUP(jail_close) struct jail jail;
    struct supervisor s = {.trace.arena = arena, .resolver.trace = &s.trace, .output.arena = arena, .signals = signals};
    if (!jail_open(plan, &jail, err))
        return false;
    s.tracer = (struct tracer){.resolver = &s.resolver, .init = jail.init};
    if (!tracer_attach(&s.tracer, err) || !jail_release(&jail, &name_server, err))
        return false;
    disk = open(arena_printf(arena, "/proc/%d/root" STAGE_ROOT, jail.init), O_PATH | O_CLOEXEC);
    s.disk = disk;
    s.name_server = name_server;
    s.output_fd = jail.output;
    s.deadline = clock_milliseconds() + (int64_t)plan->seconds * 1000;
    const char *limit = supervise(&s);
    tracer_finish(&s.tracer);
    jail.init = -1;

    while (s.output.len <= LIMIT_RUN_OUTPUT && read_output(&s))
        continue;
    struct slice output = slice_range(buffer_slice(&s.output), 0, LIMIT_RUN_OUTPUT);
    if (!s.tracer.started && slice_trim(output).len)
        return fail(err, ERROR_SYSTEM, "%.*s", SLICE_ARGS(slice_trim(output)));
    if (!s.tracer.started)
        return fail(err, ERROR_SYSTEM, "bubblewrap ended with status %d before the command began", s.tracer.exit);
    *out = (struct sandbox_result){s.tracer.exit, s.output.len > LIMIT_RUN_OUTPUT ? "output" : limit, output,
                                   s.trace.events};
    return true;
}

bool sandbox_run(struct arena *arena, const struct jail_plan *plan, struct sandbox_result *out, struct error *err)
{
    return run(arena, plan, out, err) || wrap(err, "no sandbox could start");
}

bool sandbox_probe(struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct jail_plan plan = {.folder = "", .seconds = LIMIT_RUN_SECONDS};
    struct sandbox_result result;
    LIST_PUSH(arena, &plan.command, "true");
    return sandbox_run(arena, &plan, &result, err) &&
           (result.exit == 0 || fail(err, ERROR_SYSTEM, "`true` failed in the sandbox with status %d: %.*s",
                                     result.exit, SLICE_ARGS(slice_trim(result.output))));
}
