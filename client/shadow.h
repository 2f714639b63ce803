/* OpenClaw tells skills apart by their frontmatter's name, not their folder's, and loads only one of each name. */
#pragma once

#include "lib/base/list.h"

/* Whether OpenClaw itself ships a skill of this name. */
bool shadow_is_bundled(const char *name);

/* The other skills that load as `name`: those beside `folder`, and in OpenClaw's usual folders. */
struct strings shadow_find(struct arena *arena, const char *folder, const char *name);
