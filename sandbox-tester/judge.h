/* Reads a trace: what the command touched, the capabilities that it showed, and the findings that it earns. */
#pragma once

#include "lib/skill/report.h"
#include "sandbox-tester/sandbox.h"

/* Adds one run of `script` to `report`. */
void judge_run(struct arena *arena, const struct jail_plan *plan, const char *script,
               const struct sandbox_result *result, struct report *report);
