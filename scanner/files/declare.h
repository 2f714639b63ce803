/* Writes capabilities into a SKILL.md's metadata.skillvet.capabilities. It only ever inserts, so comments, order and
 * line ends stay as they were. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"

/* Runs in a confined child, as it parses the frontmatter. */
MUST_CHECK bool declare_insert(struct arena *arena, struct slice file, const struct strings *capabilities,
                               struct slice *out, struct error *err);
