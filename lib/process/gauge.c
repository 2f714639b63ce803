#include "lib/process/gauge.h"

bool gauge_spend(const struct gauge *gauge, uint64_t amount)
{
    uint64_t before = gauge->used ? *gauge->used : 0;
    while (gauge->used && before + amount <= gauge->cap &&
           !atomic_compare_exchange_weak(gauge->used, &before, before + amount))
        continue;
    return !gauge->used || before + amount <= gauge->cap;
}
