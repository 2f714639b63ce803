/* Keeps the files that a skill wrote beside its code when a new release takes its folder's place. The skill may be
 * writing all the while, so they are first linked into the new folder, and after the two are swapped whatever else has
 * appeared in the old one is moved over. Nothing of the old folder is deleted unless it is the release's own, or is in
 * the new one too. */
#pragma once

#include "lib/base/fs.h"
#include "lib/base/map.h"

struct local_files {
    struct arena *arena;
    bool drops_edits;         /* the old release's files go even if they were changed */
    struct map linked;        /* by path, what each was when it was linked */
    struct strings paths;     /* the same in order */
    struct strings set_aside; /* the new names of those that both folders came to have */
};

/* Before the swap. A file that has gone meanwhile is passed over. */
MUST_CHECK bool local_files_link(struct local_files *files, const char *old, const char *new, const char *path,
                                 struct error *err);
/* Before the swap: copies the old permissions to the paths that are in both folders. */
void local_files_copy_modes(const char *old, const char *new);
/* After it, which may be in a later process that has linked nothing. `old` is removed. */
MUST_CHECK bool local_files_move_rest(struct local_files *files, const char *old, const char *new, struct error *err);
