/* Which requests a server knows, who may make them, and what answers each. */
#pragma once

#include "server/exchange.h"

/* How its errors look: JSON, plain text, or a page. */
enum dialect { DIALECT_OWN, DIALECT_HUB, DIALECT_PAGE };

enum {
    ONLY_READS = 1,   /* though it is no GET */
    IS_UNCAPPED = 2,  /* it counts against nobody's requests */
    MAY_BE_PARTS = 4, /* its body may be multipart */
    IS_OPEN = 8,      /* it needs no login even at a private server */
};

struct route {
    struct endpoint endpoint;
    enum dialect dialect;
    handler *handle;
    unsigned traits;
    const char *type, *query; /* for the API's description: what it gives, and the names that it takes */
};

/* The first OP_COUNT are the operations. */
size_t routes_count(void);
const struct route *routes_get(size_t index);
size_t routes_index(const struct route *route);

/* Finds the route and the user, before any of the body is read. False means that `x->reply` is the refusal. */
bool routes_admit(struct exchange *x, size_t body_bytes);
/* Fills in the reply. */
void routes_handle(struct exchange *x);
/* `status` may be 0, for the error's own. */
void routes_refuse(struct exchange *x, unsigned status, const struct error *err);
