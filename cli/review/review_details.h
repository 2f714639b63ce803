/* One submission with all that a reviewer weighs, and the parts of it in words. */
#pragma once

#include "cli/output/output.h"
#include "registry/registry.h"

struct review_details {
    struct arena *arena;
    struct submission submission;
    struct report report;
    const struct bundle *bundle;
    const struct bundle *earlier; /* of what it follows or copies, or NULL */
    struct background background;
    struct audit_trail history, earlier_history;
};

MUST_CHECK bool review_details_read(struct arena *arena, struct registry *registry, const char *id,
                                    struct review_details *out, struct error *err);

/* Only what its author may see: no bundle and no background. */
MUST_CHECK bool review_details_read_status(struct arena *arena, struct registry *registry, const char *id,
                                           struct review_details *out, struct error *err);

/* A line about it that is not a finding. */
struct fact {
    const char *label, *text;
    bool warns;
};
struct facts LIST_OF(struct fact);

/* Its owner's record, size, tags, name clashes, whether it loads, what it follows, and why it is here. */
struct facts review_details_facts(const struct review_details *d);
json_t *review_details_background_to_json(const struct review_details *d);

/* False only if it starts with many control characters. A script or Markdown file is always text: a NUL stops no shell.
 */
bool review_details_is_text(const struct file *file);
/* Numbered from `first`. The line `marked`, if that is not 0, stands out. */
void review_details_print_lines(const struct output *out, struct slice text, size_t first, size_t marked);
