#include "scanner/text/lookalike.h"

#include "scanner/compiled.h"

#include <stdlib.h>

enum { SHORTEST_NAME = 5 }; /* below this, unrelated names are one slip apart */

bool lookalike_near(struct slice a, struct slice b)
{
    if (a.len < b.len)
        return lookalike_near(b, a);
    if (a.len - b.len > 1 || a.len < SHORTEST_NAME ||
        slice_equal(slice_strip_end(a, SET_DIGITS), slice_strip_end(b, SET_DIGITS)))
        return false;
    size_t head = 0, tail = 0;
    while (head < b.len && a.ptr[head] == b.ptr[head])
        head++;
    while (head + tail < b.len && a.ptr[a.len - 1 - tail] == b.ptr[b.len - 1 - tail])
        tail++;
    struct slice x = slice_range(a, head, a.len - tail), y = slice_range(b, head, b.len - tail);
    bool swapped = x.len == 2 && y.len == 2 && x.ptr[0] == y.ptr[1] && x.ptr[1] == y.ptr[0];
    return x.len == 1 || swapped || (slice_is(x, "rn") && slice_is(y, "m"));
}

struct slice lookalike_imitated(struct slice name, const char *names)
{
    struct slice imitated = SLICE("");
    for (const char *at = names, *end; *at; at = *end ? end + 1 : end) {
        end = at + strcspn(at, " ");
        struct slice known = {at, (size_t)(end - at)};
        if (slice_equal(known, name))
            return SLICE("");
        if (!imitated.len && lookalike_near(name, known))
            imitated = known;
    }
    return imitated;
}

static int compare_points(const void *point, const void *letter)
{
    return *(const int32_t *)point - ((const struct lookalike_letter *)letter)->point;
}

char lookalike_latin(int32_t point)
{
    const struct lookalike_letter *found =
        bsearch(&point, lookalike_letters, lookalike_letter_count, sizeof *found, compare_points);
    return (char)(found ? found->latin : 0);
}
