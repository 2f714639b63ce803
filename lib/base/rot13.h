/* ROT13, which the scanner and the sandbox both see through. */
#pragma once

#include "lib/base/arena.h"

struct slice rot13(struct arena *arena, struct slice bytes);
