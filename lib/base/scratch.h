/* Temporary files and folders. Each is locked while its maker lives, so what a killed process left can be told from
 * what is in use, and removed. */
#pragma once

#include "lib/base/fs.h"

/* A private folder that is removed with all it holds when the variable leaves scope. */
struct scratch {
    const char *path;
    int lock; /* valid while there is a path */
};
void scratch_remove(struct scratch *scratch);
#define AUTO_SCRATCH CLEANUP(scratch_remove) struct scratch

/* The system's temporary folder. */
const char *scratch_usual_parent(void);
/* Also removes what was abandoned in `parent`. A NULL `parent` means the usual one. */
MUST_CHECK bool scratch_make(struct arena *arena, const char *parent, struct scratch *out, struct error *err);
/* Has the folder removed even if this process is killed: a process of its own does it once `*fd` is closed. */
MUST_CHECK bool scratch_watch(struct scratch scratch, int *fd, struct error *err);
/* A private file, which the caller renames or removes before closing `*fd`. A failure sets errno. */
MUST_CHECK bool scratch_make_file(struct arena *arena, const char *parent, const char **path, int *fd);
/* Removes this user's temporary files and folders in `parent` whose makers have died. */
void scratch_remove_abandoned(const char *parent);

/* Removes as much of a tree as it can, following no link. */
void scratch_remove_tree(const char *path);
/* Removes a folder so that nobody sees half of it. */
MUST_CHECK bool scratch_discard(const char *path, struct error *err);
