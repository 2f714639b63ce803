/* A submission compared with its previous version or the skill that it copies: capabilities and findings first, then
 * the text. */
#pragma once

#include "cli/review/review_details.h"

struct file_change {
    const char *path;
    const struct file *before, *after; /* either may be NULL */
};

struct changes {
    struct strings new_capabilities, removed_capabilities;
    struct findings new_findings, removed_findings;
    struct LIST_OF(struct file_change) files;
};

/* What the submission's release was signed for. Without a release, `*out` stays as it is. */
MUST_CHECK bool changes_signed_capabilities(struct registry *registry, struct arena *arena,
                                            const struct submission *submission, struct capabilities *out,
                                            struct error *err);

/* With nothing to compare it with, everything is new. */
MUST_CHECK bool changes_read(struct registry *registry, const struct review_details *review_details,
                             struct changes *out, struct error *err);
/* Such as "1 new capability, 0 new findings, 2 files differ". */
const char *changes_summary(struct arena *arena, const struct changes *changes);

MUST_CHECK bool changes_print(const struct output *out, const struct review_details *review_details,
                              const struct changes *changes, struct error *err);
MUST_CHECK bool changes_print_json(const struct output *out, const struct review_details *review_details,
                                   const struct changes *changes, struct error *err);
