/* Decides what to run: the commands that a skill documents, made to work, and every script that none of them starts. */
#pragma once

#include "lib/skill/report.h"
#include "sandbox-tester/plan/scripts.h"

struct command_plan {
    const char *text;   /* shell */
    const char *folder; /* where it starts, inside the skill */
    const char *file;   /* the script, or else the file that holds the command */
    size_t line;
    enum example_kind kind; /* of one that is taken as it is written */
    bool is_script;
    bool is_bare;      /* a script with no arguments */
    bool is_essential; /* without it, something that a user would run goes unseen */
    size_t rank;       /* the lowest run first */
    struct files samples;
    struct strings variables;
};
struct command_plans LIST_OF(struct command_plan);

struct planner {
    struct arena *arena;
    const char *skill_folder;
    const struct usage *usage;
    struct scripts scripts;
    struct command_plans plans; /* by rank, once commands_plan() has returned */
    struct map planned;
    struct gaps not_run;
};

void commands_plan(struct planner *planner);

/* The commands that a script's usage message suggests, other than the one that was `tried`. */
struct command_plans commands_from_synopsis(const struct planner *planner, struct slice output,
                                            const struct command_plan *tried);
