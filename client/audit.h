/* Checks a whole registry against its log, as anyone who can read it may. */
#pragma once

#include "client/ledger.h"

/* Reads the log from its start, and compares it with every release. `*problems` is where they disagree. */
MUST_CHECK bool audit_registry(const struct ledger *ledger, struct registry *registry, const struct releases *releases,
                               struct strings *problems, struct error *err);
