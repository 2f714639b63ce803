/* Runs a function in a confined child process. The child sees a copy of its parent's memory, so call this only from
 * a process that holds no key or database (see launcher.h). Whatever the child sends is untrusted. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/confine.h"

#include <sys/types.h>

struct child_job {
    const char *name; /* for messages, such as "the scanner" */
    struct confinement confinement;
    int input;          /* a descriptor to leave open, or 0 */
    size_t reply_limit; /* bytes in one message */
    /* In the child: does the work, sending results with child_send(). */
    bool (*run)(int parent, void *context, struct error *err);
    /* In the parent: takes one message, which lasts until it returns. */
    bool (*receive)(struct slice message, void *context, struct error *err);
    void *context;
};

/* Returns when the child has ended. Its failure, crash or silence for `confinement.seconds` is the error. */
MUST_CHECK bool child_run(const struct child_job *job, struct error *err);
MUST_CHECK bool child_send(int parent, struct slice message, struct error *err);

/* fork(), with a child that is killed when its parent dies. */
MUST_CHECK bool child_fork(pid_t *pid, struct error *err);
/* Kills and reaps the child `*pid`, if that is positive. */
void child_kill(pid_t *pid);
#define AUTO_KILL CLEANUP(child_kill)
