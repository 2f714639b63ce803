#include "runner/enforce/enforce.h"

#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/scratch.h"
#include "runner/enforce/denials.h"
#include "runner/enforce/front.h"
#include "runner/enforce/guarded_copy.h"
#include "sandbox/tracer.h"

#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

enum { WATCH_MILLISECONDS = 40, READ_BYTES = 64 * 1024 };
/* How long what a command leaves in the background has to end by itself, or to open an approved port. */
enum { LAST_WORDS_MILLISECONDS = 200, SERVER_START_MILLISECONDS = 5000 };

struct supervisor {
    const struct enforce_plan *plan;
    struct trace trace;
    struct tracer tracer;
    struct denials denials;
    struct front front;
    bool has_front, is_in_background;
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
    if (s->tracer.lingering)
        return;
    if (!command)
        s->held_signal = (int)signal.ssi_signo;
    else if (group > 1)
        kill(signal.ssi_code == SI_KERNEL || (s->has_front && signal.ssi_signo == SIGINT) ? -group : command,
             (int)signal.ssi_signo);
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
    return !count_cpu(s)                                                                   ? "cpu"
           : tracer_load(&s->tracer).memory > s->denials.run_mounts->jail.allowance.memory ? "memory"
                                                                                           : NULL;
}

static bool has_server(const struct supervisor *s)
{
    AUTO_ARENA *arena = arena_open();
    return s->has_front && s->denials.open_port && !s->tracer.ended && tracer_straggler(arena, &s->tracer);
}

/* `since` is when the command ended. */
static bool is_done_lingering(const struct supervisor *s, int64_t since)
{
    int64_t waited = clock_milliseconds() - since;
    if (s->is_in_background)
        return s->was_asked_to_end || (!s->plan->seconds && waited > (int64_t)LIMIT_SERVER_HOURS * 3600 * 1000);
    bool awaits_server = s->has_front && !s->denials.open_port;
    return s->was_asked_to_end || waited >= (awaits_server ? SERVER_START_MILLISECONDS : LAST_WORDS_MILLISECONDS);
}

/* Returns the limit that stopped it, or NULL. */
static const char *supervise(struct supervisor *s)
{
    struct internet *internet = s->tracer.observer.internet;
    const char *limit = NULL;
    for (int64_t watched = s->began, ended = 0; !limit && !s->trace.limit;) {
        bool more = tracer_step(&s->tracer);
        ended = s->tracer.lingering && !ended ? clock_milliseconds() : ended;
        if (s->tracer.ended || (ended && is_done_lingering(s, ended)))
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
    return limit ? limit : s->trace.limit;
}

static void end_sandbox(struct supervisor *s)
{
    AUTO_ARENA *arena = arena_open();
    bool cuts_short =
        s->tracer.lingering && !s->tracer.ended && !s->was_asked_to_end && tracer_straggler(arena, &s->tracer);
    tracer_finish(&s->tracer);
    count_cpu(s);
    internet_finish(s->tracer.observer.internet);
    while (pass_output(s))
        continue;
    if (cuts_short)
        denials_say(&s->denials, "what it left running in the background was ended", NULL);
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

static bool copy_outputs(const struct run_mounts *run_mounts, int disk, struct error *err)
{
    AUTO_CLOSE int top = -1;
    if (!fs_open(AT_FDCWD, "/", O_PATH, &top, err))
        return false;
    struct guarded_copy copy = {&run_mounts->guard, true, disk, top, LIMIT_RUN_DISK};
    LIST_EACH (path, &run_mounts->outputs)
        if (!guarded_copy(&copy, *path, err))
            return wrap(err, "saving %s", *path);
    return true;
}

static bool copy_project(const struct run_mounts *run_mounts, struct scratch *scratch, struct error *err)
{
    AUTO_CLOSE int top = -1, root = -1;
    if (!scratch_make(run_mounts->arena, NULL, scratch, err) || !fs_open(AT_FDCWD, "/", O_PATH, &top, err) ||
        !fs_open(AT_FDCWD, scratch->path, O_PATH, &root, err))
        return false;
    struct guarded_copy copy = {&run_mounts->guard, false, top, root, LIMIT_TRIAL_BYTES};
    LIST_EACH (share, &run_mounts->viewed) {
        bool is_copied = fs_exists(arena_printf(run_mounts->arena, "%s%s", scratch->path, share->host));
        if (!is_copied && !guarded_copy(&copy, share->host, err))
            return wrap(err, "copying the project");
    }
    return true;
}

/* Tells what the command was refused, and keeps what it made. */
static bool conclude(struct supervisor *s, int disk, struct enforce_result *out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const struct enforce_plan *plan = s->plan;
    const struct run_mounts *run_mounts = s->denials.run_mounts;
    out->exit = s->tracer.exit;
    aftermath_tell(&s->denials, disk, out->limit ? 0 : out->exit);
    if (plan->is_trial)
        return true;
    last_run_save(&(struct last_run){plan->name, clock_timestamp(arena), s->denials.told});
    bool was_stopped = out->limit || (s->was_asked_to_end && out->exit);
    if (was_stopped && !out->limit && plan->writes_workspace)
        plan->tell("it was stopped, so the workspace is unchanged", plan->context);
    return write_back_copied_files(run_mounts, disk, was_stopped, err) && copy_outputs(run_mounts, disk, err) &&
           (was_stopped || !plan->writes_workspace ||
            fs_open_beneath(disk, "." ENFORCE_WORKSPACE, O_DIRECTORY, &out->workspace, err));
}

static bool follow(struct supervisor *s, int disk, struct enforce_result *out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    out->limit = supervise(s);
    if (out->limit || s->was_asked_to_end || !has_server(s)) {
        end_sandbox(s);
        out->limit = out->limit ? out->limit : s->trace.limit;
        return s->tracer.started
                   ? conclude(s, disk, out, err)
                   : fail(err, ERROR_SYSTEM, "no sandbox could start; `skillvet doctor` says what to change");
    }
    if (!conclude(s, disk, out, err))
        return false;
    s->plan->tell(arena_printf(arena,
                               "its server goes on at http://127.0.0.1:%u, out of other runs' sight; `kill %d` ends it",
                               s->denials.open_port, getpid()),
                  s->plan->context);
    front_release(&s->front, out->exit);
    s->is_in_background = true;
    out->limit = supervise(s);
    end_sandbox(s);
    return true;
}

bool enforce_run(const struct enforce_plan *plan, struct enforce_result *out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_ARENA *told = arena_open();
    AUTO_SCRATCH copy = {0};
    AUTO_CLOSE int signals = -1;
    CLEANUP(tracer_restore_signals) sigset_t saved;
    struct run_mounts run_mounts;
    struct stat input;
    *out = (struct enforce_result){.workspace = -1};
    if (!watch_signals(&saved, &signals, err) || !run_mounts_make(arena, plan, &run_mounts, err) ||
        (plan->is_trial && !copy_project(&run_mounts, &copy, err)))
        return false;
    if (fstat(STDIN_FILENO, &input) == 0 && S_ISDIR(input.st_mode)) /* which would lead out of the sandbox */
        return fail(err, ERROR_REFUSED, "standard input is a folder");
    struct supervisor s = {plan,
                           {arena, .listen = denials_notice, .context = &s.denials},
                           .denials = {&run_mounts, PTHREAD_MUTEX_INITIALIZER, .arena = told},
                           .signals = signals,
                           .has_front = run_mounts.network.open_ports.count && !plan->capture && !plan->workspace &&
                                        !plan->is_trial};
    struct view_plan view = {copy.path ? copy.path : "/", denials_allow, &s.denials};
    run_mounts.jail.view = run_mounts.viewed.count ? &view : NULL;
    out->memory = run_mounts.jail.allowance.memory;
    aftermath_foresee(&s.denials);
    if (s.has_front && !front_start(signals, &s.front, err))
        return false;

    CLEANUP(jail_close) struct jail jail;
    CLEANUP(internet_cleanup) struct internet *internet = NULL;
    if (!jail_open(&run_mounts.jail, &jail, err))
        return wrap(err, "no sandbox could start");
    s.tracer.init = jail.init;
    if (!tracer_attach(&s.tracer, err) || !jail_release(&jail, err) ||
        !internet_open(&run_mounts.network, &jail, &s.trace, &internet, err))
        return wrap(err, "no sandbox could start");
    s.tracer.observer = (struct observer){&s.trace, internet, &jail, .is_real = true, .copies_streams = geteuid() == 0};
    s.output = plan->capture ? jail.output : -1;
    s.began = clock_milliseconds();
    bool followed = follow(&s, jail.disk, out, err);
    if (!s.tracer.ended)
        tracer_finish(&s.tracer);
    jail.init = -1;
    return followed;
}
