/* The terms that a skill is found by: the stems of its name, its description and the start of its manual.
 *
 * Scoring every match of a common word would be too slow. So each term is indexed with its tier, from 1 to TIERS, by
 * how much it says about the skill, and a search reads only the newest few hundred of each tier. A term's exact weight
 * follows it as a punctuation mark, which the index ignores. */
#pragma once

#include "registry/db.h"
#include "registry/registry.h"

enum { TIERS = 3 };

/* Those of a query, without filler words unless it has no others. */
MUST_CHECK bool search_terms_of_query(struct db *db, struct arena *arena, const char *words, struct stems *out,
                                      struct error *err);
/* The text to index. It also adds the release's words to those that typos are corrected to. */
MUST_CHECK bool search_terms_of_release(struct registry *registry, struct arena *arena, const struct release *release,
                                        const char **out, struct error *err);
/* From 0, if those `terms` lack the stem, to 1. */
double search_terms_weight(struct slice terms, struct slice stem);
/* The weight that is typical of a tier. */
double search_terms_tier_weight(unsigned tier);
