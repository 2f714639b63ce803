/* What the sandbox ran, for a terminal. */
#pragma once

#include "cli/output/output.h"
#include "lib/skill/report.h"

/* Each run with what it did that no earlier one had, and then the totals. */
void run_print_all(const struct output *out, const struct report *report);
/* Such as "3 ran, 1 died at start". */
const char *run_totals(struct arena *arena, const struct report *report);
