/* From the command line to an invocation, and the help that describes it. */
#pragma once

#include "cli/command.h"

/* Options may stand anywhere. When help is asked for, `invocation->command` may be left NULL. */
MUST_CHECK bool arguments_parse(int argc, char **argv, struct invocation *invocation, struct error *err);

/* For the invocation's command, or for all of them. */
void arguments_print_help(const struct invocation *invocation, struct output *out);
/* The help's closing notes. `command` may be NULL. */
struct strings arguments_notes(struct arena *arena, const struct command *command);
