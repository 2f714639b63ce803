/* The man pages and shell completions, written from the command table. */
#pragma once

#include "cli/command.h"
#include "lib/base/buffer.h"

#define EACH_COMMAND(command) \
    for (const struct command *(command) = command_table; (command) < command_table + command_count; (command)++)

static inline bool takes_option(const struct command *command, unsigned option)
{
    return (COMMON_OPTIONS | (command ? command->options : 0)) >> option & 1;
}

/* `command` is NULL for the page of the whole program. */
const char *man_name(struct arena *arena, const struct command *command);
void man_write(struct buffer *out, const struct command *command);

void complete_bash(struct buffer *out);
void complete_zsh(struct buffer *out);
void complete_fish(struct buffer *out);
