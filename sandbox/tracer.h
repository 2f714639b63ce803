/* Follows every process and thread of one sandbox with ptrace. If this process dies, the kernel kills them all. */
#pragma once

#include "lib/base/error.h"
#include "sandbox/observe.h"

#include <sched.h>
#include <signal.h>

struct tracee {
    struct call call; /* the one in progress */
    int64_t cpu_ms;   /* when it was last looked at */
    bool owns_memory; /* false for a further thread of a process */
};
struct tracees LIST_OF(struct tracee);

struct tracer {
    struct observer observer;
    pid_t init, reaper; /* bubblewrap's own two processes */
    pid_t command;
    int64_t ended_cpu_ms; /* of the processes that are gone */
    struct tracees tracees;
    pid_t partner; /* the thread that shares our core, or 0 */
    cpu_set_t cores;
    bool started;   /* the command's own exec was reached, so set-up succeeded */
    bool lingering; /* the command has ended, and `init` is held so that what it left running goes on */
    bool finishing;
    bool ended; /* `init` is gone, and with it everything */
    int exit;
};

MUST_CHECK bool tracer_attach(struct tracer *tracer, struct error *err);
/* Deals with a bounded number of waiting stops. Returns whether more may be waiting. */
bool tracer_step(struct tracer *tracer);
/* Call it every few milliseconds, so that sandboxes side by side spread over the cores. */
void tracer_let_move(struct tracer *tracer);
/* Kills what is left and waits until it is gone. */
void tracer_finish(struct tracer *tracer);

struct load {
    size_t memory; /* resident bytes that no file on disk backs, summed over the processes */
    bool running;  /* some thread is on a processor, or waits for one */
};
struct load tracer_load(const struct tracer *tracer);

/* Of all its processes so far. */
int64_t tracer_cpu_ms(struct tracer *tracer);

/* The name of some process that is not the sandbox's own, or NULL. */
const char *tracer_straggler(struct arena *arena, const struct tracer *tracer);

/* For CLEANUP: a supervisor blocks the signals that it reads. */
void tracer_restore_signals(sigset_t *saved);
