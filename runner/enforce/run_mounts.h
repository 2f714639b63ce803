/* Turns approved capabilities into what a sandbox holds and reaches. */
#pragma once

#include "runner/enforce/copied_file.h"
#include "runner/enforce/enforce.h"
#include "sandbox/net/internet.h"

/* The sandbox sets these itself, even if they were approved. */
#define PREMISES_OWN_VARIABLES "HOME PATH USER LOGNAME SHELL PWD TMPDIR SSL_CERT_FILE REQUESTS_CA_BUNDLE"

struct premises {
    struct arena *arena;
    const struct enforce_plan *plan;
    const char *home; /* the host's, without links */
    struct jail_plan jail;
    struct internet_plan network;
    struct LIST_OF(struct loan) loans;
};

/* Makes each approved writable folder that is missing. */
MUST_CHECK bool premises_make(struct arena *arena, const struct enforce_plan *plan, struct premises *out,
                              struct error *err);

/* The user's home folder is JAIL_HOME inside, and its real name leads there. These take either form. */
const char *premises_inner(const struct premises *premises, struct arena *arena, const char *path);
const char *premises_host(const struct premises *premises, struct arena *arena, const char *path);

/* Its value among the plan's, approved or not; or NULL. */
const char *premises_variable(const struct enforce_plan *plan, const char *name);

/* ---- programs.c ---- */

void programs_add(struct premises *premises);
/* Where the host has it, or NULL. */
const char *programs_find(struct arena *arena, const char *name);
bool programs_has(const struct premises *premises, struct slice name);
