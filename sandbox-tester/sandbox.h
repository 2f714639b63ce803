/* Runs one command in a throwaway sandbox, traced and within the limits. The calling process must have no other
 * children meanwhile. Nothing of the sandbox outlives the call, or the caller. */
#pragma once

#include "sandbox-tester/jail.h"
#include "sandbox-tester/trace.h"

#define SANDBOX_LIMIT_TIME "time"

struct sandbox_result {
    int exit;
    const char *limit; /* time, memory, output, processes, disk or events; NULL if it ended by itself */
    struct slice output;
    struct events events;
};

/* Fails only when no sandbox could start. What the command does, however bad, is a result. */
MUST_CHECK bool sandbox_run(struct arena *arena, const struct jail_plan *plan, struct sandbox_result *out,
                            struct error *err);

/* Whether a sandbox can start here. */
MUST_CHECK bool sandbox_probe(struct error *err);
