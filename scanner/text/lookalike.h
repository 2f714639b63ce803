/* Names that are made to be mistaken for another. */
#pragma once

#include "lib/base/slice.h"

/* Whether one slip turns `a` into `b`: a letter added, dropped or changed, two swapped, or "rn" for "m".
 * Names that differ only by digits at their end, such as versions, are not alike. */
bool lookalike_near(struct slice a, struct slice b);

/* The one of the space-separated `names` that `name` is near. Empty if there is none, or if it is one of them. */
struct slice lookalike_imitated(struct slice name, const char *names);
/* The Latin letter that a letter of another script passes for, or 0. */
char lookalike_latin(int32_t point);
