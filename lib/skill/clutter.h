/* Files that desktops and interpreters leave in any folder that they touch. They are nobody's data. */
#pragma once

#include "lib/base/slice.h"

/* By its name: what Finder or Explorer writes. */
bool clutter_is_desktop_file(struct slice path);
/* By its name: Python's compiled copy of a module. */
bool clutter_is_bytecode(struct slice path);
