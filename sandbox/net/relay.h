/* Carries connections from a sandbox to the real hosts that it may reach. Names are resolved here, outside. Each
 * connection has a thread, so a slow host holds up nothing else. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"
#include "lib/process/gauge.h"

#include <stdatomic.h>

struct relay_rules {
    struct strings reachable; /* as reach.h has it */
    bool trusts_names;        /* a listed name may lead to a private address */
    struct gauge requests, bytes;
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
/* Readable when there is news. */
int relay_fd(const struct relay *relay);
bool relay_read_news(const struct relay *relay, struct relay_news *out);
