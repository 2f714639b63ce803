/* The HTTP client. It speaks only HTTP and HTTPS, checks certificates, and honours the usual proxy variables and
 * SSL_CERT_FILE. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"
#include "lib/base/list.h"

/* Loads libcurl. Call it before the others, apart from http_escape() and http_public_url(), and before confining the
 * process. */
MUST_CHECK bool http_prepare(struct error *err);

/* Writes the body of a successful GET to `fd`. A redirect never leads from HTTPS to HTTP. */
MUST_CHECK bool http_download(const char *url, int fd, size_t limit, struct error *err);

/* For many requests, over connections that stay open. */
struct http_client;
MUST_CHECK bool http_open(struct http_client **out, struct error *err);
void http_close(struct http_client *client);

struct http_request {
    const char *url;
    const char *token; /* a bearer token, which no redirect takes to another host, port or scheme; may be NULL */
    size_t limit;
    long seconds;
    struct slice body;      /* if there is one, it is a POST, and no redirect is followed */
    struct strings headers; /* "Name: value" */
};

struct http_reply {
    long status;
    struct slice body;
    int64_t wait_seconds; /* that the server wants before the next request */
};

/* Any status is a reply. ERROR_SYSTEM is a failure that may pass, such as a cut connection. */
MUST_CHECK bool http_send(struct http_client *client, struct arena *arena, const struct http_request *request,
                          struct http_reply *out, struct error *err);

/* For a path segment or a query's value. */
const char *http_escape(struct arena *arena, const char *text);
/* `url` without its user name, password and query, any of which may be a secret. For reports and messages. */
const char *http_public_url(struct arena *arena, const char *url);
/* Undoes percent-encoding. NULL if that gives a NUL. */
const char *http_unescape(struct arena *arena, struct slice text);
