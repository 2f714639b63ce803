/* What became of one skill in an import, or would. */
#pragma once

#include "cli/command.h"

enum import_outcome { IMPORT_QUEUED, IMPORT_BLOCKED, IMPORT_FAILED, IMPORT_UNCHANGED, IMPORT_OUTCOMES };

struct result {
    enum import_outcome outcome;
    struct report report;
    struct submission submission; /* zeroed if it failed; with no id if it is only what a dry run would make */
    const char *error;            /* why it failed */
    struct placement placement;
    struct strings own_files; /* that would be published, and that no upstream is known to have */
    bool is_private;
    const char *shadowed_by; /* or NULL */
    bool is_signed;          /* it is one of this registry's installs, with no signed file changed */
    bool is_approved;        /* its content is published, under whatever name */
};

const char *result_outcome_name(enum import_outcome outcome);
/* Whether it should not stay where an agent loads it. */
bool result_is_harmful(const struct result *result);
struct strings result_held_back(struct arena *arena, const struct result *result);

/* What the user should do about it. */
const char *result_next_step(const struct invocation *invocation, struct arena *arena, const struct result *result);
/* Its line or its object. */
void result_print(const struct invocation *invocation, const struct result *result);
