/* Starts one command in a new sandbox: user, PID, mount and network namespaces of our own, and bubblewrap inside them.
 * All that the command can write is one bounded tmpfs in those namespaces, so the host has nothing to clean up. */
#pragma once

#include "lib/skill/bundle.h"

#include <sys/types.h>

#define JAIL_HOME "/home/user"
#define JAIL_PATH "/usr/local/bin:/usr/bin:/bin"

struct jail_plan {
    const struct bundle *bundle; /* may be NULL */
    const char *folder;          /* where it goes, below JAIL_HOME; the working folder */
    struct files home;           /* other files below JAIL_HOME */
    struct strings command;
    int seconds;
};

struct jail {
    pid_t init; /* the first process of the PID namespace; its death ends all the others */
    int output; /* standard output and error, and the cause of a failed start */
    int control;
};

/* The process waits for jail_release(), so that a tracer can attach first. */
MUST_CHECK bool jail_open(const struct jail_plan *plan, struct jail *jail, struct error *err);
/* Gives the name server's UDP socket inside the sandbox, or -1 if set-up failed, which `output` then explains. */
MUST_CHECK bool jail_release(const struct jail *jail, int *name_server, struct error *err);
void jail_close(struct jail *jail);
