/* Turns approved capabilities into what a sandbox holds and reaches. */
#pragma once

#include "lib/skill/tool.h"
#include "runner/enforce/copied_file.h"
#include "runner/enforce/enforce.h"
#include "runner/enforce/guard.h"
#include "sandbox/net/internet.h"

/* The sandbox sets these itself, even if they were approved. */
#define RUN_MOUNTS_OWN_VARIABLES "HOME PATH USER LOGNAME SHELL PWD TMPDIR SSL_CERT_FILE REQUESTS_CA_BUNDLE"

/* The sandbox has its own, or else the host's read-only. */
#define RUN_MOUNTS_NOTHING_BELOW "/usr /bin /sbin /lib /lib64 /proc /sys /dev /etc/ssl /etc/alternatives /etc/localtime"
#define PACKAGES_LAUNCHERS "/opt/launchers"

struct run_mounts {
    struct arena *arena;
    const struct enforce_plan *plan;
    const char *home; /* the host's, without links */
    struct jail_plan jail;
    struct internet_plan network;
    struct LIST_OF(struct copied_file) copied_files;
    struct strings tools; /* the host's paths that its programs and packages need, to be shown read-only */
    struct LIST_OF(const struct large_program *) large_programs;
    /* For a run with the project. */
    const char *project; /* NULL if it was started in a folder that cannot be one */
    struct guard guard;
    struct shares viewed;
    struct strings refused_folders; /* named on the command line, but no project */
    struct strings outputs; /* named on the command line, and to be copied out of the run's own /tmp or home folder */
};

/* Makes each approved writable folder that is missing. */
MUST_CHECK bool run_mounts_make(struct arena *arena, const struct enforce_plan *plan, struct run_mounts *out,
                                struct error *err);

/* In a run without the project, the user's home folder is JAIL_HOME inside, and its real name leads there. This takes
 * either form. */

const char *run_mounts_host(const struct run_mounts *run_mounts, struct arena *arena, const char *path);

/* Whether the path lies in one of the space-separated `folders`. */
bool run_mounts_is_below(const char *path, const char *folders);
bool run_mounts_may_share(const struct run_mounts *run_mounts, const char *inner, const char *host);
/* Whether the path is a link or lies behind one, which it then tells the user. */
bool run_mounts_has_link(const struct run_mounts *run_mounts, const char *host);
/* Its value among the plan's, approved or not; or NULL. */
const char *run_mounts_variable(const struct enforce_plan *plan, const char *name);

/* ---- programs.c ---- */

void programs_add(struct run_mounts *run_mounts);
void programs_add_named(struct run_mounts *run_mounts, struct slice name);
/* Where the host has it, or NULL. */
const char *programs_find(struct arena *arena, const char *name);
bool programs_has(const struct run_mounts *run_mounts, struct slice name);
/* Whether one of its programs looks for that one, and can do without it. */
bool programs_is_extra(const struct run_mounts *run_mounts, struct slice name);
/* Whether the path is among the settings of one of its programs. A run has its own, whatever was approved. */
bool programs_is_profile(const struct run_mounts *run_mounts, const char *host);

/* ---- packages.c ---- */
void packages_add(struct run_mounts *run_mounts);

/* ---- project.c ---- */
/* Whether any of them is a path from ./ */
bool project_is_approved(const struct capabilities *approved);
/* Once the guard has the other approvals. */
void project_open(struct run_mounts *run_mounts);
bool project_may_be(const struct run_mounts *run_mounts, const char *folder);
/* Puts the view at that path of the host's. The guard says what shows in it. */
void project_show(struct run_mounts *run_mounts, const char *path);
bool project_shows(const struct run_mounts *run_mounts, const char *path);

/* ---- git.c ---- */
void git_add_repository(struct run_mounts *run_mounts, bool is_writable);
void git_add_settings(struct run_mounts *run_mounts);
