/* Compares an installed skill with what was signed. */
#pragma once

#include "client/receipt.h"

struct verification {
    const char *problem;            /* why it is not a signed release at all, or NULL */
    struct attestation attestation; /* valid when `signed_release` */
    bool signed_release;
    struct strings changed, added, missing;
};

/* Fails only when the folder cannot be read. */
MUST_CHECK bool verify_folder(struct arena *arena, const char *path, const struct roots *roots,
                              struct verification *out, struct error *err);
bool verify_passed(const struct verification *verification);
