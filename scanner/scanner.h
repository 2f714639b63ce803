/* The scan and prose stages: from a bundle to its manifest, findings, found capabilities and passages. It executes
 * nothing. */
#pragma once

#include "lib/skill/bundle.h"
#include "lib/skill/report.h"
#include "lib/skill/usage.h"

struct scanner;

/* The operator's choices. Each may be NULL or false. */
struct scanner_options {
    const char *rules; /* a folder of YARA rules and indicator lists */
    const char *osv;   /* an OSV export */
    bool skips_classifier;
};

MUST_CHECK bool scanner_open(const struct scanner_options *options, struct scanner **out, struct error *err);
void scanner_close(struct scanner *scanner);
DEFINE_CLEANUP(scanner_cleanup, struct scanner *, scanner_close)

/* The hash of the rule set, as its reports give it. */
const struct digest *scanner_rules(const struct scanner *scanner);

/* Scans `bundle`, and the files `aside` from it, in a confined child, and adds the result to `report`.
 * `usage` may be NULL, which saves the work of filling it. The child stays for the next skill, since a fork costs more
 * than most scans. */
MUST_CHECK bool scanner_run(struct scanner *scanner, struct arena *arena, const struct bundle *bundle,
                            const struct files *aside, struct report *report, struct usage *usage, struct error *err);
/* Ends the child, so that a skill which took it over has no say about the next. */
void scanner_rest(struct scanner *scanner);

/* The child's own work, in this process: for tests and fuzzers. The first file is the main one, and the last `aside` of
 * them are not in the bundle. */
MUST_CHECK bool scanner_run_unconfined(struct scanner *scanner, struct arena *arena, const struct files *files,
                                       size_t aside, struct report *report, struct usage *usage, struct error *err);
