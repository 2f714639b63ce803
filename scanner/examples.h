/* Collects the commands that a skill shows or has its installer run, for the sandbox. Without `scan->usage` these
 * do nothing. */
#pragma once

#include "scanner/reading.h"

/* The code in the main file and the README, and the usage lines at the top of a script. */
void examples_read(const struct reading *reading);

/* `offset` is where it stands in `text`. */
void examples_add(struct scan *scan, enum example_kind kind, const struct text *text, size_t offset, const char *name,
                  struct slice command);
void examples_hint(struct scan *scan, enum hint_kind kind, const struct text *text, struct slice name,
                   struct slice value);
