/* A request's way through libmicrohttpd's callbacks. */
#pragma once

#include "server/mhd.h"
#include "server/server.h"

#include <stdatomic.h>

/* The context of each callback. */
struct daemon_state {
    const struct server *server;
    const struct server_options *options;
    const char *address; /* its URL, for a request that names no host */
    struct peers *peers;
    struct cache *cache;
    struct thread_pool *readers, *writers;
    struct registry **db_connections; /* one for each of the daemon's threads */
    atomic_size_t db_connections_taken;
};

void callbacks_notice_peer(void *context, struct MHD_Connection *connection, void **peer,
                           enum MHD_ConnectionNotificationCode change);
void *callbacks_begin(void *context, const char *target, struct MHD_Connection *connection);
enum MHD_Result callbacks_continue(void *context, struct MHD_Connection *connection, const char *path,
                                   const char *method, const char *version, const char *data, size_t *size,
                                   void **state);
void callbacks_end(void *context, struct MHD_Connection *connection, void **state, enum MHD_RequestTerminationCode how);
