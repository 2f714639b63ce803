/* The fake internet's certificate authority. Its key is made on first use, stays in this process's memory, and is
 * trusted only inside sandboxes. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/slice.h"

#include <openssl/types.h>

/* In PEM; it lasts as long as the process. */
MUST_CHECK bool authority_certificate(struct slice *out, struct error *err);

/* Sets up what all of its connections share, so that processes forked later need not. */
void authority_prepare(void);

/* The server's end of TLS on `fd`, with a certificate for the name that the client asks for, or else for `host`,
 * which must outlive it. NULL if OpenSSL fails. */
SSL *authority_accept(int fd, const char *host);
