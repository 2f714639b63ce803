#include "sandbox-tester/net/relay.h"

#include "lib/base/fs.h"

#include <errno.h>
#include <netdb.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { CONNECT_SECONDS = 15, BUFFER_BYTES = 64 * 1024, ROUNDS_A_TURN = 16 };

DEFINE_CLEANUP(addresses_cleanup, struct addrinfo *, freeaddrinfo)

/* A socket, and what was read from it that the other has yet to take. */
struct side {
    int fd;
    bool ended;
    struct slice pending;
    char buffer[BUFFER_BYTES];
};

struct relay {
    struct arena *arena;
    int epoll;
    struct side sides[2];
};

bool relay_reaches(const struct strings *reachable, const char *host, unsigned port)
{
    AUTO_ARENA *arena = arena_open();
    /* The sandbox finds this one name in its hosts file, without asking. */
    const char *alias = slice_among(slice_of(host), "127.0.0.1 [::1]") ? "localhost" : host;
    LIST_EACH (entry, reachable)
        if (strcmp(*entry, arena_printf(arena, "%s:%u", host, port)) == 0 ||
            strcmp(*entry, arena_printf(arena, "%s:%u", alias, port)) == 0)
            return true;
    return false;
}

static int connect_to(const char *host, unsigned port)
{
    AUTO_ARENA *arena = arena_open();
    CLEANUP(addresses_cleanup) struct addrinfo *addresses = NULL;
    if (getaddrinfo(arena_string(arena, slice_strip(slice_of(host), "[]")), arena_printf(arena, "%u", port),
                    &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses) != 0)
        return -1;
    for (const struct addrinfo *address = addresses; address; address = address->ai_next) {
        int fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
        setsockopt(fd, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){.tv_sec = CONNECT_SECONDS}, sizeof(struct timeval));
        if (connect(fd, address->ai_addr, address->ai_addrlen) == 0)
            return fd;
        fs_close(&fd);
    }
    return -1;
}

struct relay *relay_open(const struct strings *reachable, int inner, const char *host, unsigned port)
{
    int outer = relay_reaches(reachable, host, port) ? connect_to(host, port) : -1;
    if (outer < 0)
        return NULL;
    struct arena *arena = arena_open();
    struct relay *relay = ARENA_NEW(arena, struct relay);
    relay->arena = arena;
    relay->epoll = epoll_create1(EPOLL_CLOEXEC);
    relay->sides[0].fd = inner;
    relay->sides[1].fd = outer;
    if (relay_serve(relay))
        return relay;
    relay_close(relay);
    return NULL;
}

int relay_fd(const struct relay *relay)
{
    return relay->epoll;
}

static bool carry(struct side *from, const struct side *to)
{
    for (int i = 0; i < ROUNDS_A_TURN && !from->ended; i++) {
        if (!from->pending.len) {
            ssize_t got = recv(from->fd, from->buffer, sizeof from->buffer, MSG_DONTWAIT);
            if (got < 0)
                return errno == EAGAIN;
            from->pending = (struct slice){from->buffer, (size_t)got};
            from->ended = got == 0;
        }
        ssize_t sent = from->ended ? shutdown(to->fd, SHUT_WR)
                                   : send(to->fd, from->pending.ptr, from->pending.len, MSG_DONTWAIT | MSG_NOSIGNAL);
        if (sent < 0)
            return errno == EAGAIN;
        from->pending = slice_from(from->pending, (size_t)sent);
    }
    return true;
}

/* A socket with nothing to wait for is taken out, or its hang-up would be reported without end. */
static bool await(const struct relay *relay, const struct side *side, const struct side *other)
{
    struct epoll_event event = {.events = (side->ended || side->pending.len ? 0U : EPOLLIN) |
                                          (other->pending.len ? EPOLLOUT : 0U)};
    epoll_ctl(relay->epoll, EPOLL_CTL_DEL, side->fd, NULL);
    return !event.events || epoll_ctl(relay->epoll, EPOLL_CTL_ADD, side->fd, &event) == 0;
}

bool relay_serve(struct relay *relay)
{
    struct side *inner = &relay->sides[0], *outer = &relay->sides[1];
    return carry(inner, outer) && carry(outer, inner) && !(inner->ended && outer->ended) &&
           await(relay, inner, outer) && await(relay, outer, inner);
}

void relay_close(struct relay *relay)
{
    fs_close(&relay->epoll);
    fs_close(&relay->sides[1].fd);
    arena_close(relay->arena);
}
