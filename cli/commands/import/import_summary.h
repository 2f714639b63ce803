/* An import in numbers. */
#pragma once

#include "cli/commands/import/result.h"
#include "lib/base/map.h"

/* Counts of skills: those that a rule flagged, or those that an owner has. */
struct count {
    const char *name;
    size_t verdicts[VERDICT_ERROR + 1], total;
};
struct counts LIST_OF(struct count *);

/* For the page, worst first. A revoked skill is ROW_REVOKED whatever its verdict. */
enum row_kind { ROW_REVOKED, ROW_MALICIOUS, ROW_FAILED, ROW_SUSPICIOUS, ROW_CLEAN, ROW_KINDS };

struct skill_row {
    enum row_kind kind;
    enum severity severity;
    const char *name, *source, *reason, *next_step;
};

struct import_summary {
    struct arena *arena;
    bool dry_run;
    int64_t started;
    size_t outcomes[IMPORT_OUTCOMES], model_failures;
    struct count all;
    struct counts rules, owners;
    struct map by_rule, by_owner;
    struct LIST_OF(struct skill_row) rows; /* only for the page */
};

struct import_summary import_summary_start(struct arena *arena, bool dry_run);
void import_summary_add(struct import_summary *import_summary, const struct invocation *invocation,
                        const struct result *result);

/* In the command's format. It keeps only the commonest rules and the worst owners, so add nothing afterwards. */
void import_summary_print(const struct invocation *invocation, struct import_summary *import_summary);

/* ---- page.c ---- */

struct skill_row import_summary_row(struct arena *arena, const struct invocation *invocation,
                                    const struct result *result);
void import_summary_print_page(const struct output *out, struct import_summary *import_summary);
