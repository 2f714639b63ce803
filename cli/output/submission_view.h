/* How submissions are chosen and shown, for authors and reviewers alike. */
#pragma once

#include "cli/command.h"
#include "cli/review/review_details.h"

/* From the command's options. */
MUST_CHECK bool submission_read_filter(const struct invocation *invocation, struct registry *registry,
                                       struct queue_filter *out, struct error *err);
/* A copy of the list, with each near-copy moved up behind the first of its family. */
struct submissions submission_group_copies(struct arena *arena, const struct submissions *list);

/* The last thing that a reviewer said, or NULL. */
const struct audit_entry *submission_comment(const struct audit_trail *history);
json_t *submission_summary(const struct submission *submission);
/* A table, or an object a line. `if_none` goes to standard error when there is nothing to show. */
MUST_CHECK bool submission_print_list(const struct invocation *invocation, struct registry *registry,
                                      const struct submissions *list, const char *if_none, struct error *err);

/* Shows what a bulk decision would make of each. Returns whether to go on: not under --dry-run, and at a terminal
 * only if the answer to `question` is yes. */
bool submission_preview(const struct invocation *invocation, const struct submissions *results, const char *question);

/* Everything about one: its report and history and, `for_reviewer`, its background and files. */
void submission_print(const struct invocation *invocation, const struct review_details *d, bool for_reviewer);

/* One line with its state and one with what to do next, or its object. */
MUST_CHECK bool submission_print_outcome(const struct invocation *invocation, struct registry *registry,
                                         const struct submission *submission, struct error *err);
/* The same for its submitter, with the source as they gave it, of which the registry keeps only a part. */
MUST_CHECK bool submission_print_sent(const struct invocation *invocation, struct registry *registry,
                                      const struct submission *submission, const char *source, struct error *err);

/* Remembers what an approval of that id may sign; see client/shown.h. It fails only if the id has changed its meaning.
 */
MUST_CHECK bool submission_note_shown(const struct registry *registry, const struct submission *submission,
                                      const struct capabilities *capabilities, struct error *err);
