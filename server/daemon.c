#include "server/daemon.h"

#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/system.h"
#include "lib/skill/host.h"
#include "lib/skill/limits.h"
#include "server/cache.h"
#include "server/callbacks.h"
#include "server/peers.h"
#include "server/thread_pool.h"
#include "server/work/event_log.h"

#include <netdb.h>
#include <sched.h>
#include <sys/resource.h>

enum {
    MOST_THREADS = 16,
    WRITERS = 4,
    SILENT_SECONDS = 10,
    LAST_REQUESTS_MS = 10000,
    PAUSE_MS = 10,
    CONNECTIONS_AN_ADDRESS = LIMIT_CONNECTIONS / 4
};

struct daemon {
    struct daemon_state shared;
    struct MHD_Daemon *http;
    size_t threads;
    int socket;
};

DEFINE_CLEANUP(addresses_cleanup, struct addrinfo *, freeaddrinfo)

static bool listen_at(struct arena *arena, const struct server_options *options, int *fd, const char **url,
                      struct error *err)
{
    CLEANUP(addresses_cleanup) struct addrinfo *found = NULL;
    struct slice host, port;
    uint64_t number;
    char bound[NI_MAXSERV];
    if (!slice_cut_last(slice_of(options->listen), ':', &host, &port) || !slice_to_number(port, &number) ||
        number > UINT16_MAX)
        return fail(err, ERROR_USAGE, "--listen takes HOST:PORT, such as 127.0.0.1:8470, not '%s'", options->listen);
    host = host.len ? host : SLICE("127.0.0.1");
    int problem = getaddrinfo(arena_string(arena, slice_strip(host, "[]")), port.ptr,
                              &(struct addrinfo){.ai_socktype = SOCK_STREAM}, &found);
    if (problem)
        return fail(err, ERROR_INPUT, "%s: %s", options->listen, gai_strerror(problem));
    if ((*fd = socket(found->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) < 0 ||
        setsockopt(*fd, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) != 0 ||
        bind(*fd, found->ai_addr, found->ai_addrlen) != 0 || listen(*fd, SOMAXCONN) != 0 ||
        getsockname(*fd, found->ai_addr, &found->ai_addrlen) != 0 ||
        getnameinfo(found->ai_addr, found->ai_addrlen, NULL, 0, bound, sizeof bound, NI_NUMERICSERV) != 0)
        return fail_errno(err, "listening at %s", options->listen);
    *url = arena_printf(arena, "http%s://%.*s:%s", options->certificate ? "s" : "", SLICE_ARGS(host), bound);
    if (!options->certificate && !options->is_proxied && (!host_is_loopback(host) || slice_among(host, "0.0.0.0 [::]")))
        event_log_note("unencrypted",
                       json_pack("{s:s, s:s}", "level", "warning", "advice",
                                 "tokens will cross the network in the clear; pass --tls-cert, or --proxied"));
    return true;
}

static bool read_pem(struct arena *arena, const char *path, const char **out, struct error *err)
{
    struct slice text = {0};
    bool read = !path || fs_read_file(arena, AT_FDCWD, path, MEGABYTE, &text, err);
    *out = arena_copy(arena, text).ptr;
    return read;
}

static bool start(struct arena *arena, struct daemon *daemon, const struct server_options *options, struct error *err)
{
    struct daemon_state *shared = &daemon->shared;
    const char *certificate, *key;
    if (!read_pem(arena, options->certificate, &certificate, err) ||
        !read_pem(arena, options->certificate_key, &key, err))
        return false;
    daemon->http = mhd.MHD_start_daemon(
        MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME | (options->certificate ? MHD_USE_TLS : 0), 0, NULL,
        NULL, callbacks_continue, shared, MHD_OPTION_LISTEN_SOCKET, daemon->socket, MHD_OPTION_THREAD_POOL_SIZE,
        (unsigned)daemon->threads, MHD_OPTION_CONNECTION_LIMIT, (unsigned)LIMIT_CONNECTIONS,
        MHD_OPTION_PER_IP_CONNECTION_LIMIT, options->is_proxied ? 0U : (unsigned)CONNECTIONS_AN_ADDRESS,
        MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)SILENT_SECONDS + 2, MHD_OPTION_NOTIFY_CONNECTION,
        callbacks_notice_peer, shared, MHD_OPTION_URI_LOG_CALLBACK, callbacks_begin, shared,
        MHD_OPTION_NOTIFY_COMPLETED, callbacks_end, shared,
        options->certificate ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END, certificate, MHD_OPTION_HTTPS_MEM_KEY, key,
        MHD_OPTION_HTTPS_PRIORITIES, "NORMAL:-VERS-TLS1.0:-VERS-TLS1.1", MHD_OPTION_END);
    if (daemon->http)
        return true;
    daemon->socket = -1; /* the library has closed it */
    return options->certificate ? fail(err, ERROR_INPUT, "%s and %s are not a PEM certificate and its unencrypted key",
                                       options->certificate, options->certificate_key)
                                : fail(err, ERROR_SYSTEM, "the HTTP server could not start");
}

bool daemon_open(struct arena *arena, const struct server *server, const struct server_options *options,
                 struct daemon **out, const char **address, struct error *err)
{

    struct rlimit files;
    size_t threads = MIN(MAX(system_cores(), 2), MOST_THREADS);
    if (!mhd_load(err))
        return false;
    struct daemon *daemon = *out = ARENA_NEW(arena, struct daemon);
    struct daemon_state *shared = &daemon->shared;
    *daemon = (struct daemon){{server, options, .peers = peers_open(arena, options->certificate != NULL),
                               .cache = cache_open(arena),
                               .db_connections = arena_alloc(arena, threads, sizeof(struct registry *))},
                              .threads = threads,
                              .socket = -1};
    if (getrlimit(RLIMIT_NOFILE, &files) == 0)
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    for (size_t i = 0; i < threads; i++)
        if (!server_open_db_connection(server, RIGHTS_STRANGER, &shared->db_connections[i], err))
            return false;
    if (!listen_at(arena, options, &daemon->socket, &shared->address, err))
        return false;
    *address = shared->address;
    return thread_pool_open(arena, server, 2 * threads, &shared->readers, err) &&
           thread_pool_open(arena, server, WRITERS, &shared->writers, err) && start(arena, daemon, options, err);
}

void daemon_sweep(struct daemon *daemon)
{
    peers_sweep(daemon->shared.peers);
}

void daemon_close(struct daemon *daemon)
{
    struct daemon_state *shared = &daemon->shared;
    if (daemon->http) {
        mhd.MHD_quiesce_daemon(daemon->http);
        shutdown(daemon->socket, SHUT_RDWR); /* or new clients would wait in its backlog */
    }
    for (int waited = 0; peers_busy(shared->peers) && waited < LAST_REQUESTS_MS; waited += PAUSE_MS)
        clock_sleep(PAUSE_MS);
    thread_pool_close(shared->readers);
    thread_pool_close(shared->writers);
    if (daemon->http)
        mhd.MHD_stop_daemon(daemon->http);
    fs_close(&daemon->socket);
    cache_close(shared->cache);
    for (size_t i = 0; i < daemon->threads; i++)
        registry_cleanup(&shared->db_connections[i]);
}
