/* Whether a folder that OpenClaw is about to install is a published release, byte for byte. A refusal is an error. */
#pragma once

#include "client/ledger.h"

/* It reads a hostile folder, so call it before the registry is open. */
MUST_CHECK bool gate_digest(const char *folder, struct digest *out, struct error *err);
MUST_CHECK bool gate_check(struct arena *arena, struct registry *registry, const struct digest *digest,
                           struct attestation *out, struct error *err);
