/* What `install` leaves in a skill's folder so that it can be verified with no registry at hand. */
#pragma once

#include "client/pins.h"
#include "lib/trust/attestation.h"

struct receipt {
    struct slice attestation, keylist, listing;
};

MUST_CHECK bool receipt_write(int folder, const struct receipt *receipt, struct error *err);
bool receipt_owns_path(const char *path);

/* Reads the receipt in `folder` and checks its chain: a trusted root, the key list, the attestation, the listing.
 * Any break in it is ERROR_UNTRUSTED. */
MUST_CHECK bool receipt_check(struct arena *arena, int folder, const struct roots *roots,
                              struct attestation *attestation, struct listing *listing, struct error *err);
