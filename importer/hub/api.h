/* Requests to a ClawHub server, with its rate limits obeyed and its passing failures retried. */
#pragma once

#include "lib/base/json.h"
#include "lib/net/http.h"

struct hub_api {
    const char *base;  /* with no final slash */
    const char *token; /* may be NULL */
    struct http_client *client;
    int64_t quiet_until;
    unsigned given_up; /* requests in a row that no retry helped */
};

/* The reply to a GET of `path`, below /api/v1. Any status but 200 and 409 is an error with the server's words. */
MUST_CHECK bool hub_get(struct hub_api *api, struct arena *arena, const char *path, size_t limit,
                        struct http_reply *out, struct error *err);
/* The caller owns `*out`. */
MUST_CHECK bool hub_get_json(struct hub_api *api, const char *path, json_t **out, struct error *err);
/* From wherever the server points, and so without the token. */
MUST_CHECK bool hub_get_elsewhere(struct hub_api *api, struct arena *arena, const char *url, struct slice *out,
                                  struct error *err);
