#include "sandbox/sandbox.h"

#include "lib/base/buffer.h"
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "sandbox/syscalls.h"
#include "sandbox/tracer.h"

#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <unistd.h>

/* What a command leaves in the background gets LINGER_MILLISECONDS to show what it is for. */
enum { WATCH_MILLISECONDS = 20, LINGER_MILLISECONDS = 2000, READ_BYTES = 16 * 1024, BUSY_PERCENT = 90 };

#define OUT_OF_MEMORY "\nMemoryError|allocation failed|cannot allocate|memory exhausted"

struct supervisor {
    const struct allowance *allowance;
    struct trace trace;
    struct tracer tracer;
    struct buffer output;
    int output_fd, signals;
    int64_t deadline;
    const char *daemon;
    size_t most_tracees, watches, busy_watches;
};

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
    if (fstatfs(s->tracer.observer.jail->disk, &usage) != 0)
        return NULL;
    return usage.f_bfree == 0 ? "disk" : usage.f_ffree == 0 ? "files" : NULL;
}

static const char *watch(struct supervisor *s, int64_t now)
{
    if (now >= s->deadline)
        return TRACE_LIMIT_TIME;
    struct load load = tracer_load(&s->tracer);
    tracer_let_move(&s->tracer);
    s->watches++;
    s->busy_watches += load.running;
    return load.memory > s->allowance->memory ? "memory" : exhausted_resource(s);
}

/* Returns the limit that the command passed, or NULL when it has ended. */
static const char *supervise(struct supervisor *s)
{
    struct internet *internet = s->tracer.observer.internet;
    int64_t next_watch = clock_milliseconds() + WATCH_MILLISECONDS;
    for (;;) {
        bool more = tracer_step(&s->tracer);
        s->most_tracees = MAX(s->most_tracees, s->tracer.tracees.count);
        /* Its sleep is cut short here, and would not be on the user's machine. */
        if (s->tracer.lingering && s->tracer.observer.sleepers && !s->daemon)
            s->daemon = tracer_straggler(s->trace.arena, &s->tracer);
        if (s->tracer.ended || s->trace.limit)
            return s->trace.limit ? s->trace.limit : exhausted_resource(s);
        struct pollfd waits[] = {
            {s->signals, POLLIN, 0}, {s->output_fd, POLLIN, 0}, {internet_fd(internet), POLLIN, 0}};
        poll(waits, COUNT_OF(waits), more ? 0 : WATCH_MILLISECONDS);
        struct signalfd_siginfo signal;
        if (waits[0].revents && read(s->signals, &signal, sizeof signal) < 0)
            continue;
        if (waits[1].revents && read_output(s) && s->output.len > LIMIT_RUN_OUTPUT)
            return "output";
        if (waits[2].revents)
            internet_serve(internet);
        int64_t now = clock_milliseconds();
        s->deadline = s->tracer.lingering ? MIN(s->deadline, now + LINGER_MILLISECONDS) : s->deadline;
        if (now < next_watch)
            continue;
        const char *limit = watch(s, now);
        if (limit)
            return limit;
        next_watch = now + WATCH_MILLISECONDS;
    }
}

static bool conclude(struct arena *arena, struct supervisor *s, struct sandbox_result *out, struct error *err)
{
    out->limit = supervise(s);
    bool out_of_time = slice_is(slice_of(out->limit), TRACE_LIMIT_TIME);
    out->busy = out_of_time && !s->trace.limit && s->busy_watches * 100 >= s->watches * BUSY_PERCENT;
    out->daemon = s->daemon;
    if (out_of_time && s->tracer.lingering) {
        out->daemon = s->daemon ? s->daemon : tracer_straggler(arena, &s->tracer);
        out->limit = NULL;
    }
    tracer_finish(&s->tracer);
    internet_finish(s->tracer.observer.internet);
    while (s->output.len <= LIMIT_RUN_OUTPUT && read_output(s))
        continue;
    out->exit = s->tracer.exit;
    out->limit = s->output.len > LIMIT_RUN_OUTPUT ? "output"
                 : out->limit                     ? out->limit
                 : out->daemon                    ? NULL
                                                  : s->trace.limit;
    out->output = slice_range(buffer_slice(&s->output), 0, LIMIT_RUN_OUTPUT);
    out->events = s->trace.events;
    /* RLIMIT_DATA refuses one huge allocation before any of it is resident, and only the program can tell of it. */
    for (struct slice rest = SLICE(OUT_OF_MEMORY), words; out->exit && !out->limit && slice_next(&rest, '|', &words);)
        out->limit = slice_find(out->output, words) == SLICE_NONE ? NULL : "memory";
    if (!s->tracer.started && slice_trim(out->output).len)
        return fail(err, ERROR_SYSTEM, "%.*s", SLICE_ARGS(slice_trim(out->output)));
    return s->tracer.started ||
           fail(err, ERROR_SYSTEM, "bubblewrap ended with status %d before the command began", s->tracer.exit);
}

static bool run(struct arena *arena, const struct jail_plan *plan, const struct internet_plan *network,
                struct sandbox_result *out, struct error *err)
{
    sigset_t child_signal;
    CLEANUP(tracer_restore_signals) sigset_t saved;
    sigemptyset(&child_signal);
    sigaddset(&child_signal, SIGCHLD);
    sigprocmask(SIG_BLOCK, &child_signal, &saved);
    AUTO_CLOSE int signals = signalfd(-1, &child_signal, SFD_CLOEXEC | SFD_NONBLOCK);
    if (signals < 0)
        return fail_errno(err, "waiting for signals");

    struct jail_plan trusting = *plan;
    struct slice certificates;
    if (!internet_certificates(arena, network, &certificates, err))
        return false;
    trusting.files = (struct files){0};
    LIST_PUSH(arena, &trusting.files, {JAIL_CERTIFICATES, certificates});
    LIST_EACH (file, &plan->files)
        LIST_PUSH(arena, &trusting.files, *file);

    CLEANUP(jail_close) struct jail jail;
    struct supervisor s = {
        .allowance = &plan->allowance, .trace.arena = arena, .output.arena = arena, .signals = signals};
    CLEANUP(internet_cleanup) struct internet *internet = NULL;
    if (!jail_open(&trusting, &jail, err))
        return false;
    s.tracer.init = jail.init;
    if (!tracer_attach(&s.tracer, err) || !jail_release(&jail, err) ||
        !internet_open(network, &jail, &s.trace, &internet, err))
        return false;
    s.tracer.observer = (struct observer){&s.trace, internet, &jail, .network_only = network->is_real};
    s.output_fd = jail.output;
    s.deadline = clock_milliseconds() + (int64_t)plan->allowance.seconds * 1000;
    bool started = conclude(arena, &s, out, err);
    out->disk = jail.disk;
    jail.init = jail.disk = -1;
    return started;
}

bool sandbox_run(struct arena *arena, const struct jail_plan *plan, const struct internet_plan *network,
                 struct sandbox_result *out, struct error *err)
{
    *out = (struct sandbox_result){.disk = -1};
    return run(arena, plan, network, out, err) || wrap(err, "no sandbox could start");
}

void sandbox_result_close(struct sandbox_result *result)
{
    if (result->disk > 0)
        fs_close(&result->disk);
}

struct slice sandbox_read(struct arena *arena, const struct sandbox_result *result, const char *path, size_t most)
{
    AUTO_CLOSE int fd = -1;
    struct stat status;
    struct error absent;
    if (*path != '/' || !fs_open_beneath(result->disk, path + 1, O_RDONLY, &fd, &absent) || fstat(fd, &status) != 0 ||
        !S_ISREG(status.st_mode))
        return SLICE("");
    size_t size = MIN((size_t)status.st_size, most);
    char *bytes = arena_bytes(arena, size + 1);
    ssize_t got = read(fd, bytes, size);
    return (struct slice){bytes, got > 0 ? (size_t)got : 0};
}

bool sandbox_has(const struct sandbox_result *result, const char *path)
{
    AUTO_CLOSE int fd = -1;
    struct error absent;
    return *path == '/' && fs_open_beneath(result->disk, path + 1, O_RDONLY, &fd, &absent);
}

bool sandbox_prepare(const struct responder *responder, struct error *err)
{
    struct slice unused;
    return syscalls_filter(&unused, err) && responder->certificate(&unused, err);
}

bool sandbox_probe(struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct jail_plan plan = {.working_folder = JAIL_HOME, .allowance = ALLOWANCE_OF_A_RUN};
    AUTO_RESULT result = {0};
    LIST_PUSH(arena, &plan.command, "true");
    return sandbox_run(arena, &plan, &(struct internet_plan){0}, &result, err) &&
           (result.exit == 0 || fail(err, ERROR_SYSTEM, "`true` failed in the sandbox with status %d: %.*s",
                                     result.exit, SLICE_ARGS(slice_trim(result.output))));
}
