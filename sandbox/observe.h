/* Turns a stopped thread's system call into events. Another thread can change an argument after it was read, so
 * this observes and never enforces. */
#pragma once

#include "sandbox/net/internet.h"

/* The last folder on PATH. A program that is looked for there appears, as a link to OBSERVE_STAND_IN. */
#define OBSERVE_MISSING_PROGRAMS "/opt/stand-ins/missing"
#define OBSERVE_STAND_IN "/opt/stand-ins/program"

/* Node waits without sleeping, so its stand-in skips timers, and says so by asking for this path. */
#define OBSERVE_SKIPPED_SLEEP "/run/sleep"

struct observer {
    struct trace *trace;
    struct internet *internet;
    const struct jail *jail;
    size_t sleepers;   /* threads whose last call was a long sleep */
    bool network_only; /* no file, program or sleep is recorded or changed */
    bool is_real;      /* nothing is stood in for or skipped, and the search for programs is recorded */
    /* Root's files and terminal are closed to the sandbox's user, so opening /dev/stdout and its like copies the
     * descriptor instead. */
    bool copies_streams;
};

struct call {
    pid_t thread;
    uint64_t number, arguments[6];
    bool is_long_sleep;
    bool is_replaced;                   /* by a dup() */
    int64_t result;                     /* a negative errno on failure */
    const struct lineage *lineage;      /* the thread's; NULL in a real run */
    const struct lineage *next_lineage; /* what that becomes if this exec succeeds */
};

/* The calls that always stop to be decoded here, separated by spaces. */
const char *observe_call_names(struct arena *arena);

/* At a call's start. Returns whether observe_exit() should see its end. */
bool observe_entry(const struct observer *observer, struct call *call);
void observe_exit(const struct observer *observer, const struct call *call);
