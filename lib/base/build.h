/* Which build this is. The portable one has no sandbox/, sandbox-tester/, runner/ or server/. Calls into those stand
 * behind BUILD_IS_FULL, so that the compiler drops them there. */
#pragma once

#include <stdbool.h>

#ifdef SKILLVET_PORTABLE
#define BUILD_IS_FULL false
#else
#define BUILD_IS_FULL true
#endif

#define BUILD_HAS_NO_SANDBOX "this is the portable client, which has no sandbox"
