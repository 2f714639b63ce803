/* Which real hosts a sandbox may be connected to. A list holds HOST, *.SUFFIX or *, each with or without :PORT. */
#pragma once

#include "lib/base/list.h"

#include <netinet/in.h>

union peer {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
};

/* In text, with IPv6 in brackets. An IPv4 address inside IPv6 comes out as itself. NULL if it is not IP. */
const char *reach_address(struct arena *arena, union peer *peer);
bool reach_is_address(const char *host);
bool reach_is_public(union peer peer);

/* An address that is not public is allowed only by itself, and not by a star. */
bool reach_allows(const struct strings *list, const char *host, unsigned port);

/* HOST[:PORT] from a URL, or from just that. NULL if it has none. */
const char *reach_host_of(struct arena *arena, struct slice url);
