/* The HTTP server. Its own threads only admit requests, read bodies and send replies. Handlers run in two thread pools,
 * so that no reader waits behind a writer who waits for the database. */
#pragma once

#include "server/exchange.h"
#include "server/server.h"

struct daemon;

/* `*address` is the URL that it listens at. */
MUST_CHECK bool daemon_open(struct arena *arena, const struct server *server, const struct server_options *options,
                            struct daemon **out, const char **address, struct error *err);
/* Takes no new connection, and lets the requests that are under way finish. */
void daemon_close(struct daemon *daemon);
DEFINE_CLEANUP(daemon_cleanup, struct daemon *, daemon_close)

/* Call it every second or so. */
void daemon_sweep(struct daemon *daemon);
