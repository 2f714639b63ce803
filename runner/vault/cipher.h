/* XChaCha20-Poly1305, through libsodium. What is sealed under one label does not open under another. */
#pragma once

#include "lib/base/arena.h"
#include "lib/skill/digest.h"

enum { CIPHER_KEY_BYTES = 32 };

/* In guarded memory, which closing wipes. */
struct cipher_key {
    unsigned char bytes[CIPHER_KEY_BYTES];
};
/* A random one. */
struct cipher_key *cipher_key_open(void);
void cipher_key_close(struct cipher_key *key);
DEFINE_CLEANUP(cipher_key_cleanup, struct cipher_key *, cipher_key_close)
#define AUTO_CIPHER_KEY CLEANUP(cipher_key_cleanup) struct cipher_key

/* A random nonce, and then the ciphertext. */
struct slice cipher_seal(struct arena *arena, const struct cipher_key *key, const char *label, struct slice plain);
MUST_CHECK bool cipher_open(struct arena *arena, const struct cipher_key *key, const char *label, struct slice sealed,
                            struct slice *out);
/* A name for the bytes that tells nothing without the key. */
struct digest cipher_name(const struct cipher_key *key, struct slice bytes);
