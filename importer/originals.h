/* Which files of an install came with it, as far as the fingerprint in a hub's receipt can tell. */
#pragma once

#include "importer/candidate.h"
#include "importer/receipts.h"
#include "lib/base/map.h"

/* Looks for a set of the candidate's files that has the fingerprint, and puts their paths in `*originals`. `suspects`
 * are the likeliest to have been added. It finds none if a file was edited or removed, or too many were added. */
bool originals_find(struct arena *arena, const struct candidate *candidate, const struct as_installed *installed,
                    const struct map *suspects, struct map *originals);
