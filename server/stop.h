/* A request to stop, by SIGTERM or SIGINT, as a descriptor that becomes readable and stays so. */
#pragma once

#include "lib/base/error.h"

/* Call it after forking helpers, which would inherit the blocked signals, and before starting threads. */
MUST_CHECK bool stop_watch(int *fd, struct error *err);
/* Waits that long for one. */
bool stop_is_requested(int fd, int milliseconds);
