/* A text with its view and its term matches: what the checks of one text share. */
#pragma once

#include "scanner/text/terms.h"
#include "scanner/text/view.h"

struct reading {
    struct scan *scan;
    struct arena *scratch; /* lasts only while this text is read; flags must not point into it */
    struct view view;
    const struct term_matches *matches;
};

/* Whether a match of `term` ends within `span` of the view. */
static inline bool reading_has(const struct reading *reading, enum term term, struct span span)
{
    return terms_within(reading->matches, term, span, NULL);
}
