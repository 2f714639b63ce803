#include "server/peers.h"

#include "lib/base/clock.h"
#include "lib/skill/limits.h"

#include "lib/skill/digest.h"
#include <netdb.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/queue.h>

#define TOO_SLOW "HTTP/1.1 408 Request Timeout\r\nConnection: close\r\nContent-Length: 0\r\n\r\n"

struct peer {
    LIST_ENTRY(peer) link;
    int socket;
    char address[INET6_ADDRSTRLEN];
    _Atomic int64_t deadline;
    _Atomic enum peer_state state;
    atomic_size_t held;
    struct digest holder;
    bool is_stranger;
};

struct peers {
    pthread_mutex_t lock;
    LIST_HEAD(, peer) all;
    bool is_encrypted;
};

struct peers *peers_open(struct arena *arena, bool is_encrypted)
{
    struct peers *peers = ARENA_NEW(arena, struct peers);
    *peers = (struct peers){PTHREAD_MUTEX_INITIALIZER, .is_encrypted = is_encrypted};
    return peers;
}

struct peer *peers_add(struct peers *peers, int socket, const struct sockaddr *address)
{
    struct peer *peer = calloc(1, sizeof *peer);
    if (!peer)
        arena_out_of_memory();
    peer->socket = socket;
    getnameinfo(address, address->sa_family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6),
                peer->address, sizeof peer->address, NULL, 0, NI_NUMERICHOST);
    peer_await(peer, PEER_HEADERS, 0);
    pthread_mutex_lock(&peers->lock);
    LIST_INSERT_HEAD(&peers->all, peer, link);
    pthread_mutex_unlock(&peers->lock);
    return peer;
}

void peers_remove(struct peers *peers, struct peer *peer)
{
    pthread_mutex_lock(&peers->lock);
    LIST_REMOVE(peer, link);
    pthread_mutex_unlock(&peers->lock);
    free(peer);
}

void peers_sweep(struct peers *peers)
{
    struct peer *peer;
    int64_t now = clock_milliseconds();
    pthread_mutex_lock(&peers->lock);
    LIST_FOREACH(peer, &peers->all, link)
    {
        if (peer->deadline > now)
            continue;
        if (!peers->is_encrypted && (peer->state == PEER_HEADERS || peer->state == PEER_BODY))
            send(peer->socket, TOO_SLOW, strlen(TOO_SLOW), MSG_DONTWAIT | MSG_NOSIGNAL);
        shutdown(peer->socket, SHUT_RDWR);
    }
    pthread_mutex_unlock(&peers->lock);
}

size_t peers_busy(struct peers *peers)
{
    struct peer *peer;
    size_t busy = 0;
    pthread_mutex_lock(&peers->lock);
    LIST_FOREACH(peer, &peers->all, link)
    busy += peer->state >= PEER_BODY;
    pthread_mutex_unlock(&peers->lock);
    return busy;
}

bool peers_hold(struct peers *peers, struct peer *peer, const char *user, const char *address, size_t bytes)
{
    struct peer *other;
    size_t all = bytes, theirs = bytes, strangers = *user ? 0 : bytes;
    if (bytes <= LIMIT_REQUEST_BYTES) /* those are bounded by the number of connections */
        return true;
    pthread_mutex_lock(&peers->lock);
    peer->holder = digest_of(slice_of(*user ? user : address));
    peer->is_stranger = !*user;
    LIST_FOREACH(other, &peers->all, link)
    {
        all += other->held;
        theirs += digest_equal(&other->holder, &peer->holder) ? other->held : 0;
        strangers += other->is_stranger && !*user ? other->held : 0;
    }
    bool fits =
        all <= LIMIT_BUFFERED_BYTES && theirs <= LIMIT_BUFFERED_BYTES / 4 && strangers <= LIMIT_BUFFERED_BYTES / 2;
    peer->held += fits ? bytes : 0;
    pthread_mutex_unlock(&peers->lock);
    return fits;
}

void peer_credit(struct peer *peer, size_t bytes)
{
    peer->deadline += (int64_t)(bytes * 1000 / LIMIT_SLOWEST_BYTES_A_SECOND);
}

const char *peer_address(const struct peer *peer)
{
    return peer->address;
}

void peer_await(struct peer *peer, enum peer_state state, size_t bytes)
{
    int64_t seconds = LIMIT_HEADER_SECONDS + (int64_t)(bytes / LIMIT_SLOWEST_BYTES_A_SECOND);
    peer->deadline = state == PEER_NOTHING ? INT64_MAX : clock_milliseconds() + seconds * 1000;
    peer->state = state;
    if (state == PEER_IDLE)
        peer->held = 0;
}
