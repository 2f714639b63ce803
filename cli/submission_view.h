/* How submissions are shown, for authors and reviewers alike. */
#pragma once

#include "cli/command.h"

/* A table, or an object a line. `if_none` goes to standard error when there is nothing to show. */
MUST_CHECK bool submission_print_list(const struct invocation *call, struct registry *registry,
                                      const struct submissions *list, const char *if_none, struct error *err);

/* Everything about one: its report and history and, `with_files`, its files. */
MUST_CHECK bool submission_print(const struct invocation *call, struct registry *registry,
                                 const struct submission *submission, bool with_files, struct error *err);

/* One line with its state, and one with what to do next. */
void submission_print_outcome(const struct invocation *call, const struct submission *submission);
