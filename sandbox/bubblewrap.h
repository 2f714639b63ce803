/* The view that a sandboxed command gets: the host's programs read-only, and the files of root_fs.h. */
#pragma once

#include "sandbox/jail.h"

MUST_CHECK bool bubblewrap_find(struct arena *arena, const char **path, struct error *err);

/* Replaces this process with bubblewrap, under a run's resource limits. Returns only on failure. */
MUST_CHECK bool bubblewrap_exec(const char *path, const struct jail_plan *plan, struct slice filter, struct error *err);
