/* A MinHash sketch of a bundle's text, which estimates how much two bundles have in common. Likeness groups copies for
 * a reviewer and never approves one: a copy with one file added is as alike as an honest one. */
#pragma once

#include "lib/skill/bundle.h"

enum { SKETCH_BANDS = 16, SKETCH_ALIKE = 70 /* percent, from which two are copies */ };

/* Fixed-length text. It is stored, so the way that it is made cannot change. */
const char *sketch_of(struct arena *arena, const struct bundle *bundle);
/* In percent: of the three-word phrases in either, how many are in both. */
unsigned sketch_likeness(const char *a, const char *b);
/* Copies nearly always share some band, and others hardly ever. */
const char *sketch_band(struct arena *arena, const char *sketch, unsigned band);
