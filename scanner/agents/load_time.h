/* Commands that an agent runs while it loads a page, before any model reads it. */
#pragma once

#include "scanner/scan.h"

/* Does nothing for a file that no agent expands. */
void load_time_read(struct scan *scan, const struct text *text);
