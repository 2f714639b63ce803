/* Why a machine refuses sandboxes, and what its administrator can change. */
#pragma once

#include "lib/base/arena.h"

/* Advice for the failure whose message is `cause`. */
const char *diagnose_sandbox(struct arena *arena, const char *cause);
