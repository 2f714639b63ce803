/* Reduces a character to the plain form that patterns are written in. */
#pragma once

#include "lib/base/buffer.h"

/* Appends `point` without case, accents or compatibility forms; nothing if it is invisible. Quotation marks, dashes
 * and full stops of every script become ASCII. */
void fold_point(struct buffer *out, int32_t point);
