/* Cuts down the report that a client sends with a submission to the little that a server may believe of it. */
#pragma once

#include "lib/skill/bundle.h"
#include "lib/skill/report.h"

/* What a server takes of a sender's own report: its names, and what the import left out of `bundle`, which may be NULL.
 * A finding is kept only if it is of that kind, and in the rule's own words, so a sender can only add to the doubt. */
struct report sent_report_take(struct arena *arena, const struct report *report, const struct bundle *bundle);
