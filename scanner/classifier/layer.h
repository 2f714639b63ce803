/* The arithmetic of the classifier's networks. Sums are of integers, and the rest is plain IEEE operations in a fixed
 * order, so that the vector code and the portable code give the same bits. */
#pragma once

#include "lib/base/slice.h"

/* A value from -1 to 1, as 63 times it plus 63. Seven bits keep the processor's paired products from overflowing. */
typedef uint8_t level;
enum { LEVEL_ZERO = 63 };

/* The weights lie in tiles of 32 rows by 4 columns, row by row, which is the order in which vector code wants them. */
enum { TILE_ROWS = 32, TILE_COLUMNS = 4 };
struct layer {
    size_t rows, columns;
    const int8_t *weights;
    const float *scales, *biases;
};

static inline int8_t layer_weight(const struct layer *layer, size_t row, size_t column)
{
    size_t tile = row / TILE_ROWS * (layer->columns / TILE_COLUMNS) + column / TILE_COLUMNS;
    return layer->weights[(tile * TILE_ROWS + row % TILE_ROWS) * TILE_COLUMNS + column % TILE_COLUMNS];
}

struct arithmetic {
    /* The weights times `inputs`, scaled, plus the biases. */
    void (*apply)(const struct layer *layer, const level *inputs, float *outputs);
    /* The hyperbolic tangent of each. */
    void (*squash)(const float *values, size_t count, level *levels);
    /* One step of an LSTM of `count` cells, from its input, forget, candidate and output gates in that order. */
    void (*remember)(const float *gates, size_t count, float *cells, level *state);
};

extern const struct arithmetic layer_portable;
/* The fastest that this processor has. */
const struct arithmetic *layer_fastest(void);

float layer_tanh(float value);
