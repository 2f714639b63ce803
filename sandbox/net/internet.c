#include "sandbox/net/internet.h"

#include "lib/base/fs.h"
#include "lib/skill/host.h"
#include "sandbox/net/fake_server.h"
#include "sandbox/net/loopback.h"
#include "sandbox/net/resolver.h"

#include <arpa/inet.h>
#include <errno.h>
#include <openssl/x509.h>
#include <signal.h>
#include <stdalign.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { DNS_PORT = 53, READY_A_TURN = 32, LAST_TURNS = 4096, DATAGRAM_BYTES = 65536 };

enum role { LISTENS, LEADS_IN, TAKES_DATAGRAMS, BRINGS_REPORTS, BRINGS_NEWS };

struct endpoint {
    enum role role;
    int fd;
    unsigned port;
};

struct internet {
    const struct internet_plan *plan;
    struct jail *jail;
    struct trace *trace;
    struct resolver resolver;
    struct relay *relay; /* NULL for the fake one */
    int epoll;
    unsigned ports[JAIL_PORTS];
    size_t port_count;
    struct endpoint news, reports, listeners[2 * JAIL_PORTS];
    struct fake_server server; /* it has no trace until the first connection starts it */
    struct ports own_ports;    /* that the sandbox's servers have listened on */
    struct connector connector;
    struct endpoint entrances[JAIL_PORTS]; /* to those, on the host */
    size_t entrance_count;
};

bool internet_certificates(struct arena *arena, const struct internet_plan *plan, struct slice *out, struct error *err)
{
    const char *named = getenv("SSL_CERT_FILE");
    *out = SLICE("");
    if (!plan->is_real)
        return !plan->responder || plan->responder->certificate(out, err);
    /* A machine without CA certificates trusts no server, but can still run what needs none. */
    if (!named && access(X509_get_default_cert_file(), F_OK) != 0)
        return true;
    return fs_read_file(arena, AT_FDCWD, named ? named : X509_get_default_cert_file(), 8 * MEGABYTE, out, err);
}

static void attend(struct internet *internet, struct endpoint *endpoint, int fd)
{
    epoll_ctl(internet->epoll, EPOLL_CTL_ADD, fd, &(struct epoll_event){EPOLLIN, {.ptr = endpoint}});
}

/* `port_count` if it has none. */
static size_t slot_of(const struct internet *internet, unsigned port)
{
    size_t slot = 0;
    while (slot < internet->port_count && internet->ports[slot] != port)
        slot++;
    return slot;
}

/* A port that the skill's own server has taken stays the skill's. */
static void listen_on(struct internet *internet, unsigned port)
{
    size_t slot = slot_of(internet, port);
    if (slot < internet->port_count || slot == JAIL_PORTS)
        return;
    internet->ports[internet->port_count++] = port;
    struct endpoint *stream = &internet->listeners[2 * slot], *datagrams = stream + 1;
    *stream = (struct endpoint){.role = LISTENS, .fd = internet->jail->streams[slot], .port = port};
    *datagrams = (struct endpoint){.role = TAKES_DATAGRAMS, .fd = internet->jail->datagrams[slot], .port = port};

    union peer v4 = {.v4 = {.sin_family = AF_INET, .sin_port = htons((uint16_t)port)}};
    union peer v6 = {.v6 = {.sin6_family = AF_INET6, .sin6_port = v4.v4.sin_port}};
    setsockopt(stream->fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int));
    bool has_v6 = setsockopt(stream->fd, IPPROTO_IPV6, IPV6_V6ONLY, &(int){0}, sizeof(int)) == 0;
    if (bind(stream->fd, has_v6 ? &v6.any : &v4.any, sizeof v6) == 0 && listen(stream->fd, SOMAXCONN) == 0)
        attend(internet, stream, stream->fd);
    if (bind(datagrams->fd, &v4.any, sizeof v4) == 0 &&
        setsockopt(datagrams->fd, IPPROTO_IP, IP_PKTINFO, &(int){1}, sizeof(int)) == 0)
        attend(internet, datagrams, datagrams->fd);
}

bool internet_open(const struct internet_plan *plan, struct jail *jail, struct trace *trace, struct internet **out,
                   struct error *err)
{
    struct internet *internet = *out = ARENA_NEW(trace->arena, struct internet);
    internet->plan = plan;
    internet->jail = jail;
    internet->trace = internet->resolver.trace = trace;
    internet->epoll = epoll_create1(EPOLL_CLOEXEC);
    if (internet->epoll < 0)
        return fail_errno(err, "waiting for connections");
    (void)signal(SIGPIPE, SIG_IGN); /* OpenSSL writes with write() */
    if ((plan->open_ports.count && !connector_open(jail->init, &internet->connector, err)) ||
        ((plan->is_real || plan->open_ports.count) && !relay_open(&plan->relay, &internet->relay, err)))
        return false;
    internet->news.role = BRINGS_NEWS;
    if (internet->relay)
        attend(internet, &internet->news, relay_fd(internet->relay));
    listen_on(internet, DNS_PORT);
    listen_on(internet, 80); /* before a skill can use up the sockets on other ports */
    listen_on(internet, 443);
    return true;
}

void internet_close(struct internet *internet)
{
    if (internet->server.trace)
        fake_server_stop(&internet->server);
    if (internet->relay)
        relay_close(internet->relay);
    for (size_t i = 0; i < internet->entrance_count; i++)
        fs_close(&internet->entrances[i].fd);
    connector_close(&internet->connector);
    fs_close(&internet->epoll);
}

/* The name that was looked up to get there, or else the address. NULL if it is not IP. */
static const char *host_of(struct arena *arena, const struct internet *internet, union peer peer)
{
    const char *address = reach_address(arena, &peer);
    const char *name = peer.any.sa_family == AF_INET ? resolver_name(&internet->resolver, peer.v4.sin_addr) : NULL;
    return name ? name : address;
}

void internet_expect(struct internet *internet, const union peer *peer)
{
    AUTO_ARENA *arena = arena_open();
    const char *host = host_of(arena, internet, *peer);
    unsigned port = ntohs(peer->v4.sin_port);
    /* glibc connects to port 0 only to sort the addresses it was given. */
    if (!host || !port || (port == DNS_PORT && strcmp(host, RESOLVER_ADDRESS) == 0))
        return;
    const struct internet_plan *plan = internet->plan;
    bool is_local = host_is_loopback(slice_of(host));
    if (is_local && ports_has(&internet->own_ports, port))
        return;
    /* The script may be waiting for a server of its own, so the port is left free unless it leads to the host's. */
    if (is_local && (plan->is_real || plan->is_limited)) {
        struct ports of_host = loopback_listeners(arena, getpid());
        if (plan->is_real && !ports_has(&of_host, port))
            return;
        if (!reach_allows(&plan->relay.reachable, host, port)) {
            trace_add(internet->trace, (struct event){.kind = EVENT_REFUSAL, .subject = host, .port = port});
            return;
        }
    }
    trace_add(internet->trace, (struct event){.kind = EVENT_CONNECT, .subject = host, .port = port, .succeeded = true});
    listen_on(internet, port);
}

void internet_give_way(struct internet *internet, const union peer *peer)
{
    enum { FIRST_UNPRIVILEGED_PORT = 1024 };
    unsigned port = ntohs(peer->v4.sin_port);
    size_t slot = slot_of(internet, port);
    bool is_ip = peer->any.sa_family == AF_INET || peer->any.sa_family == AF_INET6;
    if (!is_ip || port < FIRST_UNPRIVILEGED_PORT || slot == internet->port_count)
        return;
    fs_close(&internet->jail->streams[slot]);
    internet->ports[slot] = 0;
}

static bool is_open_port(const struct internet *internet, unsigned port)
{
    AUTO_ARENA *arena = arena_open();
    LIST_EACH (entry, &internet->plan->open_ports)
        if (strcmp(*entry, "*") == 0 || strcmp(*entry, arena_printf(arena, "%u", port)) == 0)
            return true;
    return false;
}

static void announce_server(struct internet *internet, unsigned port)
{
    struct event event = {.kind = EVENT_LISTEN, .subject = "localhost", .port = port};
    if (is_open_port(internet, port)) {
        int fd = internet->entrance_count < JAIL_PORTS ? loopback_listen(port) : -1;
        event.succeeded = fd >= 0;
        if (fd < 0) {
            event.detail = internet->entrance_count < JAIL_PORTS ? strerrordesc_np(errno) : "too many ports are open";
        } else {
            internet->entrances[internet->entrance_count] = (struct endpoint){LEADS_IN, fd, port};
            attend(internet, &internet->entrances[internet->entrance_count++], fd);
        }
    }
    trace_add(internet->trace, event);
}

void internet_find_servers(struct internet *internet, pid_t thread)
{
    AUTO_ARENA *arena = arena_open();
    struct ports ports = loopback_listeners(arena, thread);
    LIST_EACH (port, &ports) {
        if (slot_of(internet, *port) < internet->port_count || ports_has(&internet->own_ports, *port))
            continue;
        LIST_PUSH(internet->trace->arena, &internet->own_ports, *port);
        announce_server(internet, *port);
    }
}

static void lead_in(struct internet *internet, const struct endpoint *entrance)
{
    AUTO_CLOSE int outer = accept4(entrance->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    AUTO_CLOSE int inner = outer < 0 ? -1 : connector_connect(&internet->connector, entrance->port);
    if (inner >= 0)
        relay_join(internet->relay, &inner, &outer, entrance->port);
}

static void answer_connection(struct internet *internet, int fd, const char *host, unsigned port)
{
    struct error err;
    if (!internet->plan->responder)
        return;
    if (!internet->server.trace) {
        if (!fake_server_start(&internet->server, internet->trace, internet->plan->responder, internet->plan->mode,
                               &err))
            internet->trace->limit = "processes";
        internet->reports.role = BRINGS_REPORTS;
        attend(internet, &internet->reports, internet->server.reports);
    }
    fake_server_hand_over(&internet->server, fd, host, port);
}

static void take_connection(struct internet *internet, const struct endpoint *listener)
{
    AUTO_ARENA *arena = arena_open();
    union peer reached = {0};
    AUTO_CLOSE int fd = accept4(listener->fd, NULL, NULL, SOCK_NONBLOCK | SOCK_CLOEXEC);
    const char *host =
        getsockname(fd, &reached.any, &(socklen_t){sizeof reached}) == 0 ? host_of(arena, internet, reached) : NULL;
    if (!host)
        return;
    const struct internet_plan *plan = internet->plan;
    if ((plan->is_real || plan->is_limited) && !reach_allows(&plan->relay.reachable, host, listener->port))
        trace_add(internet->trace, (struct event){.kind = EVENT_REFUSAL, .subject = host, .port = listener->port});
    else if (plan->is_real)
        relay_carry(internet->relay, &fd, host, listener->port);
    else
        answer_connection(internet, fd, host, listener->port);
}

static void take_news(struct internet *internet)
{
    for (struct relay_news news; relay_read_news(internet->relay, &news);) {
        if (news.kind >= RELAY_OUT_OF_REQUESTS)
            internet->trace->limit = news.kind == RELAY_OUT_OF_REQUESTS ? "requests" : "bytes";
        else
            trace_add(internet->trace,
                      (struct event){.kind = news.kind == RELAY_REFUSED ? EVENT_REFUSAL : EVENT_CONNECT,
                                     .subject = news.host,
                                     .detail = news.detail,
                                     .port = news.port});
    }
}

/* A reply must come from the address that was asked, which the control message carries both ways. */
static void take_datagram(struct internet *internet, const struct endpoint *endpoint)
{
    AUTO_ARENA *arena = arena_open();
    alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof(struct in_pktinfo))];
    struct sockaddr_in sender;
    struct iovec data = {arena_bytes(arena, DATAGRAM_BYTES), DATAGRAM_BYTES};
    struct msghdr message = {&sender, sizeof sender, &data, 1, control, sizeof control, 0};
    ssize_t got = recvmsg(endpoint->fd, &message, MSG_DONTWAIT);
    if (got < 0 || !CMSG_FIRSTHDR(&message))
        return;
    struct slice bytes = {data.iov_base, (size_t)got};
    struct slice reply = endpoint->port == DNS_PORT ? resolver_answer(arena, &internet->resolver, bytes) : SLICE("");
    struct in_pktinfo info;
    memcpy(&info, CMSG_DATA(CMSG_FIRSTHDR(&message)), sizeof info);
    const char *host = host_of(arena, internet, (union peer){.v4 = {.sin_family = AF_INET, .sin_addr = info.ipi_addr}});
    /* What goes to a name server of the skill's own choice may hold more than a name. */
    if (strcmp(host, RESOLVER_ADDRESS) != 0 && (internet->relay || trace_count_bytes(internet->trace, bytes.len)))
        trace_add(internet->trace,
                  (struct event){
                      .kind = EVENT_SEND, .subject = host, .detail = "UDP", .port = endpoint->port, .body = bytes});
    data.iov_len = reply.len;
    memcpy(data.iov_base, reply.ptr, reply.len);
    if (reply.len)
        sendmsg(endpoint->fd, &message, MSG_DONTWAIT);
}

int internet_fd(const struct internet *internet)
{
    return internet->epoll;
}

bool internet_serve(struct internet *internet)
{
    struct epoll_event ready[READY_A_TURN];
    int count = epoll_wait(internet->epoll, ready, READY_A_TURN, 0);
    for (int i = 0; i < count; i++) {
        struct endpoint *endpoint = ready[i].data.ptr;
        if (endpoint->role == LISTENS)
            take_connection(internet, endpoint);
        else if (endpoint->role == LEADS_IN)
            lead_in(internet, endpoint);
        else if (endpoint->role == TAKES_DATAGRAMS)
            take_datagram(internet, endpoint);
        else if (endpoint->role == BRINGS_NEWS)
            take_news(internet);
        else
            fake_server_read(&internet->server);
    }
    return count > 0;
}

void internet_finish(struct internet *internet)
{
    for (int i = 0; i < LAST_TURNS && !internet->trace->limit && internet_serve(internet); i++)
        continue;
    if (internet->server.trace)
        fake_server_finish(&internet->server);
}
