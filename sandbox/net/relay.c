#include "sandbox/net/relay.h"

#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "sandbox/net/reach.h"
#include "sandbox/net/tls_peek.h"

#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

enum { CONNECT_SECONDS = 15, BUFFER_BYTES = 256 * 1024, MOST_CONNECTIONS = 200, LAST_WORDS_MS = 2000 };

DEFINE_CLEANUP(addresses_cleanup, struct addrinfo *, freeaddrinfo)

/* A thread may be waiting for a name long after its sandbox has gone, so whoever is last frees this. */
struct relay {
    struct arena *arena;
    struct relay_rules rules;
    int news[2];
    atomic_int holders, senders;
};

/* A socket, and how much was read from it that the other has yet to take. */
struct side {
    int fd;
    bool ended;
    size_t pending;
};

struct link {
    struct arena *arena;
    struct relay *relay;
    const char *host;
    unsigned port;
    struct side inner, outer;
    char *buffer; /* what goes out is looked at */
    size_t sent;
    int pipe[2]; /* what comes back stays in the kernel */
    bool is_inbound, has_spoken, is_tls, is_answered, is_sending;
    struct tls_records records;
};

bool relay_open(const struct relay_rules *rules, struct relay **out, struct error *err)
{
    struct arena *arena = arena_open();
    struct relay *relay = *out = ARENA_NEW(arena, struct relay);
    *relay = (struct relay){arena, *rules, {-1, -1}, 1, 0};
    relay->rules.reachable = (struct strings){0};
    LIST_EACH (host, &rules->reachable)
        LIST_PUSH(arena, &relay->rules.reachable, arena_string(arena, slice_of(*host)));
    return socketpair(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, relay->news) == 0 ||
           fail_errno(err, "starting the relay");
}

static void let_go(struct relay *relay)
{
    if (--relay->holders)
        return;
    fs_close(&relay->news[0]);
    fs_close(&relay->news[1]);
    arena_close(relay->arena);
}

void relay_close(struct relay *relay)
{
    for (int waited = 0; relay->senders && waited < LAST_WORDS_MS; waited++)
        clock_sleep(1);
    let_go(relay);
}

int relay_fd(const struct relay *relay)
{
    return relay->news[0];
}

bool relay_read_news(const struct relay *relay, struct relay_news *out)
{
    return recv(relay->news[0], out, sizeof *out, 0) == sizeof *out;
}

/* Yields false. */
static bool tell(const struct link *link, enum relay_news_kind kind, const char *host, const char *detail)
{
    struct relay_news news = {.kind = kind, .port = link->port};
    (void)snprintf(news.host, sizeof news.host, "%s", host);
    (void)snprintf(news.detail, sizeof news.detail, "%s", detail);
    send(link->relay->news[1], &news, sizeof news, MSG_NOSIGNAL);
    return false;
}

/* The address that was checked is the one that is connected to, so a second answer for the name changes nothing.
 * A failure sets `cause`, or else `refused` to the private address that the host leads to. */
static bool connect_host(struct link *link, const char *host, const char **refused, const char **cause)
{
    const struct relay_rules *rules = &link->relay->rules;
    CLEANUP(addresses_cleanup) struct addrinfo *addresses = NULL;
    int problem = getaddrinfo(arena_string(link->arena, slice_strip(slice_of(host), "[]")),
                              arena_printf(link->arena, "%u", link->port),
                              &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &addresses);
    if (problem) {
        *cause = gai_strerror(problem);
        return false;
    }
    for (const struct addrinfo *address = addresses; address; address = address->ai_next) {
        union peer peer = {0};
        memcpy(&peer, address->ai_addr, MIN(address->ai_addrlen, sizeof peer));
        const char *text = reach_address(link->arena, &peer);
        if (!text ||
            !(rules->trusts_names || reach_is_public(peer) || reach_allows(&rules->reachable, text, link->port))) {
            *refused = text;
            continue;
        }
        link->outer.fd = socket(address->ai_family, SOCK_STREAM | SOCK_CLOEXEC, 0);
        setsockopt(link->outer.fd, SOL_SOCKET, SO_SNDTIMEO, &(struct timeval){.tv_sec = CONNECT_SECONDS},
                   sizeof(struct timeval));
        if (connect(link->outer.fd, address->ai_addr, address->ai_addrlen) == 0)
            return true;
        *cause = strerrordesc_np(errno == EINPROGRESS ? ETIMEDOUT : errno);
        fs_close(&link->outer.fd);
    }
    return false;
}

static bool connect_out(struct link *link)
{
    const char *refused = NULL, *cause = NULL, *ignored;
    if (connect_host(link, link->host, &refused, &cause))
        return true;
    /* A client tries both of localhost's addresses. We have accepted its first try, so the second is up to us. */
    if (slice_among(slice_of(link->host), "127.0.0.1 [::1]") &&
        connect_host(link, link->host[0] == '[' ? "127.0.0.1" : "[::1]", &ignored, &ignored))
        return true;
    return cause || !refused ? tell(link, RELAY_UNREACHED, link->host, cause ? cause : "it has no address")
                             : tell(link, RELAY_REFUSED, refused,
                                    arena_printf(link->arena, "%s leads to that private address", link->host));
}

/* Many sites share an address, and it is the name in the handshake that chooses among them. */
static bool check_hello(struct link *link)
{
    struct slice name, start = {link->buffer, link->inner.pending};
    link->has_spoken = true;
    link->is_tls = tls_hello_length(start) > 0;
    while (start.len < tls_hello_length(start)) {
        poll(&(struct pollfd){link->inner.fd, POLLIN, 0}, 1, -1);
        ssize_t got = recv(link->inner.fd, link->buffer + start.len, BUFFER_BYTES - start.len, 0);
        if (got <= 0)
            return false;
        link->inner.pending = start.len += (size_t)got;
    }
    if (!link->is_tls || reach_is_address(link->host))
        return true;
    if (!tls_server_name(slice_range(start, 0, tls_hello_length(start)), &name))
        return tell(link, RELAY_UNREACHED, link->host, "the name in its TLS handshake could not be read");
    const char *asked = arena_lower(link->arena, slice_strip_end(name, ".")).ptr;
    return !name.len ||
           (strlen(asked) + 1 >= name.len && reach_allows(&link->relay->rules.reachable, asked, link->port)) ||
           tell(link, RELAY_REFUSED, asked, arena_printf(link->arena, "it was asked for through %s", link->host));
}

/* A request is what the client sends first, or after an answer, so each on a connection that is kept open counts. */
static bool account(struct link *link, struct side *from)
{
    const struct relay_rules *rules = &link->relay->rules;
    if (link->is_inbound)
        return gauge_spend(&rules->bytes, from->pending) || tell(link, RELAY_OUT_OF_BYTES, link->host, "");
    if (from == &link->inner && !link->has_spoken && !check_hello(link))
        return false;
    bool asks = from == &link->inner &&
                (!link->is_tls || tls_starts_request(&link->records, (struct slice){link->buffer, from->pending})) &&
                link->is_answered;
    link->is_answered = from == &link->outer || (link->is_answered && !asks);
    return (!asks || gauge_spend(&rules->requests, 1) || tell(link, RELAY_OUT_OF_REQUESTS, link->host, "")) &&
           (gauge_spend(&rules->bytes, from->pending) || tell(link, RELAY_OUT_OF_BYTES, link->host, ""));
}

static bool carry(struct link *link, struct side *from, const struct side *to)
{
    bool goes_out = from == &link->inner;
    if (from->ended)
        return true;
    if (!from->pending) {
        ssize_t got = goes_out ? recv(from->fd, link->buffer, BUFFER_BYTES, 0)
                               : splice(from->fd, NULL, link->pipe[1], NULL, BUFFER_BYTES, SPLICE_F_NONBLOCK);
        if (got <= 0)
            return got < 0 ? errno == EAGAIN : (from->ended = shutdown(to->fd, SHUT_WR) == 0);
        from->pending = (size_t)got;
        link->sent = goes_out ? 0 : link->sent;
        if (!account(link, from))
            return false;
    }
    ssize_t sent = goes_out ? send(to->fd, link->buffer + link->sent, from->pending, MSG_NOSIGNAL)
                            : splice(link->pipe[0], NULL, to->fd, NULL, from->pending, SPLICE_F_NONBLOCK);
    if (sent < 0)
        return errno == EAGAIN;
    from->pending -= (size_t)sent;
    link->sent += goes_out ? (size_t)sent : 0;
    return true;
}

/* A socket with nothing to wait for is left out, or its hang-up would be reported without end. */
static struct pollfd wait_for(const struct side *side, const struct side *other)
{
    short events = (short)((side->ended || side->pending ? 0 : POLLIN) | (other->pending ? POLLOUT : 0));
    return (struct pollfd){events ? side->fd : -1, events, 0};
}

static void stop_sending(struct link *link)
{
    link->relay->senders -= link->is_sending;
    link->is_sending = false;
}

static void end(struct link *link)
{
    struct relay *relay = link->relay;
    stop_sending(link);
    fs_close(&link->inner.fd);
    fs_close(&link->outer.fd);
    fs_close(&link->pipe[0]);
    fs_close(&link->pipe[1]);
    arena_close(link->arena);
    let_go(relay);
}

static bool count_bytes(const struct relay_passage *passage, size_t bytes)
{
    return gauge_spend(&passage->link->relay->rules.bytes, bytes) ||
           tell(passage->link, RELAY_OUT_OF_BYTES, passage->host, "");
}

static void complain(const struct relay_passage *passage, const char *cause)
{
    tell(passage->link, RELAY_UNREACHED, passage->host, cause);
}

/* Returns whether the interceptor has dealt with the connection. It takes one request, and only over TLS. */
static bool intercept(struct link *link)
{
    const struct relay_rules *rules = &link->relay->rules;
    char start[TLS_HEADER_BYTES];
    if (link->is_inbound || !rules->interceptor || !reach_allows(&rules->interceptor->hosts, link->host, link->port))
        return false;
    /* In some protocols the server speaks first. */
    poll((struct pollfd[]){{link->inner.fd, POLLIN, 0}, {link->outer.fd, POLLIN, 0}}, 2, -1);
    ssize_t got = recv(link->inner.fd, start, sizeof start, MSG_PEEK);
    if (got <= 0 || !tls_hello_length((struct slice){start, (size_t)got}))
        return false;
    stop_sending(link);
    if (gauge_spend(&rules->requests, 1))
        rules->interceptor->carry(&(struct relay_passage){link->inner.fd, link->outer.fd, link->host, link->port, link,
                                                          count_bytes, complain},
                                  rules->interceptor->context);
    else
        tell(link, RELAY_OUT_OF_REQUESTS, link->host, "");
    return true;
}

static void *serve(void *context)
{
    struct link *link = context;
    struct side *inner = &link->inner, *outer = &link->outer;
    bool is_open = system_pipe(link->pipe) && (link->is_inbound || connect_out(link)) &&
                   fcntl(outer->fd, F_SETFL, O_NONBLOCK) == 0;
    fcntl(link->pipe[0], F_SETPIPE_SZ, BUFFER_BYTES);
    setsockopt(inner->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    setsockopt(outer->fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    is_open = is_open && !intercept(link);
    while (is_open && carry(link, inner, outer) && carry(link, outer, inner) && !(inner->ended && outer->ended)) {
        if (inner->ended)
            stop_sending(link);
        poll((struct pollfd[]){wait_for(inner, outer), wait_for(outer, inner)}, 2, -1);
    }
    end(link);
    return NULL;
}

/* `outer` is -1 if it is still to be connected. */
static void start_link(struct relay *relay, int inner, int outer, const char *host, unsigned port)
{
    struct arena *arena = arena_open();
    struct link *link = ARENA_NEW(arena, struct link);
    pthread_t thread;
    *link = (struct link){arena,
                          relay,
                          arena_string(arena, slice_of(host)),
                          port,
                          {.fd = inner},
                          {.fd = outer},
                          arena_bytes(arena, BUFFER_BYTES),
                          .pipe = {-1, -1},
                          .is_inbound = outer >= 0,
                          .is_answered = true,
                          .is_sending = true};
    relay->senders++;
    if (relay->holders++ <= MOST_CONNECTIONS && pthread_create(&thread, NULL, serve, link) == 0) {
        pthread_detach(thread);
        return;
    }
    tell(link, RELAY_UNREACHED, host, "too many connections are open");
    end(link);
}

void relay_carry(struct relay *relay, int *inner, const char *host, unsigned port)
{
    start_link(relay, *inner, -1, host, port);
    *inner = -1;
}

void relay_join(struct relay *relay, int *inner, int *outer, unsigned port)
{
    start_link(relay, *inner, *outer, "localhost", port);
    *inner = *outer = -1;
}
