/* Compiles lists of system calls into a seccomp program. A call that no rule matches fails with ENOSYS, so calls
 * newer than the lists are refused too. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

enum syscall_action {
    SYSCALL_ALLOW,
    SYSCALL_TRACE,
    SYSCALL_DENY /* with EACCES */,
    SYSCALL_IGNORE /* it returns 0 and does nothing */
};

struct syscall_rule {
    const char *names; /* space-separated; names that this architecture lacks are passed over */
    enum syscall_action action;
    unsigned argument; /* with a `mask`, the rule holds only when (argument & mask) == value */
    uint64_t mask, value;
};

/* `*program` is an array of struct sock_filter. */
MUST_CHECK bool syscall_filter_compile(struct arena *arena, const struct syscall_rule *rules, size_t count,
                                       struct slice *program, struct error *err);
/* Applies `program` to this process and its descendants, for good. Needs no_new_privs. */
MUST_CHECK bool syscall_filter_load(struct slice program, struct error *err);
/* This architecture's number for a call, or a negative number. */
int syscall_filter_number(const char *name);
