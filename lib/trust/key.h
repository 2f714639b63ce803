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

/* Fills `into` with the passphrase of the key at `path`, or with the one that it `is_new`ly to have. */
typedef bool passphrase_source(const char *path, bool is_new, char *into, size_t size, struct error *err);

/* Refuses a file that others may read. `ask` may be NULL. */
MUST_CHECK bool key_open(const char *path, passphrase_source *ask, struct secret_key **out, struct error *err);
bool key_is_protected(const char *path);
/* Whether the file is private, and holds the secret half of `public` as far as that shows without a passphrase. */
MUST_CHECK bool key_check_file(const char *path, const struct public_key *public, struct error *err);
void key_close(struct secret_key *key);
DEFINE_CLEANUP(key_cleanup, struct secret_key *, key_close)
#define AUTO_KEY CLEANUP(key_cleanup) struct secret_key

/* Mode 0600. With `ask`, under the passphrase that it gives, unless that is empty. */
MUST_CHECK bool key_save(struct secret_key *key, const char *path, passphrase_source *ask, struct error *err);

struct public_key key_public(const struct secret_key *key);
bool key_equal(const struct public_key *a, const struct public_key *b);
/* The OpenSSH fingerprint, which is the key id that DSSE verifiers work out for themselves. */
const char *key_id(struct arena *arena, const struct public_key *key);
const char *key_to_pem(struct arena *arena, const struct public_key *key);
MUST_CHECK bool key_read_public(const char *path, struct public_key *out, struct error *err);
/* The raw 32 bytes in base64. `text` may be NULL, which fails. */
const char *key_to_text(struct arena *arena, const struct public_key *key);
MUST_CHECK bool key_from_text(const char *text, struct public_key *out);

struct slice key_sign(struct arena *arena, const struct secret_key *key, struct slice message);
MUST_CHECK bool key_verify(const struct public_key *key, struct slice message, struct slice signature);
