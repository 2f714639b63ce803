/* The sandbox stage: runs each script of a bundle in a sandbox of its own. */
#pragma once

#include "lib/skill/bundle.h"
#include "lib/skill/report.h"

/* Adds runs, findings and observed capabilities to `report`, and lists each script that was not run.
 * Fails when no sandbox can start, whether or not there is a script. */
MUST_CHECK bool tester_run(struct arena *arena, const struct bundle *bundle, struct report *report, struct error *err);

/* Lists every script as not run, for a report that has no sandbox stage. */
void tester_skip(struct arena *arena, const struct bundle *bundle, struct report *report);

/* Whether a sandboxed script can use this program. */
bool tester_has_program(const char *name);
