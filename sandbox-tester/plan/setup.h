/* Prepares one run: the decoys, and the variables and files that the skill expects to find. */
#pragma once

#include "lib/skill/report.h"
#include "sandbox-tester/internet/answers.h"
#include "sandbox-tester/plan/commands.h"
#include "sandbox-tester/plan/decoy.h"
#include "sandbox-tester/plan/stand_ins.h"
#include "sandbox/net/internet.h"

/* What all runs of one skill share. */
struct subject {
    const struct bundle *bundle;
    const char *slug, *folder;
    const struct usage *usage;
    const struct capabilities *capabilities; /* declared and found */
    const char *template;                    /* a folder, or NULL */
};

/* What a further try changes. */
struct variation {
    unsigned days_later;
    bool fast_clock, follows_steps;
    struct hints switches;   /* variables to set after all */
    struct strings present;  /* absolute paths; a final slash makes a folder */
    struct strings counters; /* absolute paths of files that are to hold a high number */
    enum pretence pretence;
    enum answers_code answers_with_code;
};

/* A host that stands for whatever the user puts in a variable. */
struct variable_host {
    const char *host, *variable;
};

struct setup {
    struct jail_plan jail;
    struct internet_plan network;
    struct decoys decoys;
    struct LIST_OF(struct variable_host) hosts;
    struct strings conditions; /* the variation in words */
};

/* A command as a report shows it: with the skill's files by their paths in the skill. */
const char *setup_shown(struct arena *arena, const struct subject *subject, struct slice command);
/* libfaketime, without which no variation can move the clock; or NULL. */
const char *setup_clock_library(void);
/* Whether a first run leaves this variable unset, although a script reads it. */
bool setup_holds_back(const struct subject *subject, const struct hint *hint);

struct setup setup_make(struct arena *arena, const struct subject *subject, const struct command_plan *command,
                        const struct variation *variation);
