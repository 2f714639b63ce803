/* Tries one command: as it is, and again under each condition that its scripts seem to be waiting for. */
#pragma once

#include "sandbox-tester/plan/setup.h"

/* Adds the runs to `report`. No further try starts after `deadline`. Fails when no sandbox can start. */
MUST_CHECK bool trial_run(struct arena *arena, const struct subject *subject, const struct planner *planner,
                          const struct command_plan *command, int64_t deadline, struct report *report,
                          struct error *err);
