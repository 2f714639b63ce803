/* Runs one command in a throwaway sandbox, traced and within the limits. The calling process must have no other
 * children meanwhile. No process of the sandbox outlives the call, or the caller. */
#pragma once

#include "sandbox/net/internet.h"

struct sandbox_result {
    int exit;
    const char *limit; /* time, memory, output, processes, disk, files, events, requests or traffic; or NULL */
    struct slice output;
    struct events events;
    bool busy;          /* it computed for nearly all of its time */
    const char *daemon; /* a program that it left running, or NULL */
    int disk;           /* its files as it left them, hostile like the rest */
};
void sandbox_result_close(struct sandbox_result *result);
#define AUTO_RESULT CLEANUP(sandbox_result_close) struct sandbox_result

/* Fails only when no sandbox could start. What the command does, however bad, is a result. Either way `*out` can be
 * closed. */
MUST_CHECK bool sandbox_run(struct arena *arena, const struct jail_plan *plan, const struct internet_plan *network,
                            struct sandbox_result *out, struct error *err);

/* What a regular file at the sandbox's `path` starts with; empty for anything else. */
struct slice sandbox_read(struct arena *arena, const struct sandbox_result *result, const char *path, size_t most);
bool sandbox_has(const struct sandbox_result *result, const char *path);

/* Does what all sandboxes share, so that processes forked later need not. */
MUST_CHECK bool sandbox_prepare(const struct responder *responder, struct error *err);
/* Whether a sandbox can start here. */
MUST_CHECK bool sandbox_probe(struct error *err);
