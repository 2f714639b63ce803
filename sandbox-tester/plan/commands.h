/* Decides what to run: the commands that a skill documents, made to work, and every script that none of them starts. */
#pragma once

#include "lib/skill/report.h"
#include "sandbox-tester/plan/scripts.h"

struct command_plan {
    const char *text;    /* shell */
    const char *folder;  /* where it starts, inside the skill; NULL for the project */
    const char *earlier; /* shell: the steps that its page puts before it, or NULL */
    const char *file;    /* the script, or else the file that holds the command */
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
    const struct example *latest;   /* that gave a command */
    size_t page_start, block_start; /* the first plan of its page, and its own first */
};

void commands_plan(struct planner *planner);

/* What to try after the script's command `tried` died with `output`. `arguments` are what its parser of command lines
 * said that it takes, one form each. */
struct command_plans commands_suggest(const struct planner *planner, struct slice output,
                                      const struct slices *arguments, const struct command_plan *tried);
