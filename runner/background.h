/* The processes that do a schedule's runs. The caller must have no registry open, since they are forked. */
#pragma once

#include "runner/schedule.h"

/* Starts the run of the schedule, in a session of its own, if that is due. `prepared` is its runner, or NULL to have it
 * verified and unlocked anew with `access`, unless it has a key file of its own. Returns once the run holds its lock.
 * The process ends with 0 if the command did. */
MUST_CHECK bool background_start(const char *id, struct runner *prepared, const struct vault_access *access, pid_t *pid,
                                 struct error *err);

/* Fails if its next turn would stop it for good, as after an update, a revocation or an uninstall. */
MUST_CHECK bool background_may_start(const struct schedule *schedule, struct error *err);

/* For one that is running: ends it, and says why, if it could not be started now. */
MUST_CHECK bool background_recheck(const struct schedule *schedule, struct error *err);
