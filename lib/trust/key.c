#include "lib/trust/key.h"

#include "lib/base/base64.h"
#include "lib/base/buffer.h"
#include "lib/base/fs.h"
#include "lib/base/utf8.h"
#include "lib/trust/sealed.h"

#include <sodium.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* An Ed25519 key's encodings are each a fixed prefix and the 32 key bytes. */
#define PRIVATE_DER "\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20"
#define PUBLIC_DER "\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00"
#define PUBLIC_SSH "\0\0\0\x0bssh-ed25519\0\0\0\x20"
#define PUBLIC_BEGIN "-----BEGIN PUBLIC KEY-----"
#define PUBLIC_END "-----END PUBLIC KEY-----"
#define PRIVATE_BEGIN "-----BEGIN PRIVATE KEY-----"
#define PRIVATE_END "-----END PRIVATE KEY-----"

struct secret_key {
    unsigned char expanded[crypto_sign_SECRETKEYBYTES];
    unsigned char der[sizeof PRIVATE_DER - 1 + crypto_sign_SEEDBYTES];
    char base64[65];
    char pem[1024];
    char passphrase[1024];
    struct public_key public;
};

static bool allocate(struct secret_key **out, struct error *err)
{
    *out = sodium_init() < 0 ? NULL : sodium_malloc(sizeof **out);
    return *out || fail(err, ERROR_SYSTEM, "libsodium could not allocate guarded memory");
}

void key_close(struct secret_key *key)
{
    sodium_free(key);
}

/* Fills in the rest from `der`. */
static void derive(struct secret_key *key)
{
    crypto_sign_seed_keypair(key->public.bytes, key->expanded, key->der + sizeof PRIVATE_DER - 1);
    sodium_bin2base64(key->base64, sizeof key->base64, key->der, sizeof key->der, sodium_base64_VARIANT_ORIGINAL);
    (void)snprintf(key->pem, sizeof key->pem, PRIVATE_BEGIN "\n%s\n" PRIVATE_END "\n", key->base64);
}

bool key_generate(struct secret_key **out, struct error *err)
{
    if (!allocate(out, err))
        return false;
    randombytes_buf((*out)->der, sizeof(*out)->der);
    memcpy((*out)->der, PRIVATE_DER, sizeof PRIVATE_DER - 1);
    derive(*out);
    return true;
}

static bool unseal(struct secret_key *key, struct slice pem, const char *path, passphrase_source *ask,
                   struct error *err)
{
    if (!ask)
        return fail(err, ERROR_REFUSED, "%s is under a passphrase", path);
    bool asked = ask(path, false, key->passphrase, sizeof key->passphrase, err);
    bool opened = asked && sealed_open(pem, key->passphrase, key->der, sizeof key->der);
    sodium_memzero(key->passphrase, sizeof key->passphrase);
    return opened || (asked && fail(err, ERROR_REFUSED, "the passphrase does not open %s", path));
}

static bool check_private(int fd, const char *path, struct error *err)
{
    struct stat status;
    return (fstat(fd, &status) == 0 && !(status.st_mode & (S_IRWXG | S_IRWXO))) ||
           fail(err, ERROR_REFUSED, "others may read %s; run: chmod 600 %s", path, path);
}

bool key_open(const char *path, passphrase_source *ask, struct secret_key **out, struct error *err)
{
    AUTO_CLOSE int fd = -1;
    if (!fs_open(AT_FDCWD, path, O_RDONLY, &fd, err) || !allocate(out, err))
        return false;
    struct secret_key *key = *out;
    ssize_t got = read(fd, key->pem, sizeof key->pem);
    struct slice pem = slice_trim((struct slice){key->pem, got < 0 ? 0 : (size_t)got});
    size_t len = 0;
    slice_take_prefix(&pem, UTF8_BOM);
    bool is_sealed = slice_starts(pem, SEALED_BEGIN);
    if (is_sealed && !unseal(key, pem, path, ask, err))
        return false;
    bool is_read = is_sealed || (slice_take_prefix(&pem, PRIVATE_BEGIN) && slice_take_suffix(&pem, PRIVATE_END) &&
                                 sodium_base642bin(key->der, sizeof key->der, pem.ptr, pem.len, SET_SPACE, &len, NULL,
                                                   sodium_base64_VARIANT_ORIGINAL) == 0 &&
                                 len == sizeof key->der);
    if (!is_read || memcmp(key->der, PRIVATE_DER, sizeof PRIVATE_DER - 1) != 0)
        return fail(err, ERROR_INPUT, "%s is not an Ed25519 private key in PEM form", path);
    derive(key);
    return check_private(fd, path, err);
}

bool key_is_protected(const char *path)
{
    char start[sizeof SEALED_BEGIN] = "";
    AUTO_CLOSE int fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    /* A plain key's first line is shorter, so this stops within the fixed start of its encoding. */
    return fd >= 0 && read(fd, start, sizeof start - 1) > 0 && strcmp(start, SEALED_BEGIN) == 0;
}

bool key_check_file(const char *path, const struct public_key *public, struct error *err)
{
    AUTO_CLOSE int fd = -1;
    AUTO_KEY *key = NULL;
    if (key_is_protected(path))
        return fs_open(AT_FDCWD, path, O_RDONLY, &fd, err) && check_private(fd, path, err);
    return key_open(path, NULL, &key, err) &&
           (key_equal(&key->public, public) || fail(err, ERROR_UNTRUSTED, "%s is not the key that is listed", path));
}

bool key_save(struct secret_key *key, const char *path, passphrase_source *ask, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    *key->passphrase = '\0';
    if (ask && !ask(path, true, key->passphrase, sizeof key->passphrase, err))
        return false;
    const char *pem = *key->passphrase ? sealed_make(arena, key->der, sizeof key->der, key->passphrase) : key->pem;
    sodium_memzero(key->passphrase, sizeof key->passphrase);
    return pem ? fs_replace_file(path, slice_of(pem), 0600, err)
               : fail(err, ERROR_SYSTEM, "OpenSSL could not encrypt the key");
}

struct public_key key_public(const struct secret_key *key)
{
    return key->public;
}

bool key_equal(const struct public_key *a, const struct public_key *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

static struct slice encode(struct arena *arena, struct slice prefix, const struct public_key *key)
{
    struct buffer out = {.arena = arena};
    buffer_add(&out, prefix);
    buffer_add(&out, (struct slice){(const char *)key->bytes, sizeof key->bytes});
    return buffer_slice(&out);
}

const char *key_id(struct arena *arena, const struct public_key *key)
{
    struct slice encoded = encode(arena, SLICE(PUBLIC_SSH), key);
    unsigned char hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256(hash, (const unsigned char *)encoded.ptr, encoded.len);
    struct slice text = slice_of(base64_encode(arena, (struct slice){(const char *)hash, sizeof hash}));
    return arena_printf(arena, "SHA256:%.*s", SLICE_ARGS(slice_strip_end(text, "=")));
}

const char *key_to_pem(struct arena *arena, const struct public_key *key)
{
    return arena_printf(arena, PUBLIC_BEGIN "\n%s\n" PUBLIC_END "\n",
                        base64_encode(arena, encode(arena, SLICE(PUBLIC_DER), key)));
}

const char *key_to_text(struct arena *arena, const struct public_key *key)
{
    return base64_encode(arena, encode(arena, SLICE(""), key));
}

bool key_from_text(const char *text, struct public_key *out)
{
    return base64_decode_exactly(slice_of(text), out->bytes, sizeof out->bytes);
}

bool key_read_public(const char *path, struct public_key *out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct slice pem;
    unsigned char der[sizeof PUBLIC_DER - 1 + KEY_PUBLIC_BYTES];
    if (!fs_read_file(arena, AT_FDCWD, path, 4096, &pem, err))
        return false;
    slice_take_prefix(&pem, UTF8_BOM);
    pem = slice_trim(pem);
    if (!slice_take_prefix(&pem, PUBLIC_BEGIN) || !slice_take_suffix(&pem, PUBLIC_END) ||
        !base64_decode_exactly(slice_trim(pem), der, sizeof der) || memcmp(der, PUBLIC_DER, sizeof PUBLIC_DER - 1) != 0)
        return fail(err, ERROR_INPUT, "%s is not an Ed25519 public key in PEM form, as `skillvet key export` prints it",
                    path);
    memcpy(out->bytes, der + sizeof PUBLIC_DER - 1, sizeof out->bytes);
    return true;
}

struct slice key_sign(struct arena *arena, const struct secret_key *key, struct slice message)
{
    unsigned char *signature = arena_alloc(arena, crypto_sign_BYTES, 1);
    crypto_sign_detached(signature, NULL, (const unsigned char *)message.ptr, message.len, key->expanded);
    return (struct slice){(const char *)signature, crypto_sign_BYTES};
}

bool key_verify(const struct public_key *key, struct slice message, struct slice signature)
{
    return signature.len == crypto_sign_BYTES &&
           crypto_sign_verify_detached((const unsigned char *)signature.ptr, (const unsigned char *)message.ptr,
                                       message.len, key->bytes) == 0;
}
