/* A text with its view and its term matches: what the checks of one text share. */
#pragma once

#include "scanner/terms.h"
#include "scanner/view.h"

struct reading {
    struct scan *scan;
    struct arena *scratch; /* lasts only while this text is read; flags must not point into it */
    struct view view;
    const struct term_matches *matches;
};
