#include "scanner/classifier/layer.h"

/* The loops are written once, and the compiler vectorises them for each instruction set that they are inlined into. */
#define INLINE static inline __attribute__((always_inline))

/* A Padé approximant, which is within 0.0001. The C library's own differs from one system to another. */
INLINE float tanh_of(float x)
{
    x = x < 4.9F ? x : 4.9F;
    x = x > -4.9F ? x : -4.9F;
    float square = x * x;
    return x * (135135 + square * (17325 + square * (378 + square))) /
           (135135 + square * (62370 + square * (3150 + square * 28)));
}

INLINE float sigmoid_of(float x)
{
    return 0.5F + 0.5F * tanh_of(0.5F * x);
}

INLINE level level_of(float x)
{
    return (level)(int)(x * (float)LEVEL_ZERO + ((float)LEVEL_ZERO + 0.5F));
}

INLINE void squash(const float *restrict values, size_t count, level *restrict levels)
{
    for (size_t i = 0; i < count; i++)
        levels[i] = level_of(tanh_of(values[i]));
}

INLINE void remember(const float *restrict gates, size_t count, float *restrict cells, level *restrict state)
{
    for (size_t i = 0; i < count; i++) {
        cells[i] = sigmoid_of(gates[count + i]) * cells[i] + sigmoid_of(gates[i]) * tanh_of(gates[2 * count + i]);
        state[i] = level_of(sigmoid_of(gates[3 * count + i]) * tanh_of(cells[i]));
    }
}

static void apply(const struct layer *layer, const level *inputs, float *outputs)
{
    const int8_t *weights = layer->weights;
    for (size_t row = 0; row < layer->rows; row += TILE_ROWS) {
        int32_t sums[TILE_ROWS] = {0};
        for (const level *in = inputs; in < inputs + layer->columns; in += TILE_COLUMNS)
            for (size_t k = 0; k < TILE_ROWS; k++, weights += TILE_COLUMNS)
                sums[k] += weights[0] * in[0] + weights[1] * in[1] + weights[2] * in[2] + weights[3] * in[3];
        for (size_t k = 0; k < TILE_ROWS; k++)
            outputs[row + k] = (float)sums[k] * layer->scales[row + k] + layer->biases[row + k];
    }
}

float layer_tanh(float value)
{
    return tanh_of(value);
}

const struct arithmetic layer_portable = {apply, squash, remember};

#ifdef __x86_64__
#include <immintrin.h>

#define AVX2 static __attribute__((target("avx2")))

AVX2 void apply_avx2(const struct layer *layer, const level *inputs, float *outputs)
{
    const __m256i *weights = (const void *)layer->weights;
    for (size_t row = 0; row < layer->rows; row += TILE_ROWS) {
        __v8si sums[TILE_ROWS / 8] = {0};
        for (size_t i = 0; i < layer->columns; i += TILE_COLUMNS) {
            int32_t four;
            memcpy(&four, inputs + i, sizeof four);
#pragma GCC unroll 4
            for (size_t k = 0; k < TILE_ROWS / 8; k++) {
                __m256i pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(four), _mm256_loadu_si256(weights++));
                sums[k] += (__v8si)_mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
            }
        }
#pragma GCC unroll 4
        for (size_t k = 0; k < TILE_ROWS / 8; k++) {
            size_t at = row + 8 * k;
            __m256 scaled = _mm256_mul_ps(_mm256_cvtepi32_ps((__m256i)sums[k]), _mm256_loadu_ps(layer->scales + at));
            _mm256_storeu_ps(outputs + at, _mm256_add_ps(scaled, _mm256_loadu_ps(layer->biases + at)));
        }
    }
}

AVX2 void squash_avx2(const float *values, size_t count, level *levels)
{
    squash(values, count, levels);
}

AVX2 void remember_avx2(const float *gates, size_t count, float *cells, level *state)
{
    remember(gates, count, cells, state);
}
#endif

const struct arithmetic *layer_fastest(void)
{
#ifdef __x86_64__
    static const struct arithmetic avx2 = {apply_avx2, squash_avx2, remember_avx2};
    if (__builtin_cpu_supports("avx2"))
        return &avx2;
#endif
    return &layer_portable;
}
