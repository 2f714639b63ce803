/* The root of a sandbox, laid out on a tmpfs in its mount namespace for bubblewrap to bind into place. */
#pragma once

#include "sandbox/mounts.h"

/* Any folder would do; this one exists everywhere and holds nothing that bubblewrap needs. */
#define ROOT_FS_FOLDER "/dev/shm"

/* Call it inside the new namespaces. `template` is the plan's folder, opened there, or -1. `control` leads to the
 * supervisor. */
MUST_CHECK bool root_fs_build(const struct jail_plan *plan, int template, struct mounts *mounts, int control,
                              struct error *err);
