/* All that a sandbox can reach, served by its supervisor: a fake internet that answers at any name, address and port
 * and records what it is sent, or else a relay to a few real hosts. */
#pragma once

#include "sandbox/jail.h"
#include "sandbox/net/reach.h"
#include "sandbox/net/relay.h"
#include "sandbox/net/responder.h"
#include "sandbox/trace.h"

struct internet_plan {
    bool is_real; /* connections that `relay` allows are carried, and all others closed */
    struct relay_rules relay;
    const struct responder *responder; /* otherwise this answers them; with none they are closed */
    unsigned mode;                     /* for the responder */
    bool is_limited;                   /* the responder too gets only the connections that `relay` allows */
    struct strings open_ports; /* of the sandbox's own servers, which the host's loopback leads to; "*" is any */
};

struct internet;

/* What the sandbox should trust, in PEM. */
MUST_CHECK bool internet_certificates(struct arena *arena, const struct internet_plan *plan, struct slice *out,
                                      struct error *err);

/* It lives in the trace's arena, and borrows the jail's sockets. */
MUST_CHECK bool internet_open(const struct internet_plan *plan, struct jail *jail, struct trace *trace,
                              struct internet **out, struct error *err);
void internet_close(struct internet *internet);
DEFINE_CLEANUP(internet_cleanup, struct internet *, internet_close)

/* A stopped thread is about to reach `peer`: records that, and starts to listen on its port. */
void internet_expect(struct internet *internet, const union peer *peer);

/* A stopped thread is about to bind `peer`: gives up that port, if it was taken for an earlier connection. */
void internet_give_way(struct internet *internet, const union peer *peer);
/* That thread has just begun to listen. */
void internet_find_servers(struct internet *internet, pid_t thread);
/* Readable when internet_serve() has work. */
int internet_fd(const struct internet *internet);
/* Returns whether there was any. */
bool internet_serve(struct internet *internet);
/* Takes in what was sent before the sandbox ended. */
void internet_finish(struct internet *internet);
