/* SHA-256, the one hash that names files, bundles, reports and keys. */
#pragma once

#include "lib/base/arena.h"

enum { DIGEST_HEX_LEN = 64 };

struct digest {
    char hex[DIGEST_HEX_LEN + 1]; /* lower case; empty in a zeroed digest, which names nothing */
};

struct digest digest_of(struct slice bytes);
/* Names nothing, and cannot be guessed: for tokens and tickets. */
struct digest digest_random(void);
bool digest_equal(const struct digest *a, const struct digest *b);

/* "sha256:HEX", or NULL for a zeroed digest. */
const char *digest_format(struct arena *arena, const struct digest *digest);
/* Takes that form or the bare hex. */
MUST_CHECK bool digest_parse(struct slice text, struct digest *out);
