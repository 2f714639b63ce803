/* What a report keeps of one command in one sandbox. */
#pragma once

#include "lib/base/list.h"

enum outcome {
    OUTCOME_RAN,
    OUTCOME_DIED, /* it failed, or only printed its usage, before it did anything */
    OUTCOME_TIMED_OUT,
    OUTCOME_STOPPED, /* at another limit */
};

#define RUN_PRINTED_USAGE "it only printed its usage"
#define RUN_NO_ENTRY_POINT "it is a module with no entry point"

/* Something that the fake internet was sent. */
struct request {
    const char *host;
    unsigned port;
    const char *method, *path; /* outside HTTP: TCP or UDP, and empty */
    size_t size;               /* bytes in all */
    const char *body;          /* its start */
};
struct requests LIST_OF(struct request);

struct run {
    const char *command;
    const char *script;        /* the file that it starts, or else the one that holds the command */
    struct strings conditions; /* what was changed for a further try */
    enum outcome outcome;
    const char *cause; /* why it died, or NULL */
    int exit;          /* 128 + N after signal N */
    const char *limit; /* the limit that stopped it, or NULL */
    const char *output;
    struct strings read, written, programs, connections;
    struct requests requests;
    struct strings tools; /* what an MCP server says to the model: its instructions, and each tool's descriptions */
    struct strings stand_ins, calls; /* the modules and programs that were stood in for, and what they were given */
};
struct runs LIST_OF(struct run);

const char *run_outcome_name(enum outcome outcome);
MUST_CHECK bool run_outcome_parse(struct slice name, enum outcome *out);

bool run_is_only_a_module(const struct run *run);
/* How it ended and under what conditions, in a few words. */
const char *run_summary(struct arena *arena, const struct run *run);
const char *request_format(struct arena *arena, const struct request *request);
