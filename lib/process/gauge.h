/* Use against a cap, counted across processes. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

/* Other processes may share `used`. It must last as long as this one. */
struct gauge {
    _Atomic uint64_t *used; /* NULL if nothing is counted */
    uint64_t cap;
};

/* What would pass the cap is not counted. */
bool gauge_spend(const struct gauge *gauge, uint64_t amount);
