/* A report's passages for a person at a terminal. */
#pragma once

#include "cli/output/output.h"
#include "lib/skill/bundle.h"
#include "lib/skill/passage.h"

/* Such as "0.93, leak". A low score's kind would mislead, and is left out. */
const char *passage_rating(struct arena *arena, const struct passage *passage);
/* Whether the file of that name in `earlier` lacks it. Nothing is new if `earlier` is NULL. */
bool passage_is_new(const struct passage *passage, const struct bundle *earlier);
/* Those that are new come first. */
struct passages passages_new_first(struct arena *arena, const struct passages *passages, const struct bundle *earlier);

/* Prints those that score at least `least`. With `bundle`, each stands between the lines around it. Either bundle may
 * be NULL. */
void passages_print(const struct output *out, const struct passages *passages, unsigned least,
                    const struct bundle *bundle, const struct bundle *earlier);
