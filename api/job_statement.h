/* What a worker signs: that it wants a job or, with `digest` and `report`, what came of it. A DSSE envelope. */
#pragma once

#include "api/shape.h"
#include "registry/store/store.h"

struct voucher {
    const char *origin, *job, *time;
    struct digest rules, digest, report;
    struct grant used;
};
extern const struct shape voucher_shape;

const char *voucher_sign(struct arena *arena, const struct voucher *voucher, const struct secret_key *key);
/* Passes only for that job of this registry, with the signature of a worker's key that is not revoked. */
MUST_CHECK bool voucher_verify(struct arena *arena, const char *text, const struct keylist *keys, const char *job,
                               struct voucher *out, const struct listed_key **worker, struct error *err);
