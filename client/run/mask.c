#include "client/run/mask.h"

#include "lib/base/base64.h"
#include "lib/net/http.h"

void mask_add(struct mask *mask, struct slice secret)
{
    struct arena *arena = mask->held.arena;
    if (!secret.len)
        return;
    LIST_PUSH(arena, &mask->secrets, secret);
    LIST_PUSH(arena, &mask->secrets, slice_strip_end(slice_of(base64_encode(arena, secret)), "="));
    LIST_PUSH(arena, &mask->secrets, slice_of(http_escape(arena, arena_copy(arena, secret).ptr)));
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
            if (!slice_equal(slice_range(rest, 0, secret->len), slice_range(*secret, 0, rest.len)))
                continue;
            is_undecided = is_undecided || (rest.len < secret->len && !is_last);
            longest = rest.len < secret->len ? longest : MAX(longest, secret->len);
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
