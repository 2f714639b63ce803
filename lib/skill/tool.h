/* What common programs need in order to work, from rules/tools.yaml. */
#pragma once

#include "lib/base/slice.h"

struct tool {
    const char *names, *needs; /* capabilities, separated by spaces */
    const char *login;         /* the path that it keeps its login at or below; may be NULL */
};
extern const struct tool table_tools[], table_clients[];
extern const size_t table_tools_count, table_clients_count;

/* Whether every run has it, so that it needs no approval. */
bool tool_is_basic(struct slice program);
/* The capabilities of a program, or of a library by the name that it is imported under. Empty if none are known. */
const char *tool_needs(struct slice program);
const char *tool_client_needs(struct slice module);
/* `path` starts with ~/. */
bool tool_logs_in_with(struct slice program, struct slice path);

/* A command whose output is a key. */
struct key_command {
    const char *words; /* the program, and then arguments that it must have, in any order */
    const char *key;
};
extern const struct key_command table_key_commands[];
extern const size_t table_key_commands_count;

/* A program that needs more of the machine than its own file. */
struct large_program {
    const char *names;
    const char *system_paths; /* which it reads, and which hold nothing private */
    const char *helpers;      /* programs that it starts */
    const char *extras;       /* programs that it looks for, and can do without */
    const char *profile; /* its settings below the home folder, where a macro would later run outside the sandbox */
    const char *option;  /* that it needs in a sandbox, which lets it start none of its own */
};
extern const struct large_program table_large_programs[];
extern const size_t table_large_programs_count;
