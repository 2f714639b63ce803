/* The open connections, and by when each must have done its part. An idle timeout alone would let a peer hold one for
 * ever by sending a byte now and then. Any thread may call. */
#pragma once

#include "lib/base/arena.h"

#include <netinet/in.h>

struct peers;
struct peer;

/* What the server waits for. */
enum peer_state { PEER_HEADERS, PEER_IDLE, PEER_BODY, PEER_NOTHING, PEER_READING };

struct peers *peers_open(struct arena *arena, bool is_encrypted);
struct peer *peers_add(struct peers *peers, int socket, const struct sockaddr *address);
/* Before its socket is closed. */
void peers_remove(struct peers *peers, struct peer *peer);
/* Hangs up on those that are late, with a 408 where one can be sent. */
void peers_sweep(struct peers *peers);
/* How many are in the middle of a request. */
size_t peers_busy(struct peers *peers);

/* Counts a large body or reply until the peer is idle again. One user or address gets a quarter of the memory for them,
 * and all strangers half. */
bool peers_hold(struct peers *peers, struct peer *peer, const char *user, const char *address, size_t bytes);

const char *peer_address(const struct peer *peer);
/* It gets more time for more `bytes`. */
void peer_await(struct peer *peer, enum peer_state state, size_t bytes);
void peer_credit(struct peer *peer, size_t bytes);
