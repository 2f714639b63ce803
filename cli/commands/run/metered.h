/* What skills have used on this machine, and the `usage cap` command. */
#pragma once

#include "cli/command.h"

/* Prints a row for each day and each skill that was run on it. */
MUST_CHECK bool metered_print(const struct invocation *invocation, size_t *rows, struct error *err);
