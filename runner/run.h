/* One run of an installed skill: its secrets, its workspace and its caps around the sandbox. */
#pragma once

#include "runner/injector.h"
#include "runner/mask.h"
#include "runner/vault/workspace.h"
#include "runner/verified_install.h"

struct run_request {
    struct strings command;           /* for a shim, which names a script, its arguments */
    const char *workspace, *template; /* may be NULL */
    const char *folder;               /* that it is started in; NULL for the skill's own */
    bool writes;
    uint64_t seconds, memory; /* 0 for the usual */
    struct vault_access access;
};

struct runner {
    struct arena *arena;
    const struct verified_install *verified_install;
    const struct run_request *request;
    struct strings variables;
    struct capabilities approved; /* less what the install denies */
    struct injector *injector;    /* NULL if no secret is bound to a host */
    bool needs_vault;
    struct workspace workspace;
    struct mask mask;
    int log; /* where all output goes, masked; or -1, and the streams pass through */
    size_t logged;
};
void runner_close(struct runner *runner);
#define AUTO_RUNNER CLEANUP(runner_close) struct runner

/* Does all that may ask for a passphrase. */
MUST_CHECK bool runner_open(struct arena *arena, const struct verified_install *verified_install,
                            const struct run_request *request, struct runner *out, struct error *err);
/* Fails if the run was refused, or stopped at a limit. */
MUST_CHECK bool runner_run(struct runner *runner, int *status, struct error *err);
/* Runs unsigned code under the capabilities that it proposes, with made-up values for its variables, on a copy of the
 * project and against the fake internet. Of the request it takes the command, folder, template and limits. */
MUST_CHECK bool runner_try(const struct bundle *bundle, const struct report *report, const struct run_request *request,
                           int *status, struct error *err);
/* One line of our own, beside the command's output. */
void runner_tell(const char *line, void *context);
