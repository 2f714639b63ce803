/* Compares an installed skill with what was signed, and with what has been revoked since. */
#pragma once

#include "client/receipt.h"
#include "client/verified_log.h"

struct verifier;

/* It trusts each pinned root, and that of `registry` if that has no pin yet. It reads each log when it first needs it.
 */
MUST_CHECK bool verifier_open(struct arena *arena, struct registry *registry, struct verifier **out, struct error *err);

void verifier_close(struct verifier *verifier);
DEFINE_CLEANUP(verifier_cleanup, struct verifier *, verifier_close)
#define AUTO_VERIFIER CLEANUP(verifier_cleanup) struct verifier

/* Makes it keep the signed files that it reads, so that what runs is what was checked. */
void verifier_prepare_run(struct verifier *verifier);

struct verification {
    const char *problem; /* why it is not a good release, or NULL */
    bool signed_release;
    /* The rest is valid only for a signed release, but for `withdrawal` and `is_revoked`. */
    struct attestation attestation;
    struct public_key root; /* of the registry that signed it */
    struct receipt receipt;
    int64_t key_serial;     /* of the receipt's key list */
    const char *withdrawal; /* words to follow its name, or NULL */
    bool is_revoked;        /* for good, and not only back in review */
    bool may_pass;          /* the problem is that the log could not be read just now */
    bool misnamed;          /* the folder is called after another skill */
    bool log_was_read;      /* else a revocation shows only if an earlier command saw it */
    struct strings changed, added, missing, empty_folders;
    struct strings bytecode;      /* those of `added` that are in a __pycache__ */
    struct strings desktop_files; /* which are not among `added` */
    struct files files;
};

/* The registry with that root, and its log as just read: the one that was named, or else where the root is pinned. NULL
 * if the root is not trusted, none is in reach, or its log does not check out. They last as long as the verifier. */
struct registry *verifier_source(struct verifier *verifier, const struct public_key *root,
                                 struct verified_log **verified_log);

/* Fails only when the folder cannot be read. */
MUST_CHECK bool verify_folder(struct verifier *verifier, struct arena *arena, const char *path,
                              struct verification *out, struct error *err);
/* Takes out of `added` the bytecode that Python would compile from the signed source. It starts a sandbox, if there is
 * any bytecode. */
void verify_excuse_bytecode(struct arena *arena, const char *path, struct verification *verification);
/* For a folder with no receipt: says so if it holds what another client fetched, and has since been withdrawn. */
void verify_explain_unsigned(struct verifier *verifier, struct arena *arena, const char *path,
                             struct verification *verification);
bool verify_passed(const struct verification *verification);
/* Whether a signed file was changed or removed. */
bool verify_is_edited(const struct verification *verification);
