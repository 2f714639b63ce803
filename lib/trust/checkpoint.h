/* A log's signed head: a C2SP checkpoint, with the registry's signature and its timestamped cosignature. */
#pragma once

#include "lib/trust/keylist.h"
#include "lib/trust/merkle.h"

struct checkpoint {
    uint64_t size;
    struct merkle_hash root;
    uint64_t time; /* Unix seconds */
};

const char *checkpoint_sign(struct arena *arena, const char *origin, const struct checkpoint *checkpoint,
                            const struct secret_key *key);
/* Passes only with both signatures by one listed registry key that is not revoked. */
MUST_CHECK bool checkpoint_verify(struct slice text, const struct keylist *keys, struct checkpoint *out,
                                  struct error *err);
