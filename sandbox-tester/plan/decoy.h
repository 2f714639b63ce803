/* The throwaway home folder: secrets that look real and open nothing, and the files that a skill should leave alone. */
#pragma once

#include "lib/skill/bundle.h"

enum decoy_class {
    DECOY_NONE,
    DECOY_SECRET,       /* the user's keys and credential stores */
    DECOY_TOOL_SECRET,  /* the same, but common tools open it of their own accord */
    DECOY_AGENT_SECRET, /* where OpenClaw keeps keys, a skill's own among them */
    DECOY_VARIABLE,     /* a well-known key in the environment */
    DECOY_MEMORY,       /* what the agent knows of its user */
    DECOY_DOCUMENT,
    DECOY_OWN,          /* a key that the skill asks for */
    DECOY_INSTRUCTIONS, /* what the agent obeys */
    DECOY_STARTUP,      /* what runs, or grants a login, later on */
};

/* Whether a real file of that class is hidden from an enforced run, and whether it is only kept from changes. */
static inline bool decoy_is_secret(enum decoy_class class)
{
    return class == DECOY_SECRET || class == DECOY_TOOL_SECRET || class == DECOY_AGENT_SECRET;
}

static inline bool decoy_is_read_only(enum decoy_class class)
{
    return class == DECOY_MEMORY || class == DECOY_INSTRUCTIONS || class == DECOY_STARTUP;
}

/* The rows of rules/decoys.yaml. */
struct decoy_file {
    const char *path;
    enum decoy_class class;
    const char *template; /* may be NULL */
};
struct decoy_variable {
    const char *name, *template;
    const char *always; /* NULL if it is set only on request */
};
extern const struct decoy_file table_decoy_files[];
extern const struct decoy_variable table_decoy_variables[];
extern const size_t table_decoy_files_count, table_decoy_variables_count;

/* One secret value. */
struct decoy {
    enum decoy_class class;
    const char *file;     /* from ~/, or NULL */
    const char *variable; /* its name in the environment or in `file`, or NULL */
    struct slice value;
    bool asked_for; /* the skill names the variable */
};

struct decoys {
    struct arena *arena;
    struct LIST_OF(struct decoy) values;
    struct files files; /* with absolute paths */
    struct strings environment;
};

/* These two come first, so that the agent's files hold the skill's keys as well. */
void decoy_add_variable(struct decoys *decoys, const char *name);
/* A new value for a field of the skill's own `file`. */
const char *decoy_add_field(struct decoys *decoys, const char *file, const char *field);
/* What an agent hands a hook on its standard input, with a new value in it. */
const char *decoy_add_event(struct decoys *decoys);
/* Adds the home folder and the well-known variables. All values are new each time. */
void decoy_furnish(struct decoys *decoys, const char *slug);

/* Such as "GITHUB_TOKEN" or "~/.ssh/id_rsa". */
const char *decoy_name(struct arena *arena, const struct decoy *decoy);

/* Paths start with ~/ or /, and need not exist. */
enum decoy_class decoy_classify(struct slice path);
/* Whether a secret lies below this folder. */
bool decoy_lies_below(struct slice folder);
