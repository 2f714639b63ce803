/* What a script looks at before it acts: the clock, variables, files, the system and chance. These are hints for the
 * sandbox, which tries again with them changed. A wrong one costs a run and nothing else, so this reads lines and not
 * syntax. */
#pragma once

#include "scanner/scan.h"

void conditions_read(struct scan *scan, const struct text *text);
