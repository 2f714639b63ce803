/* A private key under a passphrase: encrypted PKCS #8 in PEM, through OpenSSL, which can also open it. */
#pragma once

#include "lib/base/arena.h"

#define SEALED_BEGIN "-----BEGIN ENCRYPTED PRIVATE KEY-----"

/* NULL if OpenSSL fails. */
const char *sealed_make(struct arena *arena, const unsigned char *der, size_t len, const char *passphrase);
/* Fails unless the passphrase is right and the key is exactly `len` bytes. */
MUST_CHECK bool sealed_open(struct slice pem, const char *passphrase, unsigned char *der, size_t len);
