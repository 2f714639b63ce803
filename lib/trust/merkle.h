/* The Merkle tree of RFC 9162, section 2.1. A tree is kept as its complete subtrees: the one at `level` and `position`
 * covers the 2^level leaves from position * 2^level on. */
#pragma once

#include "lib/base/list.h"

enum { MERKLE_HASH_BYTES = 32, MERKLE_LEVELS = 60 };

struct merkle_hash {
    unsigned char bytes[MERKLE_HASH_BYTES];
};
struct merkle_hashes LIST_OF(struct merkle_hash);

struct merkle_hash merkle_leaf(struct slice entry);
bool merkle_equal(const struct merkle_hash *a, const struct merkle_hash *b);
/* Base64. */
const char *merkle_format(struct arena *arena, const struct merkle_hash *hash);
MUST_CHECK bool merkle_parse(struct slice text, struct merkle_hash *out);

/* All that it takes to go on from a tree: for each bit of `size` that is set, the last subtree of that level. */
struct frontier {
    uint64_t size;
    struct merkle_hash edge[MERKLE_LEVELS];
};

/* Returns the highest level that the leaf completes. `edge` then holds the last subtree of each level up to it. */
unsigned frontier_add(struct frontier *frontier, struct merkle_hash leaf);
struct merkle_hash frontier_root(const struct frontier *frontier);

/* Where a tree's complete subtrees are kept. One that is missing may be anything: no proof with it will pass. */
struct subtrees {
    struct merkle_hash (*get)(unsigned level, uint64_t position, void *context);
    void *context;
};

struct frontier frontier_load(const struct subtrees *tree, uint64_t size);
/* The inclusion proof of the leaf `index` in the first `size`. */
struct merkle_hashes merkle_prove(struct arena *arena, const struct subtrees *tree, uint64_t index, uint64_t size);
MUST_CHECK bool merkle_includes(const struct merkle_hash *root, uint64_t size, uint64_t index, struct merkle_hash leaf,
                                const struct merkle_hashes *proof);
