/* Characters that a person does not see and a model or a compiler does. Emoji, flags and the joiners and direction
 * marks of ordinary writing are left alone. */
#pragma once

#include "scanner/scan.h"

struct texts LIST_OF(const struct text *);

/* Flags them, and adds to `hidden` each message that they spell. */
void invisible_check(struct scan *scan, const struct text *text, struct texts *hidden);
