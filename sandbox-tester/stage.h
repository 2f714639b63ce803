/* The files of a sandbox, laid out on a tmpfs in its mount namespace for bubblewrap to bind into place. */
#pragma once

#include "sandbox-tester/jail.h"

/* Any folder would do; this one exists everywhere and holds nothing that bubblewrap needs. */
#define STAGE_ROOT "/dev/shm"

/* Makes home/, tmp/, shm/ and etc/ below STAGE_ROOT. Call it inside the new namespaces. */
MUST_CHECK bool stage_build(const struct jail_plan *plan, struct error *err);
