#include "scanner/classifier/gate.h"

#include <math.h>

enum { DAMPING = 10, SEEN_SLOTS = 512 };

/* Each feature counts once, so repeating harmless words does not drown the others. */
struct tally {
    uint32_t seen[SEEN_SLOTS]; /* features, from 1 */
    int count, sum;
};

static void add_feature(const struct gate *gate, struct tally *tally, uint64_t key)
{
    uint32_t feature = (uint32_t)(key * 0x9E3779B97F4A7C15 >> (64 - GATE_BITS)), at = feature % SEEN_SLOTS;
    for (; tally->seen[at]; at = (at + 1) % SEEN_SLOTS)
        if (tally->seen[at] == feature + 1)
            return;
    tally->seen[at] = feature + 1;
    tally->count++;
    tally->sum += gate->weights[feature];
}

float gate_score(const struct gate *gate, const struct window *window)
{
    struct tally tally = {0};
    for (size_t i = 0; i < window->count; i++) {
        add_feature(gate, &tally, window->tokens[i]);
        if (i > 0)
            add_feature(gate, &tally, (window->tokens[i - 1] + 1ULL) << VOCABULARY_TOKEN_BITS | window->tokens[i]);
    }
    return (float)tally.sum * gate->scale / sqrtf((float)(tally.count + DAMPING)) + gate->bias;
}
