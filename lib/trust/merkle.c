#include "lib/trust/merkle.h"

#include "lib/base/base64.h"

#include <sodium.h>

static struct merkle_hash hash_of(struct slice prefix, const void *bytes, size_t len)
{
    struct merkle_hash hash;
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, (const unsigned char *)prefix.ptr, prefix.len);
    crypto_hash_sha256_update(&state, bytes, len);
    crypto_hash_sha256_final(&state, hash.bytes);
    return hash;
}

struct merkle_hash merkle_leaf(struct slice entry)
{
    return hash_of(SLICE("\0"), entry.ptr, entry.len);
}

static struct merkle_hash join(struct merkle_hash left, struct merkle_hash right)
{
    struct merkle_hash both[] = {left, right};
    return hash_of(SLICE("\1"), both, sizeof both);
}

bool merkle_equal(const struct merkle_hash *a, const struct merkle_hash *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

const char *merkle_format(struct arena *arena, const struct merkle_hash *hash)
{
    return base64_encode(arena, (struct slice){(const char *)hash->bytes, sizeof hash->bytes});
}

bool merkle_parse(struct slice text, struct merkle_hash *out)
{
    return base64_decode_exactly(text, out->bytes, sizeof out->bytes);
}

unsigned frontier_add(struct frontier *frontier, struct merkle_hash leaf)
{
    unsigned level = 0;
    for (; frontier->size >> level & 1 && level + 1 < MERKLE_LEVELS; level++) {
        struct merkle_hash parent = join(frontier->edge[level], leaf);
        frontier->edge[level] = leaf;
        leaf = parent;
    }
    frontier->edge[level] = leaf;
    frontier->size++;
    return level;
}

struct merkle_hash frontier_root(const struct frontier *frontier)
{
    struct merkle_hash root = hash_of(SLICE(""), "", 0);
    bool is_first = true;
    for (unsigned level = 0; level < MERKLE_LEVELS; level++) {
        if (!(frontier->size >> level & 1))
            continue;
        root = is_first ? frontier->edge[level] : join(frontier->edge[level], root);
        is_first = false;
    }
    return root;
}

/* Of the leaves from `start` up to `end`, where `start` is a multiple of a power of two that is no less than that. */
static struct frontier load_range(const struct subtrees *tree, uint64_t start, uint64_t end)
{
    struct frontier frontier = {.size = end - start};
    for (unsigned level = 0; level < MERKLE_LEVELS; level++)
        if (frontier.size >> level & 1)
            frontier.edge[level] = tree->get(level, (end >> level) - 1, tree->context);
    return frontier;
}

struct frontier frontier_load(const struct subtrees *tree, uint64_t size)
{
    return load_range(tree, 0, size);
}

struct merkle_hashes merkle_prove(struct arena *arena, const struct subtrees *tree, uint64_t index, uint64_t size)
{
    struct merkle_hashes proof = {0};
    for (unsigned level = 0; level < MERKLE_LEVELS; level++) {
        uint64_t start = ((index >> level) ^ 1) << level;
        if (start >= size)
            continue;
        struct frontier sibling = load_range(tree, start, MIN(start + (UINT64_C(1) << level), size));
        LIST_PUSH(arena, &proof, frontier_root(&sibling));
    }
    return proof;
}

bool merkle_includes(const struct merkle_hash *root, uint64_t size, uint64_t index, struct merkle_hash leaf,
                     const struct merkle_hashes *proof)
{
    size_t used = 0;
    for (unsigned level = 0; level < MERKLE_LEVELS; level++) {
        if (((index >> level) ^ 1) << level >= size)
            continue;
        if (used == proof->count)
            return false;
        leaf = index >> level & 1 ? join(proof->items[used], leaf) : join(leaf, proof->items[used]);
        used++;
    }
    return index < size && used == proof->count && merkle_equal(&leaf, root);
}
