/* Ed25519 keys, stored as the PEM files that OpenSSL and cosign read (RFC 8410). */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

enum { KEY_PUBLIC_BYTES = 32 };

struct public_key {
    unsigned char bytes[KEY_PUBLIC_BYTES];
};

/* Lives in guarded memory, which closing wipes. */
struct secret_key;

MUST_CHECK bool key_generate(struct secret_key **out, struct error *err);
MUST_CHECK bool key_open(const char *path, struct secret_key **out, struct error *err);
void key_close(struct secret_key *key);
DEFINE_CLEANUP(key_cleanup, struct secret_key *, key_close)
#define AUTO_KEY CLEANUP(key_cleanup) struct secret_key

/* Mode 0600. */
MUST_CHECK bool key_save(const struct secret_key *key, const char *path, struct error *err);

struct public_key key_public(const struct secret_key *key);
bool key_equal(const struct public_key *a, const struct public_key *b);
/* The OpenSSH fingerprint, which is the key id that DSSE verifiers work out for themselves. */
const char *key_id(struct arena *arena, const struct public_key *key);
const char *key_to_pem(struct arena *arena, const struct public_key *key);
/* The raw 32 bytes in base64. `text` may be NULL, which fails. */
const char *key_to_text(struct arena *arena, const struct public_key *key);
MUST_CHECK bool key_from_text(const char *text, struct public_key *out);

struct slice key_sign(struct arena *arena, const struct secret_key *key, struct slice message);
MUST_CHECK bool key_verify(const struct public_key *key, struct slice message, struct slice signature);
