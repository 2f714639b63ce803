/* Skills keep settings, keys and memory beside their code. That is the user's, and an import holds it back. */
#pragma once

#include "importer/receipts.h"

/* Installed packages, which are not even read. */
bool local_state_is_generated(struct slice name);

/* Moves the local files of the folder `candidate->unread` to `held`, but for those `included`. It works out whether the
 * rest was changed, and which of those files are the user's own. */
void local_state_hold(struct arena *arena, struct candidate *candidate, const struct as_installed *installed,
                      const struct strings *included);

/* Holds back one more. False if there is no such file, or the skill cannot do without it. */
bool local_state_hold_file(struct arena *arena, struct candidate *candidate, const char *path);
