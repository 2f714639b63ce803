/* DSSE envelopes (Dead Simple Signing Envelope, v1). */
#pragma once

#include "lib/base/list.h"
#include "lib/trust/key.h"

struct envelope_signature {
    const char *key_id; /* a hint that nothing signs */
    struct slice bytes;
};
struct envelope_signatures LIST_OF(struct envelope_signature);

struct envelope {
    const char *type;
    struct slice payload;
    struct envelope_signatures signatures;
};

void envelope_sign(struct arena *arena, struct envelope *envelope, const struct secret_key *key);
struct slice envelope_format(struct arena *arena, const struct envelope *envelope);

/* Checks the form and the payload's `type`, not the signatures. */
MUST_CHECK bool envelope_parse(struct arena *arena, struct slice text, const char *type, struct envelope *out,
                               struct error *err);

/* The signature that `key` made, or NULL. */
const struct envelope_signature *envelope_signature_by(const struct envelope *envelope, const struct public_key *key);
