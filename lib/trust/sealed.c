#include "lib/trust/sealed.h"

#include <openssl/pem.h>
#include <openssl/pkcs12.h>

/* OWASP's figure for PBKDF2 with HMAC-SHA-256. */
enum { ROUNDS = 600000, SALT_BYTES = 16 };

DEFINE_CLEANUP(bio_cleanup, BIO *, BIO_free)
DEFINE_CLEANUP(plain_cleanup, PKCS8_PRIV_KEY_INFO *, PKCS8_PRIV_KEY_INFO_free)
DEFINE_CLEANUP(sealed_cleanup, X509_SIG *, X509_SIG_free)

const char *sealed_make(struct arena *arena, const unsigned char *der, size_t len, const char *passphrase)
{
    CLEANUP(plain_cleanup) PKCS8_PRIV_KEY_INFO *plain = d2i_PKCS8_PRIV_KEY_INFO(NULL, &der, (long)len);
    CLEANUP(sealed_cleanup)
    X509_SIG *sealed = plain ? PKCS8_encrypt(-1, EVP_aes_256_cbc(), passphrase, (int)strlen(passphrase), NULL,
                                             SALT_BYTES, ROUNDS, plain)
                             : NULL;
    CLEANUP(bio_cleanup) BIO *pem = BIO_new(BIO_s_mem());
    char *text;
    if (!sealed || !pem || !PEM_write_bio_PKCS8(pem, sealed))
        return NULL;
    size_t text_len = (size_t)BIO_get_mem_data(pem, &text);
    return arena_string(arena, (struct slice){text, text_len});
}

bool sealed_open(struct slice pem, const char *passphrase, unsigned char *der, size_t len)
{
    CLEANUP(bio_cleanup) BIO *text = BIO_new_mem_buf(pem.ptr, (int)pem.len);
    CLEANUP(sealed_cleanup) X509_SIG *sealed = text ? PEM_read_bio_PKCS8(text, NULL, NULL, NULL) : NULL;
    CLEANUP(plain_cleanup)
    PKCS8_PRIV_KEY_INFO *plain = sealed ? PKCS8_decrypt(sealed, passphrase, (int)strlen(passphrase)) : NULL;
    return plain && i2d_PKCS8_PRIV_KEY_INFO(plain, NULL) == (int)len && i2d_PKCS8_PRIV_KEY_INFO(plain, &der) > 0;
}
