#include "lib/skill/version.h"

#include "lib/base/list.h"

#include <inttypes.h>

struct version {
    uint64_t numbers[3];
    struct slice prerelease, suffix;
};

static bool identifiers_valid(struct slice text)
{
    return slice_only(text, SET_ALNUM "-.") && slice_strip(text, ".").len == text.len && !slice_contains(text, "..");
}

static bool split(struct slice text, struct version *out)
{
    struct slice core, build, part;
    *out = (struct version){.suffix = slice_from(text, slice_span_until(text, "-+"))};
    if (slice_cut(text, '+', &text, &build) && !identifiers_valid(build))
        return false;
    if (slice_cut(text, '-', &core, &out->prerelease) && !identifiers_valid(out->prerelease))
        return false;
    if (!identifiers_valid(core))
        return false;
    for (size_t i = 0; slice_next(&core, '.', &part); i++)
        if (i == COUNT_OF(out->numbers) || !slice_to_number(part, &out->numbers[i]))
            return false;
    return true;
}

static const char *format(struct arena *arena, const struct version *v)
{
    return arena_printf(arena, "%" PRIu64 ".%" PRIu64 ".%" PRIu64 "%.*s", v->numbers[0], v->numbers[1], v->numbers[2],
                        SLICE_ARGS(v->suffix));
}

bool version_parse(struct arena *arena, struct slice text, const char **out, struct error *err)
{
    struct slice bare = slice_trim(text);
    struct version version;
    if (bare.len > 64 || !split(slice_from(bare, slice_starts_nocase(bare, "v")), &version))
        return fail(err, ERROR_INPUT, "'%.*s' is not a version such as 1.2.0", SLICE_ARGS(slice_range(text, 0, 80)));
    *out = format(arena, &version);
    return true;
}

static int compare_prereleases(struct slice a, struct slice b)
{
    if (!a.len || !b.len)
        return ORDER(!a.len, !b.len);
    for (struct slice x, y; a.len && b.len && slice_next(&a, '.', &x) && slice_next(&b, '.', &y);) {
        uint64_t m = 0, n = 0;
        bool x_numeric = slice_to_number(x, &m), y_numeric = slice_to_number(y, &n);
        int order = x_numeric && y_numeric   ? ORDER(m, n)
                    : x_numeric || y_numeric ? y_numeric - x_numeric
                                             : slice_compare(x, y);
        if (order)
            return order;
    }
    return ORDER(a.len, b.len);
}

int version_compare(struct slice a, struct slice b)
{
    struct version x, y;
    bool x_valid = split(a, &x), y_valid = split(b, &y);
    if (!x_valid || !y_valid)
        return x_valid != y_valid ? x_valid - y_valid : slice_compare(a, b);
    for (size_t i = 0; i < COUNT_OF(x.numbers); i++)
        if (x.numbers[i] != y.numbers[i])
            return ORDER(x.numbers[i], y.numbers[i]);
    return compare_prereleases(x.prerelease, y.prerelease);
}

bool version_is_prerelease(struct slice version)
{
    struct version parts;
    return split(version, &parts) && parts.prerelease.len;
}

const char *version_next(struct arena *arena, const char *latest)
{
    struct version version;
    if (!latest || !split(slice_of(latest), &version))
        return "1.0.0";
    version.numbers[2] += version.prerelease.len == 0;
    version.suffix = SLICE("");
    return format(arena, &version);
}
