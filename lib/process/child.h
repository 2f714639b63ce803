/* Runs a function in a confined child process. The child sees a copy of its parent's memory, so call this only from
 * a process that holds no key or database (see launcher.h). Whatever the child sends is untrusted. */
#pragma once

#include "lib/base/arena.h"
#include "lib/process/confine.h"

#include <sys/types.h>

struct child_job {
    const char *name; /* for messages, such as "the scanner" */
    struct confinement confinement;
    int seconds;        /* the timeout between two of its messages */
    int input;          /* a descriptor to leave open, or 0 */
    size_t frame_limit; /* bytes in one request or message */
    /* In the child: does the work for one request, sending results with child_send(). */
    bool (*run)(int parent, struct slice request, void *context, struct error *err);
    /* In the parent: takes one message, which lasts until it returns. */
    bool (*receive)(struct slice message, void *context, struct error *err);
    void *context;
};

/* A child that can serve one request after another. A zeroed one is not running. */
struct child {
    pid_t pid;
    int socket;
};

/* Starts the child unless it is running, and waits until it has dealt with `request`. Its failure, crash or silence
 * is the error, and stops it. The child keeps the job and context that it was started with. */
MUST_CHECK bool child_call(struct child *child, const struct child_job *job, struct slice request, struct error *err);
void child_stop(struct child *child);

/* One empty request in a child of its own. */
MUST_CHECK bool child_run(const struct child_job *job, struct error *err);
MUST_CHECK bool child_send(int parent, struct slice message, struct error *err);

/* For a child with a loop of its own: closes all descriptors but the two given, and confines it. */
MUST_CHECK bool child_confine(const struct confinement *confinement, int first, int second, struct error *err);

/* fork(), with a child that is killed when its parent dies. In the portable build, the child ends only when it next
 * uses its socket. */
MUST_CHECK bool child_fork(pid_t *pid, struct error *err);
/* Kills and reaps the child `*pid`, if that is positive. */
void child_kill(pid_t *pid);
