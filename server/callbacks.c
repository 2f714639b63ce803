#include "server/callbacks.h"

#include "lib/base/clock.h"
#include "lib/skill/host.h"
#include "lib/skill/limits.h"
#include "server/cache.h"
#include "server/metrics.h"
#include "server/peers.h"
#include "server/routes.h"
#include "server/thread_pool.h"
#include "server/work/event_log.h"

/* A refused body up to this size is read and dropped, since a client that is still sending may miss the refusal. */
#define DRAINED_BYTES MEGABYTE
#define HOST_CHARACTERS SET_ALNUM ".-_:[]"

struct request_state {
    struct task task; /* first, so that it leads back here */
    struct daemon_state *shared;
    struct MHD_Connection *connection;
    struct peer *peer;
    struct arena *arena;
    const char *target;
    int64_t began;
    struct exchange x;
    char *body;
    size_t expected, received;
    struct MHD_Response *response;
};

void callbacks_notice_peer(void *context, struct MHD_Connection *connection, void **peer,
                           enum MHD_ConnectionNotificationCode change)
{
    const struct daemon_state *shared = context;
    if (change == MHD_CONNECTION_NOTIFY_CLOSED)
        peers_remove(shared->peers, *peer);
    else
        *peer = peers_add(shared->peers,
                          mhd.MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
                          mhd.MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
}

void *callbacks_begin(void *context, const char *target, struct MHD_Connection *connection)
{
    struct peer *peer = mhd.MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    struct arena *arena = arena_open();
    struct request_state *request = ARENA_NEW(arena, struct request_state);
    *request = (struct request_state){.shared = context,
                                      .connection = connection,
                                      .peer = peer,
                                      .arena = arena,
                                      .target = arena_string(arena, slice_of(target)),
                                      .began = clock_microseconds()};
    peer_await(peer, PEER_HEADERS, 0);
    return request;
}

/* A worker that holds a job counts as a user. */
static bool hold(const struct request_state *request, size_t bytes, struct error *err)
{
    const struct exchange *x = &request->x;
    return peers_hold(request->shared->peers, request->peer, x->route->endpoint.needs_ticket ? x->token : x->user.name,
                      x->address, bytes) ||
           exchange_fail_busy(err);
}

static const char *address_of(const struct request_state *request)
{
    struct slice forwarded = slice_of(request->shared->options->is_proxied
                                          ? mhd_last_header(request->connection, "X-Forwarded-For")
                                          : NULL),
                 earlier, last;
    last = slice_trim(slice_cut_last(forwarded, ',', &earlier, &last) ? last : forwarded);
    return last.len < INET6_ADDRSTRLEN && slice_only(last, SET_DIGITS "abcdefABCDEF.:")
               ? arena_string(request->arena, last)
               : peer_address(request->peer);
}

static const char *base_of(const struct request_state *request)
{
    const struct server_options *options = request->shared->options;
    struct slice host = slice_of(mhd_header(request->connection, "Host"));
    struct buffer base = {.arena = request->arena};
    if (options->url || !slice_only(host, HOST_CHARACTERS) || host.len > LIMIT_NAME_BYTES)
        return options->url ? options->url : request->shared->address;
    bool is_secure =
        options->certificate ||
        (options->is_proxied && slice_is(slice_of(mhd_header(request->connection, "X-Forwarded-Proto")), "https"));
    buffer_add_text(&base, is_secure ? "https://" : "http://");
    buffer_add(&base, host);
    return buffer_string(&base);
}

static void read_credentials(const struct request_state *request, struct exchange *x)
{
    const struct server_options *options = request->shared->options;
    struct slice bearer = slice_of(mhd_header(request->connection, "Authorization"));
    const char *peer = peer_address(request->peer);
    if (slice_starts_nocase(bearer, "Bearer "))
        x->token = arena_string(request->arena, slice_trim(slice_from(bearer, strlen("Bearer "))));
    x->session = mhd.MHD_lookup_connection_value(request->connection, MHD_COOKIE_KIND, SESSION_COOKIE);
    x->is_cross_site = slice_is(slice_of(mhd_header(request->connection, "Sec-Fetch-Site")), "cross-site");
    if (!options->identity_header ||
        !(options->proxy_address ? strcmp(peer, options->proxy_address) == 0 : host_is_loopback(slice_of(peer))))
        return;
    struct slice name = slice_trim(slice_of(mhd_last_header(request->connection, options->identity_header)));
    x->vouched_name = name.len ? arena_lower(request->arena, name).ptr : NULL;
}

static void admit(struct request_state *request, const char *path, const char *method)
{
    static _Thread_local struct registry *db_connection;
    struct daemon_state *shared = request->shared;
    struct exchange *x = &request->x;
    struct error err;
    db_connection = db_connection ? db_connection : shared->db_connections[shared->db_connections_taken++];
    *x = (struct exchange){request->arena,
                           shared->server,
                           db_connection,
                           .method = method,
                           .path = path,
                           .target = request->target,
                           .address = address_of(request),
                           .base = base_of(request),
                           .user = {"", RANK_ANYONE, .tier = TIER_ANONYMOUS}};
    read_credentials(request, x);
    const char *length = mhd_header(request->connection, "Content-Length");
    bool is_chunked = mhd_header(request->connection, "Transfer-Encoding") != NULL;
    if (is_chunked || (length && !slice_to_number(slice_of(length), &request->expected)))
        request->expected = SIZE_MAX;
    if (is_chunked) {
        error_set(&err, ERROR_INPUT, "a body needs a Content-Length");
        routes_refuse(x, 411, &err);
    } else if (routes_admit(x, request->expected) && !hold(request, request->expected, &err)) {
        routes_refuse(x, 0, &err);
    }
    if (!x->reply.status && request->expected)
        request->body = arena_bytes(request->arena, request->expected);
    peer_await(request->peer, PEER_BODY, 0);
}

static void suspend(struct task *task)
{
    struct request_state *request = (struct request_state *)task;
    peer_await(request->peer, PEER_NOTHING, 0);
    mhd.MHD_suspend_connection(request->connection);
}

static void handle(struct request_state *request, struct registry *db_connection)
{
    AUTO_ARENA *arena = arena_open(); /* gone before the reply is sent, however slowly that is read */
    struct exchange *x = &request->x;
    struct error err;
    x->arena = arena;
    x->registry = db_connection;
    x->body = (struct slice){request->body ? request->body : "", request->received};
    if (mhd_read_values(request->connection, x, x->route->traits & MAY_BE_PARTS, &err))
        routes_handle(x);
    else
        routes_refuse(x, 0, &err);
    json_decref(x->given);
    cache_keep(request->shared->cache, x, request->target);
    /* A POST has already taken effect, so send its reply even past the memory limit. */
    if (!hold(request, x->reply.body.len, &err) && strcmp(x->method, "POST") != 0)
        routes_refuse(x, 0, &err);
    request->response = mhd_respond(arena, &x->reply);
}

static void run(struct task *task, struct registry *db_connection)
{
    struct request_state *request = (struct request_state *)task;
    handle(request, db_connection);
    mhd.MHD_resume_connection(request->connection);
}

static enum MHD_Result answer(struct request_state *request)
{
    struct exchange *x = &request->x;
    struct error err;
    if (!x->reply.status) {
        bool is_get = strcmp(x->route->endpoint.method, "GET") == 0;
        request->task.accept = suspend;
        request->task.run = run;
        if (is_get && cache_send(request->shared->cache, request->connection, x, request->target)) {
            peer_await(request->peer, PEER_READING, x->reply.body.len);
            return MHD_YES;
        }
        if (thread_pool_add(is_get || x->route->traits & ONLY_READS ? request->shared->readers
                                                                    : request->shared->writers,
                            &request->task))
            return MHD_YES;
        error_set(&err, ERROR_SYSTEM, "the server is stopping");
        err.wait_seconds = 1;
        routes_refuse(x, 503, &err);
    }
    request->response = request->response ? request->response : mhd_respond(request->arena, &x->reply);
    peer_await(request->peer, PEER_READING, x->reply.body.len);
    return mhd.MHD_queue_response(request->connection, x->reply.status, request->response);
}

enum MHD_Result callbacks_continue(void *context, struct MHD_Connection *connection, const char *path,
                                   const char *method, const char *version, const char *data, size_t *size,
                                   void **state)
{
    struct request_state *request = *state;
    (void)context, (void)connection, (void)version;
    if (!request->x.method) {
        admit(request, path, method);
        return request->x.reply.status && request->expected > DRAINED_BYTES ? answer(request) : MHD_YES;
    }
    if (!*size)
        return answer(request);
    if (*size > request->expected - request->received)
        return MHD_NO;
    if (request->body)
        memcpy(request->body + request->received, data, *size);
    request->received += *size;
    peer_credit(request->peer, *size);
    *size = 0;
    return MHD_YES;
}

void callbacks_end(void *context, struct MHD_Connection *connection, void **state, enum MHD_RequestTerminationCode how)
{
    struct daemon_state *shared = context;
    struct request_state *request = *state;
    (void)connection, (void)how;
    if (!request)
        return;
    const struct exchange *x = &request->x;
    struct served served = {x->route ? x->route->endpoint.method : "",
                            x->route ? x->route->endpoint.path : "",
                            x->user.name,
                            x->address,
                            x->reply.status,
                            x->reply.body.len,
                            clock_microseconds() - request->began};
    if (served.status) {
        metrics_count(shared->server->metrics, x->route, served.status, served.microseconds);
        event_log_request(&served);
    }
    if (request->response)
        mhd.MHD_destroy_response(request->response);

    peer_await(request->peer, PEER_IDLE, 0);
    *state = NULL;
    arena_close(request->arena);
}
