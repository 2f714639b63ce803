/* Turns approved capabilities into what a sandbox holds and reaches. */
#pragma once

#include "runner/enforce/copied_file.h"
#include "runner/enforce/enforce.h"
#include "sandbox/net/internet.h"

/* The sandbox sets these itself, even if they were approved. */
#define RUN_MOUNTS_OWN_VARIABLES "HOME PATH USER LOGNAME SHELL PWD TMPDIR SSL_CERT_FILE REQUESTS_CA_BUNDLE"

struct run_mounts {
    struct arena *arena;
    const struct enforce_plan *plan;
    const char *home; /* the host's, without links */
    struct jail_plan jail;
    struct internet_plan network;
    struct LIST_OF(struct copied_file) copied_files;
};

/* Makes each approved writable folder that is missing. */
MUST_CHECK bool run_mounts_make(struct arena *arena, const struct enforce_plan *plan, struct run_mounts *out,
                                struct error *err);

/* The user's home folder is JAIL_HOME inside, and its real name leads there. These take either form. */
const char *run_mounts_inner(const struct run_mounts *run_mounts, struct arena *arena, const char *path);
const char *run_mounts_host(const struct run_mounts *run_mounts, struct arena *arena, const char *path);

/* Its value among the plan's, approved or not; or NULL. */
const char *run_mounts_variable(const struct enforce_plan *plan, const char *name);

/* ---- programs.c ---- */

void programs_add(struct run_mounts *run_mounts);
/* Where the host has it, or NULL. */
const char *programs_find(struct arena *arena, const char *name);
bool programs_has(const struct run_mounts *run_mounts, struct slice name);
