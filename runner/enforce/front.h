/* Lets a run answer its caller and still go on. The caller's own child becomes a front, which only passes on output and
 * signals; the supervisor is forked from it. So the caller sees the end of the output when the front exits, although
 * the sandbox keeps its streams open. */
#pragma once

#include "lib/base/error.h"

struct front {
    int status;
    int outputs[2]; /* the reading ends */
};

/* Returns only in the supervisor. `signals` is a signalfd, which both go on to use. */
MUST_CHECK bool front_start(int signals, struct front *out, struct error *err);
/* Has the front exit with `status`. Later output is dropped. */
void front_release(const struct front *front, int status);
