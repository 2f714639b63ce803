/* An import in numbers. */
#pragma once

#include "cli/commands/import/result.h"
#include "lib/base/map.h"

/* For a rule, the skills that it flagged; for an owner, theirs. */
struct count {
    const char *name;
    size_t verdicts[VERDICT_ERROR + 1], total;
};
struct counts LIST_OF(struct count *);

struct trouble {
    const char *source, *what;
    bool failed;
};

struct import_summary {
    struct arena *arena;
    bool dry_run;
    int64_t started;
    size_t outcomes[IMPORT_OUTCOMES], model_failures;
    struct count all;
    struct counts rules, owners;
    struct map by_rule, by_owner;
    struct LIST_OF(struct trouble) troubles; /* the first that were blocked or failed */
    size_t trouble_count;
};

struct import_summary import_summary_start(struct arena *arena, bool dry_run);
void import_summary_add(struct import_summary *import_summary, const struct result *result);

/* In the command's format. It keeps only the commonest rules and the worst owners, so add nothing afterwards. */
void import_summary_print(const struct invocation *invocation, struct import_summary *import_summary);
void import_summary_print_page(const struct output *out, const struct import_summary *import_summary);
