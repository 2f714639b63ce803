/* Splits the flat list of entries of an archive or a commit into skills. Each skill is delivered as soon as its last
 * entry has been read, so memory holds one skill and not the whole source. */
#pragma once

#include "importer/candidate.h"

enum tree_type { TREE_FILE, TREE_LINK, TREE_HARD_LINK, TREE_SPECIAL };

struct tree_entry {
    const char *path;
    enum tree_type type;
    const char *detail; /* a link's target, or what a special entry is */
};
struct tree_entries LIST_OF(struct tree_entry);

struct tree {
    struct tree_entries entries;
    /* Gives the bytes of file `index`, or ERROR_LIMIT for more than `limit`. Indexes only ever rise. */
    bool (*read)(void *context, size_t index, struct arena *arena, size_t limit, struct slice *out, struct error *err);
    void *context;
};

/* Fails on a path that leaves the tree, which can be blamed on no one skill, and on too many entries. */
MUST_CHECK bool tree_add(struct arena *arena, struct tree *tree, struct tree_entry entry, struct error *err);

/* A candidate's `source` is its folder within the tree. */
MUST_CHECK bool tree_deliver(const struct tree *tree, const struct import_options *options,
                             const struct candidate_sink *sink, struct error *err);
