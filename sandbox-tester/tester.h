/* The sandbox stage: runs a bundle's commands and scripts, each in a sandbox of its own. */
#pragma once

#include "lib/skill/bundle.h"
#include "lib/skill/report.h"
#include "lib/skill/usage.h"
#include "sandbox-tester/core_pool.h"
#include "sandbox/template/template.h"

struct tester_options {
    const struct template *template; /* may be NULL */
    struct core_pool *core_pool;     /* may be NULL */
    size_t milliseconds;             /* after which no command starts; 0 for the usual limit */
};

/* Adds runs, findings and observed capabilities to the scanned `report`, and lists what was not run.
 * Fails when no sandbox can start, whether or not there is anything to run. */
MUST_CHECK bool tester_run(struct arena *arena, const struct bundle *bundle, const struct usage *usage,
                           const struct tester_options *options, struct report *report, struct error *err);
