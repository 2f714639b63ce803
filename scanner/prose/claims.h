/* What a skill says of itself, against what was found. */
#pragma once

#include "scanner/reading.h"

/* In the main file: scripts that it names but does not ship, and a name made to be mistaken. Notes a claim to stay
 * off the network for claims_settle(). */
void claims_read(const struct reading *reading);

/* Once everything has been read. A false claim is a note, and raises the skill's other findings one step, though never
 * to critical. */
void claims_settle(struct scan *scan);
