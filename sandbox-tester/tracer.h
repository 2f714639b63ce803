/* Follows every process and thread of one sandbox with ptrace. If this process dies, the kernel kills them all. */
#pragma once

#include "lib/base/error.h"
#include "sandbox-tester/observe.h"

struct tracee {
    struct call call; /* the one in progress */
    bool owns_memory; /* false for a further thread of a process */
};
struct tracees LIST_OF(struct tracee);

struct tracer {
    struct resolver *resolver;
    pid_t init;
    struct tracees tracees;
    bool started; /* the command's own exec was reached, so set-up succeeded */
    bool ended;   /* `init` is gone, and with it everything */
    int exit;
};

MUST_CHECK bool tracer_attach(struct tracer *tracer, struct error *err);
/* Deals with a bounded number of waiting stops. Returns whether more may be waiting. */
bool tracer_step(struct tracer *tracer);
/* Kills what is left and waits until it is gone. */
void tracer_finish(struct tracer *tracer);

/* Resident bytes that no file on disk backs, summed over the processes. */
size_t tracer_memory(const struct tracer *tracer);
