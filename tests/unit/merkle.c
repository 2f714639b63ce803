/* The tree against RFC 9162's definitions (section 2.1), which are spelled out here as the RFC recurses. */
#include "lib/trust/merkle.h"

#include "tests/unit/support.h"

#include <sodium.h>

enum { LEAVES = 70 };

static uint64_t split(uint64_t count)
{
    uint64_t k = 1;
    while (k * 2 < count)
        k *= 2;
    return k;
}

/* Leaf `i` is the one byte `i`. */
static struct merkle_hash tree_hash(uint64_t start, uint64_t end)
{
    unsigned char input[1 + 2 * MERKLE_HASH_BYTES] = {0x00, (unsigned char)start};
    size_t len = end == start ? 0 : end == start + 1 ? 2 : sizeof input;
    struct merkle_hash hash;
    if (len == sizeof input) {
        uint64_t middle = start + split(end - start);
        input[0] = 0x01;
        memcpy(input + 1, tree_hash(start, middle).bytes, MERKLE_HASH_BYTES);
        memcpy(input + 1 + MERKLE_HASH_BYTES, tree_hash(middle, end).bytes, MERKLE_HASH_BYTES);
    }
    crypto_hash_sha256(hash.bytes, input, len);
    return hash;
}

static void path(struct arena *arena, uint64_t leaf, uint64_t start, uint64_t end, struct merkle_hashes *out)
{
    if (end - start == 1)
        return;
    uint64_t middle = start + split(end - start);
    path(arena, leaf, leaf < middle ? start : middle, leaf < middle ? middle : end, out);
    LIST_PUSH(arena, out, leaf < middle ? tree_hash(middle, end) : tree_hash(start, middle));
}

static struct merkle_hash subtree(unsigned level, uint64_t position, void *context)
{
    (void)context;
    return tree_hash(position << level, (position + 1) << level);
}

static struct merkle_hash leaf_at(uint64_t index)
{
    return merkle_leaf((struct slice){&(char){(char)index}, 1});
}

static void a_root_is_the_rfcs_whether_grown_or_loaded(void **state)
{
    (void)state;
    struct frontier grown = {0};
    for (uint64_t size = 0; size < LEAVES; size++) {
        struct frontier loaded = frontier_load(&(struct subtrees){subtree, NULL}, size);
        struct merkle_hash expected = tree_hash(0, size), a = frontier_root(&grown), b = frontier_root(&loaded);
        assert_true(merkle_equal(&a, &expected) && merkle_equal(&b, &expected));
        unsigned top = frontier_add(&grown, leaf_at(size));
        for (unsigned level = 0; level <= top; level++) {
            expected = subtree(level, size >> level, NULL);
            assert_true(merkle_equal(&grown.edge[level], &expected));
        }
    }
}

static void a_proof_is_the_rfcs_path_and_proves_nothing_else(void **state)
{
    struct fixture *f = *state;
    for (uint64_t size = 1; size < LEAVES / 2; size++) {
        struct merkle_hash root = tree_hash(0, size);
        for (uint64_t index = 0; index < size; index++) {
            struct merkle_hashes expected = {0},
                                 proof = merkle_prove(f->arena, &(struct subtrees){subtree, NULL}, index, size);
            path(f->arena, index, 0, size, &expected);
            assert_int_equal(proof.count, expected.count);
            for (size_t i = 0; i < proof.count; i++)
                assert_true(merkle_equal(&proof.items[i], &expected.items[i]));
            assert_true(merkle_includes(&root, size, index, leaf_at(index), &proof));
            assert_false(merkle_includes(&root, size, index, leaf_at(index + 1), &proof));
            assert_false(merkle_includes(&root, size, index + 1, leaf_at(index), &proof));
            assert_false(merkle_includes(&root, size * 2, index, leaf_at(index), &proof));
            LIST_PUSH(f->arena, &proof, root);
            assert_false(merkle_includes(&root, size, index, leaf_at(index), &proof));
        }
    }
}

SUITE(merkle, TEST(a_root_is_the_rfcs_whether_grown_or_loaded), TEST(a_proof_is_the_rfcs_path_and_proves_nothing_else));
