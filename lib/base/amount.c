#include "lib/base/amount.h"

#include <inttypes.h>

static const struct step {
    enum amount_unit unit;
    uint64_t factor;
    const char *shown, *spellings;
} steps[] = {
    {AMOUNT_BYTES, UINT64_C(1) << 40, "TB", "t tb tib"},
    {AMOUNT_BYTES, 1 << 30, "GB", "g gb gib"},
    {AMOUNT_BYTES, 1 << 20, "MB", "m mb mib"},
    {AMOUNT_BYTES, 1 << 10, "KB", "k kb kib"},
    {AMOUNT_BYTES, 1, "B", "b"},
    {AMOUNT_SECONDS, 86400, NULL, "d day days"},
    {AMOUNT_SECONDS, 3600, NULL, "h hour hours"},
    {AMOUNT_SECONDS, 60, NULL, "m min minute minutes"},
    {AMOUNT_SECONDS, 1, "s", "s sec second seconds"},
};

bool amount_parse(const char *text, enum amount_unit unit, const char *what, uint64_t *out, struct error *err)
{
    static const char *const examples[] = {"a whole number", "a size such as 500MB", "a time such as 90s, 15m or 2h"};
    struct slice whole = slice_trim(slice_of(text));
    size_t digits = slice_span(whole, SET_DIGITS);
    struct slice suffix = slice_trim(slice_from(whole, digits));
    uint64_t factor = !suffix.len;
    for (const struct step *step = steps; step < steps + COUNT_OF(steps); step++)
        factor = step->unit == unit && slice_among_nocase(suffix, step->spellings) ? step->factor : factor;
    return (factor && slice_to_number(slice_range(whole, 0, digits), out) &&
            !__builtin_mul_overflow(*out, factor, out) && *out < UINT64_C(1) << 62) ||
           fail(err, ERROR_USAGE, "%s takes %s, not '%s'", what, examples[unit], text);
}

const char *amount_format(struct arena *arena, uint64_t amount, enum amount_unit unit)
{
    for (const struct step *step = steps; step < steps + COUNT_OF(steps); step++)
        if (step->unit == unit && step->shown && MAX(amount, 1) >= step->factor)
            return arena_printf(arena, "%.*f %s", amount % step->factor != 0, (double)amount / (double)step->factor,
                                step->shown);
    return arena_printf(arena, "%" PRIu64, amount);
}
