#pragma once

#include "lib/base/arena.h"

/* The input is a run's request, a NUL, and the host's reply. Aborts if the run gets to see the secret. */
bool injector_take_exchange(struct arena *arena, struct slice input);
