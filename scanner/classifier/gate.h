/* The cheap half of the classifier, which scores every window: a weight for each word and each pair of words in it. */
#pragma once

#include "scanner/classifier/windows.h"

enum { GATE_BITS = 20 };

/* As training/export.py writes it. */
struct gate {
    float scale, bias;
    float pass; /* a window that scores more is worth judging */
    int8_t weights[1 << GATE_BITS];
};

/* The log-odds of harm. */
float gate_score(const struct gate *gate, const struct window *window);
