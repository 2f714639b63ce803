/* Characters that a person does not see and a model or a compiler does. Emoji, flags and the joiners and direction
 * marks of ordinary writing are left alone. */
#pragma once

#include "scanner/scan.h"

/* Flags them, and queues each message that they spell. */
void invisible_check(struct scan *scan, const struct text *text);
