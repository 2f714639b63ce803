#include "lib/trust/attestation.h"
#include "lib/trust/envelope.h"
#include "tests/unit/support.h"

struct signers {
    struct secret_key *root, *registry, *reviewer, *stranger;
    struct keylist list;
    struct attestation attestation;
};

static void signers_close(struct signers *s)
{
    key_close(s->root);
    key_close(s->registry);
    key_close(s->reviewer);
    key_close(s->stranger);
}

static struct signers signers_open(struct fixture *f)
{
    struct digest digest = digest_of(SLICE("x"));
    struct signers s = {
        .list = {.origin = "registry.test", .serial = 1},
        .attestation = {"registry.test",
                        {"author", "weather", "1.0.0"},
                        digest,
                        digest,
                        digest,
                        {0},
                        "folder",
                        "reviewer",
                        "now",
                        false},
    };
    assert_ok(f, key_generate(&s.root, &f->err) && key_generate(&s.registry, &f->err) &&
                     key_generate(&s.reviewer, &f->err) && key_generate(&s.stranger, &f->err));
    LIST_PUSH(f->arena, &s.list.keys, {ROLE_REGISTRY, "registry", key_public(s.registry)});
    LIST_PUSH(f->arena, &s.list.keys, {ROLE_REVIEWER, "reviewer", key_public(s.reviewer)});
    return s;
}

static bool verifies(struct fixture *f, const struct signers *s, const struct secret_key *first,
                     const struct secret_key *second)
{
    struct attestation read;
    return attestation_verify(f->arena, attestation_sign(f->arena, &s->attestation, first, second), &s->list, &read,
                              &f->err);
}

static void an_attestation_needs_both_the_reviewer_and_the_registry(void **state)
{
    struct fixture *f = *state;
    CLEANUP(signers_close) struct signers s = signers_open(f);
    assert_ok(f, verifies(f, &s, s.reviewer, s.registry));
    assert_fails(f, verifies(f, &s, s.stranger, s.registry), "by its reviewer");
    assert_fails(f, verifies(f, &s, s.registry, s.registry), "by its reviewer");
    assert_fails(f, verifies(f, &s, s.reviewer, s.reviewer), "by the registry's key");
    s.attestation.reviewer = "another";
    assert_fails(f, verifies(f, &s, s.reviewer, s.registry), "by its reviewer, another");
    s.attestation.reviewer = "reviewer";
    s.attestation.origin = "other.test";
    assert_fails(f, verifies(f, &s, s.reviewer, s.registry), "is from other.test");
}

static void a_signature_covers_the_payload_and_its_type(void **state)
{
    struct fixture *f = *state;
    CLEANUP(signers_close) struct signers s = signers_open(f);
    struct public_key key = key_public(s.root);
    struct envelope envelope = {.type = "a/b", .payload = SLICE("hello")};
    envelope_sign(f->arena, &envelope, s.root);
    assert_true(key_verify(&key, SLICE("DSSEv1 3 a/b 5 hello"), envelope.signatures.items[0].bytes));
    envelope.type = "a/c";
    assert_false(envelope_signed_by(&envelope, &key));
}

static void a_key_list_counts_only_under_its_root(void **state)
{
    struct fixture *f = *state;
    CLEANUP(signers_close) struct signers s = signers_open(f);
    struct public_key root = key_public(s.root);
    struct keylist read = {0};
    assert_ok(f, keylist_verify(f->arena, keylist_sign(f->arena, &s.list, s.root), &root, &read, &f->err));
    assert_int_equal(read.keys.count, 2);
    assert_fails(f, keylist_verify(f->arena, keylist_sign(f->arena, &s.list, s.registry), &root, &read, &f->err),
                 "not signed by the root key");
}

SUITE(trust, TEST(an_attestation_needs_both_the_reviewer_and_the_registry),
      TEST(a_signature_covers_the_payload_and_its_type), TEST(a_key_list_counts_only_under_its_root));
