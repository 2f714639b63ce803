/* Replies that stay right until the log grows. Every request reads the log's position first, so nothing is served from
 * here after it was revoked, even by another process. Any thread may call. */
#pragma once

#include "server/mhd.h"

struct cache *cache_open(struct arena *arena);
void cache_close(struct cache *cache);

/* If it has the reply to `target`, queues that and sets the exchange's status and length. */
bool cache_send(struct cache *cache, struct MHD_Connection *connection, struct exchange *x, const char *target);
void cache_keep(struct cache *cache, const struct exchange *x, const char *target);
