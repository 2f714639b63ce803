/* What a worker signs: that it wants a job or, with `digest` and `report`, what came of it. It is a DSSE envelope,
 * which the API calls a voucher. */
#pragma once

#include "api/shape.h"
#include "registry/store/store.h"

struct job_statement {
    const char *origin, *job, *time;
    struct digest rules, digest, report;
    struct grant used;
};
extern const struct shape job_statement_shape;

const char *job_statement_sign(struct arena *arena, const struct job_statement *job_statement,
                               const struct secret_key *key);
/* Passes only for that job of this registry, with the signature of a worker's key that is not revoked. */
MUST_CHECK bool job_statement_verify(struct arena *arena, const char *text, const struct keylist *keys, const char *job,
                                     struct job_statement *out, const struct listed_key **worker, struct error *err);
