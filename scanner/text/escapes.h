/* Backslash escapes, as the string literals of C-like languages have them. */
#pragma once

#include "lib/base/buffer.h"

/* The value of up to `most` leading digits in `base`, which are taken from `*rest`; -1 if there is none. */
int32_t escapes_take_number(struct slice *rest, unsigned base, size_t most);

/* Undoes \n, \xNN, \uNNNN, \u{N}, \UNNNNNNNN, octal and the like. An unknown escape keeps its backslash. */
struct slice escapes_undo(struct arena *arena, struct slice text);
