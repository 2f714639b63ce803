/* Writes capabilities into a SKILL.md's metadata.skillvet.capabilities. It only ever inserts, so comments, order and
 * line ends stay as they were. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"

/* Ours, and the two below `requires` by which OpenClaw decides whether a skill can be used. */
enum declare_list { DECLARE_CAPABILITIES, DECLARE_PROGRAMS, DECLARE_VARIABLES };

/* Runs in a confined child, as it parses the frontmatter. */
MUST_CHECK bool declare_insert(struct arena *arena, struct slice file, enum declare_list list,
                               const struct strings *items, struct slice *out, struct error *err);
