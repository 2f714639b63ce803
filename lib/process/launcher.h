/* A process forked early, before any key, database or thread exists, that forks helpers on request. A helper so
 * starts from clean memory without paying for an exec. Helpers end with the launcher, and it with its parent, as
 * child_fork() says. */
#pragma once

#include "lib/base/error.h"

#include <sys/types.h>

struct launcher {
    pid_t pid;
    int socket;
};

/* A helper's main function. `context` is as it was when the launcher opened. */
typedef void launcher_helper(int socket, const void *context);

MUST_CHECK bool launcher_open(struct launcher *launcher, const void *context, struct error *err);
/* Close the helpers' sockets first: this waits for them to end. */
void launcher_close(struct launcher *launcher);
/* Ends the launcher and its helpers wherever they are. */
void launcher_abort(struct launcher *launcher);

/* Starts a helper and gives the socket to it. */
MUST_CHECK bool launcher_start(const struct launcher *launcher, launcher_helper *helper, int *socket,
                               struct error *err);
