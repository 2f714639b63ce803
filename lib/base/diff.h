/* Line differences, through libgit2. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"

struct diff_line {
    char kind;         /* '+', '-', ' ', or '@' at the start of a hunk */
    struct slice text; /* without its line feed */
};
struct diff_lines LIST_OF(struct diff_line);

MUST_CHECK bool diff_texts(struct arena *arena, struct slice before, struct slice after, struct diff_lines *out,
                           struct error *err);
