/* Puts the stand-ins of sandbox-tester/stand-ins/ into a sandbox. */
#pragma once

#include "sandbox-tester/box/observe.h"

#define STAND_INS_FOLDER "/opt/stand-ins"
/* Programs that would need the real internet or another user, and are stood in for even where the host has them. */
#define STAND_INS_OVERRIDES STAND_INS_FOLDER "/first"
/* A stand-in tells of itself by asking for this path and then "module NAME", "call TEXT" or "stop CAUSE". */
#define STAND_INS_NOTE "/run/stand-in/"

/* Real packages from the plan's template come before them. */
void stand_ins_add(struct arena *arena, struct jail_plan *plan);
