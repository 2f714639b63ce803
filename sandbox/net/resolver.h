/* The sandbox's name server. Every name gets an address of its own from the benchmarking range 198.18.0.0/15, so a
 * connection's address tells which name it was for. */
#pragma once

#include "sandbox/trace.h"

#include <netinet/in.h>

#define RESOLVER_ADDRESS "127.0.0.53"

struct resolver {
    struct trace *trace;
    struct strings names; /* by address */
    struct map addresses;
};

/* The reply to one hostile DNS packet, or nothing. The name goes into the trace. */
struct slice resolver_answer(struct arena *arena, struct resolver *resolver, struct slice query);

/* The name that was given `address`, or NULL. */
const char *resolver_name(const struct resolver *resolver, struct in_addr address);
