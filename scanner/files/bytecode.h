/* Python bytecode. The interpreter prefers it to the source beside it, so it can run what no reviewer read. */
#pragma once

#include "scanner/scan.h"

/* Marks it as unread unless the skill holds a source that accounts for it: one of the size that the bytecode records,
 * which has every word of the bytecode's names and strings. */
void bytecode_check(struct scan *scan, const struct text *text);
