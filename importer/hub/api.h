/* Requests to a ClawHub server, with its rate limits obeyed and its passing failures retried. */
#pragma once

#include "lib/base/json.h"
#include "lib/base/map.h"
#include "lib/net/http.h"

struct hub_api {
    const char *base;  /* with no final slash */
    const char *token; /* may be NULL */
    struct http_client *client;
    int64_t quiet_until;
    unsigned given_up; /* requests in a row that no retry helped */
    struct arena *arena;
    struct map archives; /* by URL, where each that was fetched from elsewhere is in `archive_file` */
    int archive_file;    /* -1 until there is one */
};

/* The reply to a GET of `path`, below /api/v1. Any status but 200 and 409 is an error with the server's words. */
MUST_CHECK bool hub_get(struct hub_api *api, struct arena *arena, const char *path, size_t limit,
                        struct http_reply *out, struct error *err);
/* The caller owns `*out`. */
MUST_CHECK bool hub_get_json(struct hub_api *api, const char *path, json_t **out, struct error *err);
/* From wherever the server points, and so without the token. Many skills share a repository, and GitHub allows 60
 * downloads an hour, so each URL is fetched once. */
MUST_CHECK bool hub_get_elsewhere(struct hub_api *api, struct arena *arena, const char *url, struct slice *out,
                                  struct error *err);
