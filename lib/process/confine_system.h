/* The part of confinement that belongs to the system: seccomp/ on Linux, and seatbelt/ on macOS. */
#pragma once

#include "lib/process/confine.h"

/* Does in the parent whatever saves each forked child time. */
MUST_CHECK bool confine_prepare(enum confine_profile profile, struct error *err);
MUST_CHECK bool confine_apply(const struct confinement *confinement, struct error *err);
/* False on a Linux without Landlock, where a profile that may read one folder may read them all. */
bool confine_keeps_to_folder(void);
/* What does the restricting, for messages. */
extern const char confine_mechanism[];
