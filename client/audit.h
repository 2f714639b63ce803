/* Checks a whole registry against its log, as anyone who can read it may. */
#pragma once

#include "client/verified_log.h"

/* Reads the log from its start, and compares it with every release. `*problems` is where they disagree. */
MUST_CHECK bool audit_registry(const struct verified_log *verified_log, struct registry *registry,
                               const struct releases *releases, struct strings *problems, struct error *err);

/* The same for a folder, and registry_check() too. `verified_log` must have been loaded before the folder was opened,
 * or before it was copied if it is a backup. */
MUST_CHECK bool audit_folder(struct verified_log *verified_log, struct registry *registry,
                             struct registry_problems *problems, struct error *err);
