/* One request and its reply, as a handler sees them. Everything of the request is the sender's own text. */
#pragma once

#include "api/operations.h"
#include "lib/process/launcher.h"
#include "registry/store/store.h"

#define TYPE_JSON "application/json"
#define TYPE_TEXT "text/plain; charset=utf-8"
#define TYPE_HTML "text/html; charset=utf-8"
#define SESSION_COOKIE "skillvet_session"

/* What all of a server's threads share. */
struct server {
    const struct registry *key_holder;
    const struct launcher *launcher;
    struct limiter *limiter;
    struct metrics *metrics;
    struct digest rules;
    uint64_t lease_seconds;
    bool asks_model; /* about every submission */
    int wake;        /* an eventfd, written when the jobs may have changed */
    bool is_private;
};

/* A connection to the registry's folder, for one thread. */
MUST_CHECK bool server_open_db_connection(const struct server *server, enum registry_rights rights,
                                          struct registry **out, struct error *err);

struct part {
    const char *name, *file_name; /* the second may be NULL */
    struct buffer bytes;
};

struct reply {
    unsigned status;
    const char *type;
    struct slice body;
    const char *save_as;           /* makes it a download; may be NULL */
    const char *allow;             /* for a 405 */
    const char *location, *cookie; /* may be NULL */
    unsigned wait_seconds;
    bool lasts; /* it stays right for this user until the log grows */
};

struct exchange {
    struct arena *arena;
    const struct server *server;
    struct registry *registry; /* sees what `user` may */
    const struct route *route; /* NULL if there is none */
    const char *method, *path, *address;
    const char *target;                 /* the path and the query, as they were sent */
    const char *base;                   /* the server's URL */
    const char *token;                  /* may be NULL */
    const char *session, *vouched_name; /* from a cookie and from a trusted proxy; may be NULL */
    bool is_cross_site;                 /* a browser says that another site's page sent it */
    bool is_signed_in;                  /* though perhaps with no account here */
    struct account user;
    uint64_t log_position;
    json_t *given; /* the query's values and the path's, as strings */
    struct slice body;
    struct LIST_OF(struct part) parts; /* of a multipart body */
    bool has_room;
    struct reply reply;
};

/* Returning false sends `err`, in the form that the route's clients expect. */
typedef bool handler(struct exchange *x, struct error *err);

/* NULL if it is absent or empty. */
const char *exchange_value(const struct exchange *x, const char *name);
/* `usual` if it is absent or no number, and never above `most`. */
uint64_t exchange_number(const struct exchange *x, const char *name, uint64_t usual, uint64_t most);

/* Parsed JSON can take a hundred times its text, so its values are counted first. */
MUST_CHECK bool exchange_check_json(struct slice text, struct error *err);
/* Before a bundle is read. Only a few large ones are in memory at a time. */
MUST_CHECK bool exchange_make_room(struct exchange *x, const struct digest *bundle, struct error *err);
void exchange_free_room(struct exchange *x);
MUST_CHECK bool exchange_fail_busy(struct error *err);

/* These return true. The second releases `json`. */
bool exchange_reply(struct exchange *x, unsigned status, const char *type, struct slice body);
bool exchange_reply_json(struct exchange *x, unsigned status, json_t *json);
void exchange_wake_jobs(const struct exchange *x);
