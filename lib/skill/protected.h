/* The paths that a project's grant leaves out, by their names alone. rules/protected.yaml has the patterns. */
#pragma once

#include "lib/base/slice.h"

/* Whether `path` is, or lies below, something that one of the space-separated `patterns` names. */
bool protected_matches(struct slice path, const char *patterns);

bool protected_is_hidden(struct slice path);
bool protected_is_read_only(struct slice path);
/* Whether a pattern goes on below this path, so that a folder or link put there could bring a protected path with it.
 */
bool protected_leads_on(struct slice path);
