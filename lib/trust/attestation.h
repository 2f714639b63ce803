/* What a release's signatures vouch for: an in-toto Statement (v1) about a bundle's listing, in a DSSE envelope.
 * docs/formats.md has the fields. */
#pragma once

#include "lib/skill/capability.h"
#include "lib/skill/digest.h"
#include "lib/skill/name.h"
#include "lib/trust/keylist.h"

struct attestation {
    const char *origin;
    struct name name;
    struct digest digest, report, rules;
    struct capabilities capabilities;
    const char *source, *reviewer, *time;
    bool self_reviewed;
};

/* The reviewer signs and the registry countersigns. Store the result byte for byte. */
struct slice attestation_sign(struct arena *arena, const struct attestation *attestation,
                              const struct secret_key *reviewer, const struct secret_key *registry);

/* Passes only with a signature by a listed registry key, and one by a key listed for the reviewer that it names. */
MUST_CHECK bool attestation_verify(struct arena *arena, struct slice text, const struct keylist *keys,
                                   struct attestation *out, struct error *err);
