/* Files that outlast sandboxes, encrypted. Each content is stored once, and each revision is one file that appears
 * whole after all that it names is durable. docs/formats.md has the layout. */
#pragma once

#include "lib/skill/file.h"
#include "runner/vault/snapshot.h"
#include "runner/vault/vault.h"

struct workspace {
    struct arena *arena;
    const char *name, *folder;
    struct cipher_key *key;
    bool has_old_format;
};
void workspace_close(struct workspace *workspace);
#define AUTO_WORKSPACE CLEANUP(workspace_close) struct workspace

struct revision {
    uint64_t number; /* 0 is the empty one that it starts as */
    const char *time, *by;
    struct snapshot files;
    struct digest listing; /* zeroed in a revision of format 1, which lists its files itself */
};

/* The first two need a vault that was opened to change. */
MUST_CHECK bool workspace_create(struct vault *vault, const char *name, struct error *err);
MUST_CHECK bool workspace_delete(struct vault *vault, const char *name, struct error *err);
MUST_CHECK bool workspace_open(struct vault *vault, const char *name, struct workspace *out, struct error *err);

/* Keeps workspace_prune() away until `*lock` is closed. Hold it from reading a base or storing a file to the commit. */
MUST_CHECK bool workspace_hold(const struct workspace *workspace, int *lock, struct error *err);

struct revision_numbers LIST_OF(uint64_t);
/* Those that have not been pruned, oldest first. */
MUST_CHECK bool workspace_revisions(const struct workspace *workspace, struct arena *arena,
                                    struct revision_numbers *out, struct error *err);

#define REVISION_LATEST UINT64_MAX
MUST_CHECK bool workspace_revision(const struct workspace *workspace, struct arena *arena, uint64_t number,
                                   struct revision *out, struct error *err);
MUST_CHECK bool workspace_read(const struct workspace *workspace, struct arena *arena, const struct snapshot_file *file,
                               struct slice *out, struct error *err);

#define WORKSPACE_DRAFT ".skillvet-sync" /* in a synced folder's top, while a file is being written */
/* Refuses that name too, and all of .git, through which a run could have the user's git start programs. */
MUST_CHECK bool workspace_check_path(const char *path, struct error *err);

/* Makes `bytes` durable, for a commit to name. */
MUST_CHECK bool workspace_store(const struct workspace *workspace, const char *path, struct slice bytes,
                                struct snapshot *into, struct error *err);
/* The same for each regular file below the hostile folder. Links, special files and unusable names are `left_out`. */
MUST_CHECK bool workspace_store_tree(const struct workspace *workspace, int folder, struct snapshot *out,
                                     struct strings *left_out, struct error *err);

#define WORKSPACE_LEFT_OUT "left out %s: a workspace keeps only plain files with usable names, and no .git"

struct commit {
    struct revision revision; /* the latest, which is no new one if nothing changed */
    struct strings changed;
    struct conflicts conflicts;
};
/* Merges what `ours` changed since `base` into the latest revision. */
MUST_CHECK bool workspace_commit(const struct workspace *workspace, const struct snapshot *base,
                                 const struct snapshot *ours, const char *by, struct commit *out, struct error *err);

/* ---- listing.c ---- */

/* A revision's files are stored as a tree of small objects, so that one changed file makes only a few new ones. */
MUST_CHECK bool listing_store(const struct workspace *workspace, const struct snapshot *files, struct digest *root,
                              struct error *err);
/* Adds its files to `*files` and the tree's own objects to `*own_parts`. */
MUST_CHECK bool listing_read(const struct workspace *workspace, struct arena *arena, const struct digest *root,
                             struct snapshot *files, struct snapshot *own_parts, struct error *err);

/* ---- prune.c ---- */

struct pruned {
    size_t revisions, bytes;
};
/* Deletes all but the last `keep` revisions and those that a synced folder is at, and what only they held. */
MUST_CHECK bool workspace_prune(const struct workspace *workspace, uint64_t keep, struct pruned *out,
                                struct error *err);

/* ---- sync.c ---- */

/* The revision that each synced folder is at. */
MUST_CHECK bool workspace_sync_bases(const struct workspace *workspace, struct revision_numbers *out,
                                     struct error *err);

/* Commits the folder's changes since it was last synced, and then gives it the workspace's, which are `received`. */
MUST_CHECK bool workspace_sync(const struct workspace *workspace, const char *folder, struct commit *out,
                               struct strings *received, struct strings *left_out, struct error *err);
