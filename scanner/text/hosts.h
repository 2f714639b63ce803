/* Hosts that pose as another: one slip from a well-known host or from one elsewhere in the skill, spelled with
 * look-alike letters, or linked under another host's name. */
#pragma once

#include "scanner/reading.h"

void hosts_check(const struct reading *reading);
