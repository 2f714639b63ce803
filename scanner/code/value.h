/* What the analysis knows of a run-time value: as much of its text as is constant, and where its data came from.
 * Values are immutable and never NULL. */
#pragma once

#include "scanner/scan.h"

/* Stands in a text for a part that is not known. */
#define HOLE "\x01"

struct site {
    const struct text *text;
    struct span span;
};

/* How data got here, latest step first. */
struct trail {
    struct site site;
    const char *note;
    const struct trail *earlier;
    size_t length;
};

enum taint_kind {
    TAINT_SECRET,      /* the content of one of the user's credential stores */
    TAINT_SHARED_KEYS, /* a file of keys, among which a skill's own may be: the agent's, or a .env */
    TAINT_ENVIRONMENT, /* every variable */
    TAINT_KEY,         /* one variable that is named like a credential */
    TAINT_PRIVATE,     /* memory, conversations, the user's documents */
    TAINT_IDENTITY,    /* the machine's or user's name */
    TAINT_DOWNLOAD,    /* `what` is its URL */
    TAINT_REQUEST,     /* what a client sent to a listener */
    TAINT_INPUT,       /* arguments and standard input */
    TAINT_DECODED,
};

struct taint {
    enum taint_kind kind;
    bool narrowed; /* a field was picked out of it */
    bool embedded; /* constant text comes before it, so it is an argument and not the command */
    struct slice what;
    const struct trail *trail;
    const struct taint *next;
};

enum handle { HANDLE_NONE, HANDLE_FILE, HANDLE_ARCHIVE, HANDLE_CHANNEL, HANDLE_STREAM, HANDLE_RESOLVER };

struct value;
struct values LIST_OF(const struct value *);

struct value {
    struct slice text;
    struct slice api;      /* the dotted name of the library object that this is, if it is one */
    struct slice variable; /* the environment variable that `text`, or the host in it, starts with */
    struct slice key;      /* as a field or keyword argument */
    const struct taint *taints;
    const struct value *const *items; /* of a list or map */
    uint32_t count;
    bool is_settings;   /* from one of the skill's JSON files: it keeps its items through reading and parsing */
    enum handle handle; /* `text` is then its path or destination */
    struct closure *function;
    struct scope *scope; /* of a module, class or instance */
};

extern const struct value value_nothing_known;
#define value_unknown (&value_nothing_known)

struct value *value_copy(struct arena *arena, const struct value *value);
const struct value *value_text(struct arena *arena, struct slice text);
const struct value *value_list(struct arena *arena, struct values items);

/* Whether any, or all, of its text is known. */
bool value_has_text(const struct value *value);
bool value_is_constant(const struct value *value);
/* Its text with * for each hole. */
struct slice value_shown(struct arena *arena, struct slice text);

/* NULL when it has none under any of the space-separated `keys`. */
const struct value *value_field(const struct value *value, const char *keys);
/* Counting only the items without a key. */
const struct value *value_item(const struct value *value, size_t index);

const struct taint *value_find(const struct value *value, enum taint_kind kind);
/* `value` with one more taint, or with those of `other` too. */
const struct value *value_taint(struct arena *arena, const struct value *value, struct taint taint);
const struct value *value_absorb(struct arena *arena, const struct value *value, const struct value *other);
/* Something unknown that was computed from all of `value`, or from a part of it. */
const struct value *value_derive(struct arena *arena, const struct value *value);
const struct value *value_narrow(struct arena *arena, const struct value *value);
/* Whichever of the two says more, with the taints of both. */
const struct value *value_either(struct arena *arena, const struct value *a, const struct value *b);
const struct value *value_join(struct arena *arena, const struct value *a, const char *between, const struct value *b);

/* Adds a step to the trail of each taint. */
const struct value *value_pass(struct arena *arena, const struct value *value, struct site site, const char *verb,
                               struct slice name);
