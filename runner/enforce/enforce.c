#include "runner/enforce/enforce.h"

#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "runner/enforce/denials.h"
#include "sandbox/tracer.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WATCH_MILLISECONDS = 40, READ_BYTES = 64 * 1024 };

struct supervisor {
    const struct enforce_plan *plan;
    struct trace trace;
    struct tracer tracer;
    int signals, output;
    int held_signal; /* that came before the command had started */
    bool was_asked_to_end;
    int64_t began, counted_cpu_ms;
};

/* A terminal would have sent its signals to the whole job, but the sandbox has left its session. */
static void pass_signal(struct supervisor *s)
{
    struct signalfd_siginfo signal;
    if (read(s->signals, &signal, sizeof signal) != sizeof signal || signal.ssi_signo == SIGCHLD)
        return;
    s->was_asked_to_end |= signal.ssi_signo != SIGUSR1 && signal.ssi_signo != SIGUSR2 && signal.ssi_signo != SIGWINCH;
    pid_t command = s->tracer.command, group = command ? getpgid(command) : -1;
    if (!command)
        s->held_signal = (int)signal.ssi_signo;
    else if (group > 1)
        kill(signal.ssi_code == SI_KERNEL ? -group : command, (int)signal.ssi_signo);
}

static bool pass_output(struct supervisor *s)
{
    char bytes[READ_BYTES];
    ssize_t got = s->output < 0 ? 0 : read(s->output, bytes, sizeof bytes);
    s->output = got == 0 ? -1 : s->output;
    if (got > 0)
        s->plan->capture((struct slice){bytes, (size_t)got}, s->plan->context);
    return got > 0;
}

static bool count_cpu(struct supervisor *s)
{
    const struct gauge *gauge = &s->plan->cpu_ms;
    int64_t more = MAX(0, tracer_cpu_ms(&s->tracer) - s->counted_cpu_ms);
    s->counted_cpu_ms += more;
    return !gauge->used || atomic_fetch_add(gauge->used, (uint64_t)more) + (uint64_t)more < gauge->cap;
}

static const char *watch(struct supervisor *s, int64_t now)
{
    if (s->plan->seconds && (uint64_t)(now - s->began) / 1000 >= s->plan->seconds)
        return "time";
    return !count_cpu(s) ? "cpu" : tracer_load(&s->tracer).memory > s->plan->memory ? "memory" : NULL;
}

/* What the command leaves in the background ends with it. */
static const char *supervise(struct supervisor *s)
{
    struct internet *internet = s->tracer.observer.internet;
    const char *limit = NULL;
    for (int64_t watched = s->began; !limit && !s->trace.limit;) {
        bool more = tracer_step(&s->tracer);
        if (s->tracer.ended || s->tracer.lingering)
            break;
        if (s->held_signal && s->tracer.command) {
            kill(s->tracer.command, s->held_signal);
            s->held_signal = 0;
        }
        struct pollfd waits[] = {{s->signals, POLLIN, 0}, {s->output, POLLIN, 0}, {internet_fd(internet), POLLIN, 0}};
        poll(waits, COUNT_OF(waits), more ? 0 : WATCH_MILLISECONDS);
        if (waits[0].revents)
            pass_signal(s);
        if (waits[1].revents)
            pass_output(s);
        if (waits[2].revents)
            internet_serve(internet);
        if (clock_milliseconds() - watched >= WATCH_MILLISECONDS)
            limit = watch(s, watched = clock_milliseconds());
    }
    tracer_finish(&s->tracer);
    count_cpu(s);
    internet_finish(internet);
    while (pass_output(s))
        continue;
    return limit ? limit : s->trace.limit;
}

static bool watch_signals(sigset_t *saved, int *fd, struct error *err)
{
    static const int passed[] = {SIGCHLD, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGWINCH};
    sigset_t set;
    sigemptyset(&set);
    for (size_t i = 0; i < COUNT_OF(passed); i++)
        sigaddset(&set, passed[i]);
    sigprocmask(SIG_BLOCK, &set, saved);
    *fd = signalfd(-1, &set, SFD_CLOEXEC | SFD_NONBLOCK);
    return *fd >= 0 || fail_errno(err, "waiting for signals");
}

static bool write_back_copied_files(const struct run_mounts *run_mounts, int disk, bool was_stopped, struct error *err)
{
    const struct enforce_plan *plan = run_mounts->plan;
    LIST_EACH (copied_file, &run_mounts->copied_files) {
        AUTO_ARENA *arena = arena_open();
        const char *conflict = NULL;
        if (was_stopped && copied_file_has_changed(copied_file, disk))
            plan->tell(arena_printf(arena, "it was stopped, so %s is unchanged", copied_file->host), plan->context);
        if (!was_stopped && !copied_file_write_back(arena, copied_file, disk, &conflict, err))
            return wrap(err, "saving %s", copied_file->host);
        if (conflict)
            plan->tell(arena_printf(arena, "conflict: %s was changed twice; the other version is %s", copied_file->host,
                                    conflict),
                       plan->context);
    }
    return true;
}

bool enforce_run(const struct enforce_plan *plan, struct enforce_result *out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int signals = -1;
    CLEANUP(tracer_restore_signals) sigset_t saved;
    struct run_mounts run_mounts;
    struct stat input;
    *out = (struct enforce_result){.workspace = -1};
    if (!watch_signals(&saved, &signals, err) || !run_mounts_make(arena, plan, &run_mounts, err))
        return false;
    if (fstat(STDIN_FILENO, &input) == 0 && S_ISDIR(input.st_mode)) /* which would lead out of the sandbox */
        return fail(err, ERROR_REFUSED, "standard input is a folder");
    struct denials denials = {.run_mounts = &run_mounts};
    struct supervisor s = {plan, {arena, .listen = denials_notice, .context = &denials}, .signals = signals};
    CLEANUP(jail_close) struct jail jail;
    CLEANUP(internet_cleanup) struct internet *internet = NULL;
    if (!jail_open(&run_mounts.jail, &jail, err))
        return wrap(err, "no sandbox could start");
    s.tracer.init = jail.init;
    if (!tracer_attach(&s.tracer, err) || !jail_release(&jail, err) ||
        !internet_open(&run_mounts.network, &jail, &s.trace, &internet, err))
        return wrap(err, "no sandbox could start");
    s.tracer.observer = (struct observer){&s.trace, internet, &jail, .is_real = true};
    s.output = plan->capture ? jail.output : -1;
    s.began = clock_milliseconds();
    out->limit = supervise(&s);
    out->exit = s.tracer.exit;
    jail.init = -1;
    if (!s.tracer.started)
        return fail(err, ERROR_SYSTEM, "no sandbox could start; `skillvet doctor` says what to change");
    denials_finish(&denials, jail.disk, out->exit && !out->limit);
    bool was_stopped = out->limit || (s.was_asked_to_end && out->exit);
    if (was_stopped && !out->limit && plan->writes_workspace)
        plan->tell("it was stopped, so the workspace is unchanged", plan->context);
    return write_back_copied_files(&run_mounts, jail.disk, was_stopped, err) &&
           (was_stopped || !plan->writes_workspace ||
            fs_open_beneath(jail.disk, "." ENFORCE_WORKSPACE, O_DIRECTORY, &out->workspace, err));
}
