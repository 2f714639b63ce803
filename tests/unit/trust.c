#include "lib/trust/attestation.h"
#include "lib/trust/checkpoint.h"
#include "lib/trust/entry.h"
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
        .list.serial = 1,
        .attestation = {.name = {"author", "weather", "1.0.0"},
                        .digest = digest,
                        .report = digest,
                        .rules = digest,
                        .source = "folder",
                        .reviewer = "reviewer",
                        .time = "now",
                        .loads_as = "weather",
                        .approvals = 1},
    };
    assert_ok(f, key_generate(&s.root, &f->err) && key_generate(&s.registry, &f->err) &&
                     key_generate(&s.reviewer, &f->err) && key_generate(&s.stranger, &f->err));
    struct public_key root = key_public(s.root);
    s.list.origin = s.attestation.origin = keylist_origin(f->arena, &root);
    LIST_PUSH(f->arena, &s.list.keys, {ROLE_REGISTRY, "registry", key_public(s.registry), .since = "now"});
    LIST_PUSH(f->arena, &s.list.keys, {ROLE_REVIEWER, "reviewer", key_public(s.reviewer), .since = "now"});
    return s;
}

static bool verifies(struct fixture *f, const struct signers *s, const struct secret_key *first,
                     const struct secret_key *second)
{
    struct attestation read;
    struct envelope envelope = attestation_draft(f->arena, &s->attestation);
    envelope_sign(f->arena, &envelope, first);
    envelope_sign(f->arena, &envelope, second);
    return attestation_verify(f->arena, envelope_format(f->arena, &envelope), &s->list, &read, &f->err);
}

static void an_attestation_needs_both_the_reviewer_and_the_registry(void **state)
{
    struct fixture *f = *state;
    CLEANUP(signers_close) struct signers s = signers_open(f);
    assert_ok(f, verifies(f, &s, s.reviewer, s.registry));
    assert_fails(f, verifies(f, &s, s.stranger, s.registry), "by its reviewer");
    assert_fails(f, verifies(f, &s, s.registry, s.registry), "its reviewer");
    assert_fails(f, verifies(f, &s, s.reviewer, s.reviewer), "the registry");
    s.attestation.reviewer = "another";
    assert_fails(f, verifies(f, &s, s.reviewer, s.registry), "its reviewer, another");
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
    assert_null(envelope_signature_by(&envelope, &key));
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

static void one_key_is_one_approval_however_often_it_signs(void **state)
{
    struct fixture *f = *state;
    CLEANUP(signers_close) struct signers s = signers_open(f);
    struct attestation read;
    s.attestation.approvals = 2;
    struct envelope envelope = attestation_draft(f->arena, &s.attestation);
    envelope_sign(f->arena, &envelope, s.reviewer);
    envelope_sign(f->arena, &envelope, s.reviewer);
    envelope_sign(f->arena, &envelope, s.registry);
    assert_fails(f, attestation_verify(f->arena, envelope_format(f->arena, &envelope), &s.list, &read, &f->err),
                 "a second reviewer");
    LIST_PUSH(f->arena, &s.list.keys, {ROLE_REVIEWER, "second", key_public(s.stranger), .since = "now"});
    envelope_sign(f->arena, &envelope, s.stranger);
    assert_ok(f, attestation_verify(f->arena, envelope_format(f->arena, &envelope), &s.list, &read, &f->err));
    assert_int_equal(read.reviewers.count, 2);
}

static void a_retired_key_still_counts_and_a_revoked_one_does_not(void **state)
{
    struct fixture *f = *state;
    CLEANUP(signers_close) struct signers s = signers_open(f);
    LIST_EACH (entry, &s.list.keys) {
        entry->status = KEY_REVOKED;
        entry->reason = "it was stolen";
        assert_fails(f, verifies(f, &s, s.reviewer, s.registry), "it was stolen");
        entry->status = KEY_RETIRED;
        assert_ok(f, verifies(f, &s, s.reviewer, s.registry));
    }
}

static void a_checkpoint_is_a_signed_note_of_which_every_byte_counts(void **state)
{
    struct fixture *f = *state;
    CLEANUP(signers_close) struct signers s = signers_open(f);
    struct checkpoint read, made = {12, merkle_leaf(SLICE("")), 1800000000};
    struct slice text = slice_of(checkpoint_sign(f->arena, s.list.origin, &made, s.registry));
    assert_true(
        slice_starts(text, arena_printf(f->arena, "%s\n12\nbjQLnP+zepicpUTmu3gKLHiQHT+zNzh2hRGjBhevoB0=\n\n— %s ",
                                        s.list.origin, s.list.origin)));
    assert_ok(f, checkpoint_verify(text, &s.list, &read, &f->err));
    assert_true(read.size == made.size && read.time == made.time && merkle_equal(&read.root, &made.root));
    for (size_t i = 0; i < text.len; i++) {
        char *damaged = memcpy(arena_bytes(f->arena, text.len + 1), text.ptr, text.len + 1);
        damaged[i] ^= 0x10;
        assert_false(checkpoint_verify(slice_of(damaged), &s.list, &read, &f->err));
    }
    assert_ok(f, checkpoint_verify(slice_of(arena_printf(f->arena, "%s— witness.test AAAAAAAA\n", text.ptr)), &s.list,
                                   &read, &f->err));
    assert_fails(f,
                 checkpoint_verify(slice_of(checkpoint_sign(f->arena, s.list.origin, &made, s.reviewer)), &s.list,
                                   &read, &f->err),
                 "not signed by the registry's key");
}

static void a_log_entry_of_an_unknown_type_is_not_passed_over(void **state)
{
    struct fixture *f = *state;
    struct log_entry read, entry = {.type = ENTRY_REVOKE,
                                    .time = "now",
                                    .actor = "a",
                                    .name = "a/b@1.0.0",
                                    .digest = digest_of(SLICE("")),
                                    .reason = "r"};
    assert_ok(f, entry_parse(f->arena, slice_of(entry_format(f->arena, &entry)), &read, &f->err));
    assert_string_equal(read.reason, "r");
    entry.type = "suspend";
    assert_fails(f, entry_parse(f->arena, slice_of(entry_format(f->arena, &entry)), &read, &f->err), "entry");
}

SUITE(trust, TEST(one_key_is_one_approval_however_often_it_signs),
      TEST(a_retired_key_still_counts_and_a_revoked_one_does_not),
      TEST(a_checkpoint_is_a_signed_note_of_which_every_byte_counts),
      TEST(a_log_entry_of_an_unknown_type_is_not_passed_over),
      TEST(an_attestation_needs_both_the_reviewer_and_the_registry), TEST(a_signature_covers_the_payload_and_its_type),
      TEST(a_key_list_counts_only_under_its_root));
