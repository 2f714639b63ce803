/* A sandbox for pip and npm, which reaches only their indexes. */
#pragma once

#include "sandbox/sandbox.h"

#define INSTALLER_INPUT JAIL_HOME "/input" /* where it starts */

struct installer {
    struct arena *arena;
    struct jail_plan plan;
    struct internet_plan network;
};

struct installer installer_open(struct arena *arena);
/* A NULL `index` is the one that the user's own pip or npm is set up to use. */
MUST_CHECK bool installer_use_pip(struct installer *installer, const char *index, struct error *err);
MUST_CHECK bool installer_use_npm(struct installer *installer, const char *index, struct error *err);
/* Fails, with the installers' own words, unless the shell `script` succeeds. */
MUST_CHECK bool installer_run(struct installer *installer, const char *script, struct sandbox_result *out,
                              struct error *err);
