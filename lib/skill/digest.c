#include "lib/skill/digest.h"

#define OPENSSL_API_COMPAT 10101
#include <openssl/sha.h>
#include <sodium.h>

/* OpenSSL uses the processor's SHA instructions, and libsodium does not. Its older calls need no start-up, which would
 * read files that a confined process cannot open. */
struct digest digest_of(struct slice bytes)
{
    unsigned char hash[SHA256_DIGEST_LENGTH];
    struct digest digest;
    SHA256_CTX state;
    if (!SHA256_Init(&state) || !SHA256_Update(&state, bytes.ptr, bytes.len) || !SHA256_Final(hash, &state))
        abort();
    sodium_bin2hex(digest.hex, sizeof digest.hex, hash, sizeof hash);
    return digest;
}

bool digest_equal(const struct digest *a, const struct digest *b)
{
    return a->hex[0] && strcmp(a->hex, b->hex) == 0;
}

const char *digest_format(struct arena *arena, const struct digest *digest)
{
    return digest->hex[0] ? arena_printf(arena, "sha256:%s", digest->hex) : NULL;
}

bool digest_parse(struct slice text, struct digest *out)
{
    slice_take_prefix(&text, "sha256:");
    if (text.len != DIGEST_HEX_LEN || !slice_only(text, SET_DIGITS "abcdef"))
        return false;
    memcpy(out->hex, text.ptr, text.len);
    out->hex[text.len] = '\0';
    return true;
}

struct digest digest_random(void)
{
    char bytes[SHA256_DIGEST_LENGTH];
    randombytes_buf(bytes, sizeof bytes);
    return digest_of((struct slice){bytes, sizeof bytes});
}
