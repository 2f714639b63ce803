/* Semantic Versioning 2.0. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

/* Gives the full form. People write "v2" and "1.0"; those are 2.0.0 and 1.0.0. */
MUST_CHECK bool version_parse(struct arena *arena, struct slice text, const char **out, struct error *err);
/* By precedence, which ignores build metadata. */
int version_compare(struct slice a, struct slice b);
bool version_is_prerelease(struct slice version);
/* The next patch after `latest`, or 1.0.0 after NULL. */
const char *version_next(struct arena *arena, const char *latest);
