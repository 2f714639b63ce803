/* A real run: the sandbox that vets skills, with what was approved in place of the decoys and the fake internet.
 * Mounts and the relay enforce. Tracing only explains what they denied. The calling process must have no other children
 * meanwhile. */
#pragma once

#include "lib/skill/bundle.h"
#include "lib/skill/capability.h"
#include "sandbox/net/relay.h"
#include "sandbox/template/template.h"

#define ENFORCE_WORKSPACE "/workspace"

struct enforce_plan {
    const struct bundle *bundle;
    const char *folder;        /* where that is installed, without links */
    const struct file *script; /* that the command starts, if it came through a shim; else NULL */
    const char *start;         /* the folder that the user starts it in, without links */
    const char *name;          /* OWNER/SLUG@VERSION, under which `why` finds its denials; may be NULL */
    bool is_trial; /* it gets a copy of the project, none of the user's other files, and the fake internet */
    struct capabilities approved;
    struct strings variables; /* NAME=VALUE, the last of a name winning; those that were not approved do not pass */
    struct strings hidden;    /* paths that no approval opens */
    struct strings command;
    const struct template *template;             /* may be NULL */
    const char *environment;                     /* a virtualenv or conda environment, without links; may be NULL */
    const struct relay_interceptor *interceptor; /* may be NULL */
    const struct files *workspace;               /* may be NULL */
    bool writes_workspace;
    uint64_t seconds, memory; /* 0 is no limit of time, and the usual one of memory */
    struct gauge cpu_ms, requests, bytes;

    /* A denial or a warning: one line that may hold the skill's own text. Any thread may call it. */
    void (*tell)(const char *line, void *context);
    /* Takes standard output and error; or NULL, and all three streams pass through. */
    void (*capture)(struct slice bytes, void *context);
    void *context;
};

struct enforce_result {
    int exit;
    const char *limit; /* that stopped it: time, memory, cpu, requests or bytes; or NULL */
    uint64_t memory;   /* that it was allowed */
    int workspace;     /* that folder as it was left, and as hostile; or -1. The caller closes it. */
};

/* If the run may leave a server in the background, this forks and returns in the child. The parent then only exits,
 * with the command's status, as soon as that is known. */
MUST_CHECK bool enforce_run(const struct enforce_plan *plan, struct enforce_result *out, struct error *err);
