/* Findings that someone has looked at and accepted, each for a reason and until a date. */
#pragma once

#include "lib/skill/report.h"

struct acceptance {
    const char *fingerprint, *reason;
    const char *expires; /* YYYY-MM-DD, the last day on which it holds */
    bool expired;
};
struct baseline LIST_OF(struct acceptance);

MUST_CHECK bool baseline_read(struct arena *arena, const char *path, struct baseline *out, struct error *err);

/* An accepted finding stays in the report, and no longer counts towards the verdict. */
void baseline_apply(const struct baseline *baseline, struct arena *arena, struct report *report);
