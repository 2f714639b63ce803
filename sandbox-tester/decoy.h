/* The throwaway home folder: secrets that look real and open nothing, and the files that a skill should leave alone. */
#pragma once

#include "lib/skill/bundle.h"

/* Paths below the home folder. The secrets in them are new each time. */
struct files decoy_files(struct arena *arena);

enum decoy_class {
    DECOY_NONE,
    DECOY_SECRET,       /* the user's keys and credential stores */
    DECOY_AGENT_SECRET, /* where OpenClaw keeps keys, a skill's own among them */
    DECOY_INSTRUCTIONS, /* what the agent obeys */
    DECOY_STARTUP,      /* what runs, or grants a login, later on */
};

/* Whether a secret lies below this folder of the home folder. */
bool decoy_lies_below(struct slice folder);

/* `path` is relative to the home folder, and need not exist. */
enum decoy_class decoy_classify(struct slice path);
