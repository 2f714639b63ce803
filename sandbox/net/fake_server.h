/* The process that answers a sandbox's TCP connections. It parses the skill's TLS, HTTP and mail, so it is confined: it
 * has the connections and a way to report what they sent, and nothing else. Its reports are as hostile as the skill. */
#pragma once

#include "lib/base/error.h"
#include "sandbox/net/responder.h"

struct fake_server {
    struct trace *trace;
    int process;     /* a pidfd, since the tracer may reap it */
    int connections; /* by which it is handed them */
    int reports;     /* readable when fake_server_read() has work; -1 once it has ended */
};

MUST_CHECK bool fake_server_start(struct fake_server *server, struct trace *trace, const struct responder *responder,
                                  unsigned mode, struct error *err);
/* It gets a copy of the non-blocking socket `fd`. */
void fake_server_hand_over(struct fake_server *server, int fd, const char *host, unsigned port);
/* Takes one report into the trace. If the process has died, the trace has reached a limit. */
void fake_server_read(struct fake_server *server);
/* Takes in what was sent and not yet reported. */
void fake_server_finish(struct fake_server *server);
void fake_server_stop(struct fake_server *server);
