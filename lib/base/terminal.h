/* Text for a person's terminal. Whatever could move the cursor, reorder text or hide is spelled out. */
#pragma once

#include "lib/base/buffer.h"

/* Appends `text` as one inert line, with controls and invisible characters as <U+XXXX> and stray bytes as \xNN.
 * Returns the columns it takes. */
size_t terminal_escape(struct buffer *out, struct slice text);
const char *terminal_safe(struct arena *arena, const char *text);

/* Whether `fd` is a terminal that wants colour; honours NO_COLOR. */
bool terminal_wants_colour(int fd);
/* The width of the terminal at `fd`, or 100 if it is none. */
size_t terminal_columns(int fd);
