#include "sandbox/tracer.h"

#include "lib/base/fs.h"
#include "lib/base/utf8.h"

#include <errno.h>
#include <signal.h>
#include <sys/ptrace.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { STOPS_A_STEP = 256, SYSCALL_STOP = SIGTRAP | 0x80 };

static struct tracee *tracee_of(struct tracer *tracer, pid_t thread)
{
    LIST_EACH (tracee, &tracer->tracees)
        if (tracee->call.thread == thread)
            return tracee;
    LIST_PUSH(tracer->observer.trace->arena, &tracer->tracees, {.call.thread = thread});
    return LIST_LAST(&tracer->tracees);
}

static void forget(struct tracer *tracer, pid_t thread)
{
    struct tracee *tracee = tracee_of(tracer, thread);
    tracer->observer.sleepers -= tracee->call.is_long_sleep;
    tracer->ended_cpu_ms += tracee->cpu_ms;
    *tracee = tracer->tracees.items[--tracer->tracees.count];
}

static void read_cpu_clock(struct tracee *tracee)
{
    clockid_t clock;
    struct timespec used;
    if (tracee->owns_memory && clock_getcpuclockid(tracee->call.thread, &clock) == 0 &&
        clock_gettime(clock, &used) == 0)
        tracee->cpu_ms = used.tv_sec * 1000 + (used.tv_nsec + 500000) / 1000000;
}

int64_t tracer_cpu_ms(struct tracer *tracer)
{
    int64_t total = tracer->ended_cpu_ms;
    LIST_EACH (tracee, &tracer->tracees) {
        read_cpu_clock(tracee);
        total += tracee->cpu_ms;
    }
    return total;
}

bool tracer_attach(struct tracer *tracer, struct error *err)
{
    long options = PTRACE_O_EXITKILL | PTRACE_O_TRACESECCOMP | PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACEFORK |
                   PTRACE_O_TRACEVFORK | PTRACE_O_TRACECLONE | PTRACE_O_TRACEEXEC | PTRACE_O_TRACEEXIT;
    return ptrace(PTRACE_SEIZE, tracer->init, NULL, options) == 0 || fail_errno(err, "attaching with ptrace");
}

/* A thread and its tracer take turns, and waking another core for each turn costs more than the turn. So a busy
 * thread shares our core for a while. Between whiles the scheduler is free to move both. */
static void share_core(struct tracer *tracer, pid_t thread)
{
    cpu_set_t one;
    /* A real program would size its pool of threads by the one core that it saw. */
    int core = tracer->partner || tracer->observer.is_real ? -1 : sched_getcpu();
    if (core < 0 || sched_getaffinity(0, sizeof tracer->cores, &tracer->cores) != 0)
        return;
    CPU_ZERO(&one);
    CPU_SET((size_t)core, &one);
    sched_setaffinity(0, sizeof one, &one);
    sched_setaffinity(tracer->partner = thread, sizeof one, &one);
}

void tracer_let_move(struct tracer *tracer)
{
    if (!tracer->partner)
        return;
    sched_setaffinity(0, sizeof tracer->cores, &tracer->cores);
    sched_setaffinity(tracer->partner, sizeof tracer->cores, &tracer->cores);
    tracer->partner = 0;
}

static size_t number_after(struct slice status, const char *label)
{
    struct slice rest = slice_from(status, slice_find(status, slice_of(label))), number;
    uint64_t value = 0;
    if (slice_take_prefix(&rest, label) && slice_next_word(&rest, " \t\n", &number))
        slice_to_number(number, &value);
    return value;
}

static struct slice proc_file(struct arena *arena, pid_t thread, const char *name)
{
    struct slice text;
    struct error gone;
    const char *path = arena_printf(arena, "/proc/%d/%s", thread, name);
    return fs_read_file(arena, AT_FDCWD, path, 64 * (size_t)1024, &text, &gone) ? text : SLICE("");
}

/* For a new thread that stops before its parent has told of it. */
static const struct lineage *inherited_lineage(const struct tracer *tracer, pid_t thread)
{
    AUTO_ARENA *arena = arena_open();
    struct slice status = proc_file(arena, thread, "status");
    pid_t leader = (pid_t)number_after(status, "\nTgid:"),
          parent = leader == thread ? (pid_t)number_after(status, "\nPPid:") : leader;
    LIST_EACH (tracee, &tracer->tracees)
        if (tracee->call.thread == parent)
            return tracee->call.lineage;
    return NULL;
}

static void pass_lineage_on(struct tracer *tracer, pid_t parent, pid_t child)
{
    const struct lineage *lineage = tracee_of(tracer, parent)->call.lineage;
    /* A child that has come and gone already must not be listed again. */
    if (!lineage || kill(child, 0) != 0)
        return;
    struct call *call = &tracee_of(tracer, child)->call;
    call->lineage = call->lineage ? call->lineage : lineage;
}

/* Returns whether to stop again at the call's end. */
static bool on_call(struct tracer *tracer, struct call *call)
{
    struct __ptrace_syscall_info info = {0};
    if (ptrace(PTRACE_GET_SYSCALL_INFO, call->thread, sizeof info, &info) <= 0)
        return false;
    if (info.op == PTRACE_SYSCALL_INFO_EXIT) {
        call->result = info.exit.rval;
        observe_exit(&tracer->observer, call);
    }
    if (info.op != PTRACE_SYSCALL_INFO_SECCOMP)
        return false;
    /* bubblewrap loads the filter last, so the first call to stop here is its exec of the command. */
    tracer->command = tracer->started ? tracer->command : call->thread;
    tracer->started = true;
    share_core(tracer, call->thread);
    tracer->observer.sleepers -= call->is_long_sleep;
    *call = (struct call){.thread = call->thread, .number = info.seccomp.nr, .lineage = call->lineage};
    if (!call->lineage && call->thread != tracer->command && !tracer->observer.is_real)
        call->lineage = inherited_lineage(tracer, call->thread);
    memcpy(call->arguments, info.seccomp.args, sizeof call->arguments);
    bool wants_exit = observe_entry(&tracer->observer, call);
    tracer->observer.sleepers += call->is_long_sleep;
    return wants_exit;
}

static void on_process_event(struct tracer *tracer, pid_t thread, int event)
{
    unsigned long other = 0;
    if (ptrace(PTRACE_GETEVENTMSG, thread, NULL, &other) != 0)
        return;
    bool is_birth = event != PTRACE_EVENT_EXEC && event != PTRACE_EVENT_EXIT;
    if (is_birth && thread == tracer->init && !tracer->reaper)
        tracer->reaper = (pid_t)other;
    if (is_birth && tracer->started && !tracer->observer.is_real)
        sched_setaffinity((pid_t)other, sizeof tracer->cores, &tracer->cores);
    if (is_birth)
        pass_lineage_on(tracer, thread, (pid_t)other);
    if (event == PTRACE_EVENT_EXEC) {
        const struct lineage *lineage = tracee_of(tracer, (pid_t)other)->call.next_lineage;
        tracee_of(tracer, thread)->call.lineage = lineage;
    }
    if (thread == tracer->partner)
        tracer_let_move(tracer);
    /* A thread that executes takes over its leader's id, and its own is never reported again. */
    if (event == PTRACE_EVENT_EXEC && (pid_t)other != thread)
        forget(tracer, (pid_t)other);
    if (event == PTRACE_EVENT_EXEC)
        tracee_of(tracer, thread)->owns_memory = true;
}

static bool leads_own_process(pid_t thread)
{
    return tgkill(thread, thread, 0) == 0;
}

/* As a shell gives it. */
static int exit_of(int status)
{
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

static void on_stop(struct tracer *tracer, pid_t thread, int status)
{
    int event = status >> 16, signal = WSTOPSIG(status);
    struct tracee *tracee = tracee_of(tracer, thread);
    bool wants_exit = false;
    if (event == PTRACE_EVENT_EXIT)
        read_cpu_clock(tracee);
    if (event == PTRACE_EVENT_EXIT && thread == tracer->init && tracer->started && !tracer->finishing) {
        unsigned long ending = 0;
        ptrace(PTRACE_GETEVENTMSG, thread, NULL, &ending);
        tracer->exit = exit_of((int)ending);
        tracer->lingering = true;
        return;
    }
    if (event == PTRACE_EVENT_SECCOMP || signal == SYSCALL_STOP)
        wants_exit = on_call(tracer, &tracee->call);
    else if (event == PTRACE_EVENT_STOP)
        tracee->owns_memory = leads_own_process(thread);
    else if (event)
        on_process_event(tracer, thread, event);
    long forwarded = event || signal == SYSCALL_STOP ? 0 : signal;
    ptrace(wants_exit ? PTRACE_SYSCALL : PTRACE_CONT, thread, NULL, forwarded);
}

static bool wait_once(struct tracer *tracer, int flags)
{
    int status;
    pid_t thread = (pid_t)UNINTERRUPTED(waitpid(-1, &status, __WALL | flags));
    tracer->ended = tracer->ended || thread < 0;
    if (thread <= 0)
        return false;
    if (WIFSTOPPED(status)) {
        on_stop(tracer, thread, status);
        return true;
    }
    if (thread == tracer->partner)
        tracer->partner = getpid(); /* its id is free for others now */
    forget(tracer, thread);
    if (thread == tracer->init) {
        tracer->ended = true;
        tracer->exit = exit_of(status);
    }
    return true;
}

bool tracer_step(struct tracer *tracer)
{
    for (int i = 0; i < STOPS_A_STEP; i++) {
        if (tracer->lingering && tracer->tracees.count == 1)
            tracer_finish(tracer);
        if (tracer->ended || !wait_once(tracer, WNOHANG))
            return false;
    }
    return true;
}

void tracer_finish(struct tracer *tracer)
{
    tracer->finishing = true;
    if (!tracer->ended && tracer->lingering)
        ptrace(PTRACE_CONT, tracer->init, NULL, 0);
    else if (!tracer->ended)
        kill(tracer->init, SIGKILL);
    /* The kernel reports a namespace's first process only after all the others have been reaped. */
    while (!tracer->ended)
        wait_once(tracer, 0);
    tracer_let_move(tracer);
}

struct load tracer_load(const struct tracer *tracer)
{
    AUTO_ARENA *arena = arena_open();
    struct load load = {0};
    LIST_EACH (tracee, &tracer->tracees) {
        struct slice status =
            tracee->owns_memory || !load.running ? proc_file(arena, tracee->call.thread, "status") : SLICE("");
        load.running = load.running || slice_contains(status, "\nState:\tR");
        if (tracee->owns_memory)
            load.memory += 1024 * (number_after(status, "\nRssAnon:") + number_after(status, "\nRssShmem:"));
    }
    return load;
}

const char *tracer_straggler(struct arena *arena, const struct tracer *tracer)
{
    LIST_EACH (tracee, &tracer->tracees)
        if (tracee->owns_memory && tracee->call.thread != tracer->init && tracee->call.thread != tracer->reaper)
            return utf8_string(arena, slice_trim(proc_file(arena, tracee->call.thread, "comm")));
    return NULL;
}

void tracer_restore_signals(sigset_t *saved)
{
    sigprocmask(SIG_SETMASK, saved, NULL);
}
