/* Turns a stopped thread's system call into events. Another thread can change an argument after it was read, so
 * this observes and never enforces. */
#pragma once

#include "sandbox-tester/resolver.h"

#include <sys/types.h>

struct call {
    pid_t thread;
    uint64_t number, arguments[6];
    int64_t result; /* a negative errno on failure */
};

/* The calls that are decoded here, separated by spaces. */
const char *observe_call_names(struct arena *arena);

/* At a call's start. Returns whether observe_exit() should see its end. */
bool observe_entry(struct resolver *resolver, const struct call *call);
void observe_exit(struct resolver *resolver, const struct call *call);
