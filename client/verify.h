/* Compares an installed skill with what was signed, and with what has been revoked since. */
#pragma once

#include "client/ledger.h"
#include "client/receipt.h"

struct verifier;

/* It trusts each pinned root, and that of `registry` if that has no pin yet. It reads each log when it first needs it.
 */
MUST_CHECK bool verifier_open(struct arena *arena, struct registry *registry, struct verifier **out, struct error *err);

/* Makes it keep the signed files that it reads, so that what runs is what was checked. */
void verifier_prepare_run(struct verifier *verifier);

struct verification {
    const char *problem; /* why it is not a good release, or NULL */
    bool signed_release;
    /* The rest is valid only for a signed release. */
    struct attestation attestation;
    struct receipt receipt;
    int64_t key_serial;     /* of the receipt's key list */
    const char *withdrawal; /* words to follow its name, or NULL */
    bool may_pass;          /* the problem is that the log could not be read just now */
    bool misnamed;          /* the folder is called after another skill */
    bool log_was_read;      /* else a revocation shows only if an earlier command saw it */
    struct strings changed, added, missing, empty_folders;
    struct files files;
};

/* Fails only when the folder cannot be read. */
MUST_CHECK bool verify_folder(struct verifier *verifier, struct arena *arena, const char *path,
                              struct verification *out, struct error *err);
bool verify_passed(const struct verification *verification);
/* Whether a signed file was changed or removed. */
bool verify_is_edited(const struct verification *verification);
