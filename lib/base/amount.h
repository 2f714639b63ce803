/* Quantities as people type and read them. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

enum amount_unit {
    AMOUNT_COUNT,
    AMOUNT_BYTES,   /* 512, 64K, 10MB, 2GiB; each step is 1,024 */
    AMOUNT_SECONDS, /* 90, 90s, 15m, 2h, 1d */
};

/* `what` names the option in the error. The result is below 2^62. */
MUST_CHECK bool amount_parse(const char *text, enum amount_unit unit, const char *what, uint64_t *out,
                             struct error *err);
const char *amount_format(struct arena *arena, uint64_t amount, enum amount_unit unit);
