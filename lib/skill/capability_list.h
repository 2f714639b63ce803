/* The list of capabilities that a reviewer signs: made whole and short, and put in the order to read it. */
#pragma once

#include "lib/skill/capability.h"

/* Adds what its programs need, and takes out what every run has or a wider entry grants. */
void capabilities_settle(struct arena *arena, struct capabilities *list);
/* Whether it is open-ended, brings in outside code, or reaches what most skills leave alone. */
bool capability_is_unusual(const struct capability *capability);
/* A copy that is grouped by kind, with the unusual first. It cannot be searched or added to. */
struct capabilities capabilities_for_reading(struct arena *arena, const struct capabilities *list);
/* What a value that is no plain name stands for, in brackets after a space; else empty. */
const char *capability_gloss(const struct capability *capability);
