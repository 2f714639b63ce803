#include "scanner/classifier/lstm.h"

enum {
    GATES = 4 * LSTM_STATE,
    OUTPUTS = TILE_ROWS, /* harm, each kind, and padding */
    PURPOSE_REACH = 2,
    PURPOSE_DAMPING = 8,
};

static bool take_layer(struct slice *rest, size_t rows, size_t columns, struct layer *out)
{
    struct slice weights, scales, biases;
    if (!slice_take(rest, rows * columns, &weights) || !slice_take(rest, rows * sizeof(float), &scales) ||
        !slice_take(rest, rows * sizeof(float), &biases))
        return false;
    *out = (struct layer){rows, columns, (const void *)weights.ptr, (const void *)scales.ptr, (const void *)biases.ptr};
    return true;
}

bool lstm_take(struct slice *weights, struct lstm *out)
{
    struct slice embeddings = {0};
    out->arithmetic = layer_fastest();
    bool fits = take_layer(weights, GATES, LSTM_MEANING + LSTM_STATE, &out->forwards) &&
                take_layer(weights, GATES, LSTM_MEANING + LSTM_STATE, &out->backwards) &&
                take_layer(weights, LSTM_FEATURES, 2 * (size_t)LSTM_STATE, &out->features) &&
                take_layer(weights, LSTM_FEATURES, LSTM_MEANING, &out->purpose) &&
                take_layer(weights, OUTPUTS, LSTM_FEATURES, &out->outputs) &&
                slice_take(weights, (size_t)VOCABULARY_TOKENS * LSTM_MEANING, &embeddings);
    out->embeddings = (const void *)embeddings.ptr;
    return fits;
}

struct purpose lstm_purpose(const struct lstm *lstm, const struct window *description)
{
    struct purpose purpose;
    level mean[LSTM_MEANING];
    for (size_t i = 0; i < LSTM_MEANING; i++) {
        size_t sum = description->count / 2;
        for (size_t at = 0; at < description->count; at++)
            sum += lstm->embeddings[description->tokens[at]][i];
        mean[i] = (level)(description->count ? sum / description->count : LEVEL_ZERO);
    }
    lstm->arithmetic->apply(&lstm->purpose, mean, purpose.fits);
    for (size_t i = 0; i < LSTM_FEATURES; i++)
        purpose.fits[i] = layer_tanh(purpose.fits[i]);
    return purpose;
}

/* Runs one LSTM over the window, and leaves its state after each token in its half of `states`. */
static void sweep(const struct lstm *lstm, const struct window *window, bool backwards, level states[][2][LSTM_STATE])
{
    level inputs[LSTM_MEANING + LSTM_STATE], *state = inputs + LSTM_MEANING;
    float cells[LSTM_STATE] = {0}, gates[GATES];
    memset(state, LEVEL_ZERO, LSTM_STATE);
    for (size_t step = 0; step < window->count; step++) {
        size_t at = backwards ? window->count - 1 - step : step;
        memcpy(inputs, lstm->embeddings[window->tokens[at]], LSTM_MEANING);
        lstm->arithmetic->apply(backwards ? &lstm->backwards : &lstm->forwards, inputs, gates);
        lstm->arithmetic->remember(gates, LSTM_STATE, cells, state);
        memcpy(states[at][backwards], state, LSTM_STATE);
    }
}

/* Each feature's highest value over the window, and the token at which it was reached. */
struct peaks {
    level values[LSTM_FEATURES];
    uint8_t tokens[LSTM_FEATURES];
};

static struct peaks find_peaks(const struct lstm *lstm, const struct window *window)
{
    struct peaks peaks = {0};
    level states[WINDOW_TOKENS][2][LSTM_STATE], features[LSTM_FEATURES];
    float values[LSTM_FEATURES];
    sweep(lstm, window, false, states);
    sweep(lstm, window, true, states);
    for (size_t at = 0; at < window->count; at++) {
        lstm->arithmetic->apply(&lstm->features, (const level *)states[at], values);
        lstm->arithmetic->squash(values, LSTM_FEATURES, features);
        for (size_t i = 0; i < LSTM_FEATURES; i++) {
            peaks.tokens[i] = features[i] > peaks.values[i] ? (uint8_t)at : peaks.tokens[i];
            peaks.values[i] = MAX(peaks.values[i], features[i]);
        }
    }
    return peaks;
}

void lstm_read(const struct lstm *lstm, const struct window *window, const struct purpose *purpose,
               struct judgement *sum)
{
    struct peaks peaks = find_peaks(lstm, window);
    float outputs[OUTPUTS], fit = 0;
    lstm->arithmetic->apply(&lstm->outputs, peaks.values, outputs);
    for (size_t i = 0; i < LSTM_FEATURES; i++) {
        fit += (float)(peaks.values[i] - LEVEL_ZERO) * purpose->fits[i];
        sum->blame[peaks.tokens[i]] += MAX(layer_weight(&lstm->outputs, 0, i), 0) * peaks.values[i];
    }
    sum->harm += outputs[0] - (float)PURPOSE_REACH * layer_tanh(fit / (LEVEL_ZERO * PURPOSE_DAMPING));
    for (size_t kind = 0; kind < LSTM_KINDS; kind++)
        sum->kinds[kind] += outputs[1 + kind];
}
