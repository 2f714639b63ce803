/* Python loads a module's file in __pycache__ in place of its source, so one that was forged is code that nobody
 * signed. The only proof is to compile the source again, which happens in a sandbox. */
#pragma once

#include "lib/base/list.h"
#include "lib/base/map.h"

/* The set of those `paths` below `folder` that hold just what their source compiles to. One that cannot be checked,
 * such as another Python version's, is not in it. The caller must have no other children. */
struct map bytecode_find_faithful(struct arena *arena, const char *folder, const struct strings *paths);
