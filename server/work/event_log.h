/* The log of a server or a worker: one JSON object a line, on standard error. It never holds a token, a ticket, a
 * request's URL or anything of a skill. Any thread may write. */
#pragma once

#include "lib/base/json.h"

/* Releases `fields`, which may be NULL. */
void event_log_note(const char *event, json_t *fields);
/* `job` may be NULL. */
void event_log_trouble(const char *event, const char *job, const struct error *err);

struct served {
    const char *method, *route, *user, *address; /* none needs escaping; `user` may be empty */
    unsigned status;
    size_t bytes;
    int64_t microseconds;
};
void event_log_request(const struct served *served);
