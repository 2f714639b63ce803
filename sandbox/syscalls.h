/* The system calls that a sandboxed program may make. Any other fails with ENOSYS. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/slice.h"

/* The seccomp program; it lasts as long as the process. Calls that observe.h decodes stop in the tracer. */
MUST_CHECK bool syscalls_filter(struct slice *program, struct error *err);
