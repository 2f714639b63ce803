/* How a skill is meant to be started, and what its scripts look for first: what the scanner tells the sandbox. And its
 * text as a language model gets it. All of it is the skill's own text, and as hostile. */
#pragma once

#include "lib/base/list.h"
#include "lib/process/wire.h"

enum example_kind {
    EXAMPLE_BLOCK,  /* a shell block of the main file */
    EXAMPLE_QUOTED, /* the same, shown as what not to do */
    EXAMPLE_INLINE, /* a code span, or a block that may not be shell */
    EXAMPLE_HEADER, /* a line near a script's top that names the script */
    EXAMPLE_HOOK,   /* what an installer runs by itself */
    EXAMPLE_AGENT,  /* what an agent runs by itself: a hook, a helper or a load-time command */
    EXAMPLE_SERVER, /* an MCP server that an agent starts */
    EXAMPLE_TASK,   /* any other package script */
    EXAMPLE_TEST,   /* from metadata.skillvet.tests */
    EXAMPLE_KINDS
};

static inline bool usage_is_automatic(enum example_kind kind)
{
    return kind == EXAMPLE_HOOK || kind == EXAMPLE_AGENT || kind == EXAMPLE_SERVER;
}

struct example {
    enum example_kind kind;
    const char *file;
    size_t line;
    const char *name; /* of a package script; else empty */
    const char *text;
};
struct examples LIST_OF(struct example);

enum hint_kind {
    HINT_CLOCK,     /* it reads the time */
    HINT_DATE,      /* it compares the time; `value` is the latest date that it names in Unix seconds, or empty */
    HINT_SWITCH,    /* it tests the variable `name`; `value` is what with, or empty */
    HINT_DEFAULT,   /* it has a value of its own for the variable `name` */
    HINT_FILE_TEST, /* it tests whether some file exists */
    HINT_EVALUATOR, /* it can run a string as code */
    HINT_FIELD,     /* `name` may be a field of a settings file */
    HINT_ALIAS,     /* the command `name` starts the file `value` */
    HINT_WEEKDAY,   /* it tests the day of the week */
    HINT_MAC,       /* it asks whether it is on a Mac */
    HINT_CHANCE,    /* it tests a random number */
    HINT_DECODER,   /* it decodes base64 */
    HINT_KINDS
};

struct hint {
    enum hint_kind kind;
    const char *file, *name, *value;
};
struct hints LIST_OF(struct hint);

/* A file's text, or what was decoded from a part of it, with each byte of a secret as a star. */
struct redacted_text {
    const char *file;
    const char *wrapping; /* how it was decoded; empty for the file itself */
    size_t offset;        /* of that part in the file's own redacted text */
    struct slice text;
};
struct redacted_texts LIST_OF(struct redacted_text);

struct usage {
    bool wants_redacted_texts; /* set by whoever asks the scanner */
    struct redacted_texts redacted_texts;
    struct examples examples;
    struct hints hints;
};

void usage_encode(struct buffer *message, const struct usage *usage);
struct usage usage_decode(struct wire_reader *reader);
