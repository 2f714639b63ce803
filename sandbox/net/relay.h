/* Carries connections from a sandbox to the real hosts that it may reach. Names are resolved here, outside. Each
 * connection has a thread, so a slow host holds up nothing else. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"
#include "lib/process/gauge.h"

#include <stdatomic.h>

/* A TLS connection to a host, both of whose ends are open. */
struct relay_passage {
    int inner, outer;
    const char *host;
    unsigned port;
    struct link *link;
    /* False once the cap on bytes is reached. */
    bool (*count)(const struct relay_passage *passage, size_t bytes);
    /* Reports why the host could not be reached. */
    void (*complain)(const struct relay_passage *passage, const char *cause);
};

/* Carries the TLS connections to a few hosts in the relay's place. It must last as long as the process. */
struct relay_interceptor {
    struct strings hosts;
    void (*carry)(const struct relay_passage *passage, const void *context);
    const void *context;
};

struct relay_rules {
    struct strings reachable; /* as reach.h has it */
    bool trusts_names;        /* a listed name may lead to a private address */
    struct gauge requests, bytes;
    const struct relay_interceptor *interceptor; /* may be NULL */
};

enum relay_news_kind { RELAY_REFUSED, RELAY_UNREACHED, RELAY_OUT_OF_REQUESTS, RELAY_OUT_OF_BYTES };

struct relay_news {
    enum relay_news_kind kind;
    unsigned port;
    char host[256], detail[320];
};

struct relay;

MUST_CHECK bool relay_open(const struct relay_rules *rules, struct relay **out, struct error *err);
/* Waits a moment for what is still on its way out. */
void relay_close(struct relay *relay);

/* Takes over the non-blocking socket `*inner`, whose host the rules allow, and leaves -1 in its place. */
void relay_carry(struct relay *relay, int *inner, const char *host, unsigned port);
/* The same for a connection that came from the host, whose two sockets are connected already. */
void relay_join(struct relay *relay, int *inner, int *outer, unsigned port);
/* Readable when there is news. */
int relay_fd(const struct relay *relay);
bool relay_read_news(const struct relay *relay, struct relay_news *out);
