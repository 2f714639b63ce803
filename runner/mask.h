/* Takes secrets out of output that comes in pieces. */
#pragma once

#include "lib/base/buffer.h"
#include "lib/base/list.h"

struct mask {
    struct slices secrets;
    struct buffer held; /* what may be the start of one */
};

/* Each is also known in base64 and percent-encoded. */
void mask_add(struct mask *mask, struct slice secret);
/* What can be shown so far; with `is_last`, all the rest. */
struct slice mask_apply(struct mask *mask, struct arena *arena, struct slice bytes, bool is_last);
