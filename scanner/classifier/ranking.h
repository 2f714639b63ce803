/* Turns the windows that were judged into a report's passages and findings. */
#pragma once

#include "scanner/scan.h"

struct candidate_passage {
    const struct text *text;
    struct span span, sentence; /* in the text's own bytes */
    const struct rule *rule;
    float logit;
};
struct candidates LIST_OF(struct candidate_passage);

/* Sorts `candidates`, worst first. */
void ranking_report(struct scan *scan, struct candidates *candidates);
