#include "runner/mask.h"

#include "lib/base/base64.h"
#include "lib/net/http.h"

enum { SHORTEST_INSIDE = 8 };

void mask_add(struct mask *mask, struct slice secret)
{
    struct arena *arena = mask->held.arena;
    if (!secret.len)
        return;
    LIST_PUSH(arena, &mask->secrets, secret);
    LIST_PUSH(arena, &mask->secrets, slice_strip_end(slice_of(base64_encode(arena, secret)), "="));
    LIST_PUSH(arena, &mask->secrets, slice_of(http_escape(arena, arena_copy(arena, secret).ptr)));
    if (slice_contains(secret, "/")) { /* which some writers of JSON escape */
        struct buffer escaped = {.arena = arena};
        for (size_t i = 0; i < secret.len; i++)
            buffer_printf(&escaped, "%s%c", secret.ptr[i] == '/' ? "\\" : "", secret.ptr[i]);
        LIST_PUSH(arena, &mask->secrets, buffer_slice(&escaped));
    }
    /* Inside a longer text it has one of three alignments, and shares its first and last character with its neighbours.
     */
    for (size_t shift = 0; shift < 3 && secret.len >= SHORTEST_INSIDE; shift++) {
        struct buffer shifted = {.arena = arena};
        buffer_add(&shifted, (struct slice){"..", shift});
        buffer_add(&shifted, secret);
        LIST_PUSH(arena, &mask->secrets,
                  slice_range(slice_of(base64_encode(arena, buffer_slice(&shifted))), (shift * 8 + 5) / 6,
                              shifted.len * 8 / 6));
    }
}

/* How much of `text` is `secret`, which may be wrapped onto new lines: 0 if it is not, SLICE_NONE if it ends too soon.
 */
static size_t match(struct slice text, struct slice secret)
{
    size_t at = 0;
    for (size_t i = 0; i < secret.len; i++, at++) {
        for (const char *end = "\r\n"; *end && i; end++)
            at += at < text.len && text.ptr[at] == *end && secret.ptr[i] != *end;
        if (at == text.len || text.ptr[at] != secret.ptr[i])
            return at == text.len ? SLICE_NONE : 0;
    }
    return at;
}

struct slice mask_apply(struct mask *mask, struct arena *arena, struct slice bytes, bool is_last)
{
    struct buffer shown = {.arena = arena};
    buffer_add(&mask->held, bytes);
    struct slice rest = buffer_slice(&mask->held);
    while (rest.len) {
        size_t longest = 0;
        bool is_undecided = false;
        LIST_EACH (secret, &mask->secrets) {
            size_t len = match(rest, *secret);
            is_undecided = is_undecided || (len == SLICE_NONE && !is_last);
            longest = len == SLICE_NONE ? longest : MAX(longest, len);
        }
        if (is_undecided)
            break;
        buffer_add(&shown, longest ? SLICE("<secret>") : slice_range(rest, 0, 1));
        rest = slice_from(rest, MAX(longest, 1));
    }
    if (rest.len)
        memmove(mask->held.bytes, rest.ptr, rest.len);
    mask->held.len = rest.len;
    return buffer_slice(&shown);
}
