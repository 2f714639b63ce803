/* The costly half of the classifier, for the windows that get past the gate: the bidirectional LSTM that
 * training/lstm.py defines. */
#pragma once

#include "lib/base/attributes.h"
#include "scanner/classifier/layer.h"
#include "scanner/classifier/windows.h"

enum { LSTM_MEANING = 64, LSTM_STATE = 96, LSTM_FEATURES = 128, LSTM_KINDS = 16 };

struct lstm {
    const struct arithmetic *arithmetic;
    const level (*embeddings)[LSTM_MEANING];
    struct layer forwards, backwards, features, purpose, outputs;
};

/* Takes one network from the start of `*weights`, which training/export.py writes. They must be aligned for floats, and
 * last as long as `*out`. */
MUST_CHECK bool lstm_take(struct slice *weights, struct lstm *out);

/* What a skill's description makes of each of the network's features. The window may be empty. */
struct purpose {
    float fits[LSTM_FEATURES];
};
struct purpose lstm_purpose(const struct lstm *lstm, const struct window *description);

/* Sums over the networks that have read a window. */
struct judgement {
    float harm; /* its log-odds */
    float kinds[LSTM_KINDS];
    int blame[WINDOW_TOKENS]; /* how much each token spoke for harm */
};
/* Adds to `*sum`. */
void lstm_read(const struct lstm *lstm, const struct window *window, const struct purpose *purpose,
               struct judgement *sum);
