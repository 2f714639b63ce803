#include "runner/vault/cipher.h"

#include <sodium.h>

enum {
    NONCE = crypto_aead_xchacha20poly1305_ietf_NPUBBYTES,
    TAG = crypto_aead_xchacha20poly1305_ietf_ABYTES,
    NAMING_KEY = 1
};

static const unsigned char *raw(const char *bytes)
{
    return (const unsigned char *)bytes;
}

struct cipher_key *cipher_key_open(void)
{
    struct cipher_key *key = sodium_malloc(sizeof *key);
    if (!key)
        arena_out_of_memory();
    randombytes_buf(key->bytes, sizeof key->bytes);
    return key;
}

void cipher_key_close(struct cipher_key *key)
{
    sodium_free(key);
}

struct slice cipher_seal(struct arena *arena, const struct cipher_key *key, const char *label, struct slice plain)
{
    unsigned char *sealed = arena_bytes(arena, NONCE + plain.len + TAG);
    randombytes_buf(sealed, NONCE);
    crypto_aead_xchacha20poly1305_ietf_encrypt(sealed + NONCE, NULL, raw(plain.ptr), plain.len, raw(label),
                                               strlen(label), NULL, sealed, key->bytes);
    return (struct slice){(const char *)sealed, NONCE + plain.len + TAG};
}

bool cipher_open(struct arena *arena, const struct cipher_key *key, const char *label, struct slice sealed,
                 struct slice *out)
{
    if (sealed.len < NONCE + TAG)
        return false;
    unsigned char *plain = arena_bytes(arena, sealed.len);
    *out = (struct slice){(const char *)plain, sealed.len - NONCE - TAG};
    return crypto_aead_xchacha20poly1305_ietf_decrypt(plain, NULL, NULL, raw(sealed.ptr) + NONCE, sealed.len - NONCE,
                                                      raw(label), strlen(label), raw(sealed.ptr), key->bytes) == 0;
}

struct digest cipher_name(const struct cipher_key *key, struct slice bytes)
{
    unsigned char own[CIPHER_KEY_BYTES], hash[DIGEST_HEX_LEN / 2];
    struct digest name;
    crypto_kdf_derive_from_key(own, sizeof own, NAMING_KEY, "skillvet", key->bytes);
    crypto_generichash(hash, sizeof hash, raw(bytes.ptr), bytes.len, own, sizeof own);
    sodium_memzero(own, sizeof own);
    sodium_bin2hex(name.hex, sizeof name.hex, hash, sizeof hash);
    return name;
}
