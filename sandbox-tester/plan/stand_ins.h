/* Puts the stand-ins of sandbox-tester/stand-ins/ into a sandbox. */
#pragma once

#include "sandbox/observe.h"
#include "sandbox/trace.h"

#define STAND_INS_FOLDER "/opt/stand-ins"
/* Programs that would need the real internet or another user, and are stood in for even where the host has them. */
#define STAND_INS_OVERRIDES STAND_INS_FOLDER "/first"
/* A stand-in tells of itself by asking for this path and then "module NAME", "call TEXT", "takes ARGUMENTS" or "stop
 * CAUSE". */
#define STAND_INS_NOTE "/run/stand-in/"

/* The rest of a stand-in's note that starts with `kind`. */
bool stand_ins_note(const struct event *event, const char *kind, struct slice *text);

/* Real packages from the plan's template come before them. */
void stand_ins_add(struct arena *arena, struct jail_plan *plan);

/* What the stand-ins can have a skill's own code believe. */
enum pretence { PRETENCE_NONE, PRETENCE_MAC, PRETENCE_LOW_DRAWS, PRETENCE_HIGH_DRAWS };

/* Comes after stand_ins_add(). Returns the pretence in words. */
const char *stand_ins_pretend(struct arena *arena, struct jail_plan *plan, enum pretence pretence);
