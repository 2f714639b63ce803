/* Copies a tree from below one root to the same path below another, leaving out what a guard refuses. Either side may
 * be hostile: no link is followed, and no file is replaced. */
#pragma once

#include "runner/enforce/guard.h"

struct guarded_copy {
    const struct guard *guard;
    bool is_to_host; /* so it takes the right to write, and not only to see */
    int from, to;
    size_t room; /* bytes */
};

/* A `path` that is not there is no error. */
MUST_CHECK bool guarded_copy(struct guarded_copy *copy, const char *path, struct error *err);
