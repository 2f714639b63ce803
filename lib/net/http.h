/* The HTTP client. It speaks only HTTP and HTTPS, checks certificates, and honours the usual proxy variables. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"

/* Loads libcurl. Call it before the others, apart from http_public_url(), and before confining the process. */
MUST_CHECK bool http_prepare(struct error *err);

/* Writes the body of a successful GET to `fd`. A redirect never leads from HTTPS to HTTP. */
MUST_CHECK bool http_download(const char *url, int fd, size_t limit, struct error *err);

/* `url` without its user name, password and query, any of which may be a secret. For reports and messages. */
const char *http_public_url(struct arena *arena, const char *url);
/* Undoes percent-encoding. NULL if that gives a NUL. */
const char *http_unescape(struct arena *arena, struct slice text);
