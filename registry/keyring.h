/* The registry's keys: PEM files in its keys/ folder, and the list of them that the root key signs.
 * Call these inside a transaction, which is also what keeps two processes from making the same key. */
#pragma once

#include "lib/trust/attestation.h"
#include "registry/store.h"

/* Makes the root key, the registry's key and the first key list. A key file that is there already is kept. */
MUST_CHECK bool keyring_create(struct registry *registry, struct error *err);

/* Fills in the origin, and signs as the attestation's reviewer, whose key is made and listed on first use. */
MUST_CHECK bool keyring_sign(struct registry *registry, struct arena *arena, struct attestation *attestation,
                             struct slice *envelope, struct error *err);
