#include "server/callbacks.h"

#include "lib/base/clock.h"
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

struct call {
    struct errand errand; /* first, so that it leads back here */
    struct switchboard *board;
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

void call_notice_peer(void *context, struct MHD_Connection *connection, void **peer,
                      enum MHD_ConnectionNotificationCode change)
{
    const struct switchboard *board = context;
    if (change == MHD_CONNECTION_NOTIFY_CLOSED)
        peers_remove(board->peers, *peer);
    else
        *peer = peers_add(board->peers,
                          mhd.MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd,
                          mhd.MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr);
}

void *call_begin(void *context, const char *target, struct MHD_Connection *connection)
{
    struct peer *peer = mhd.MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)->socket_context;
    struct arena *arena = arena_open();
    struct call *call = ARENA_NEW(arena, struct call);
    *call = (struct call){.board = context,
                          .connection = connection,
                          .peer = peer,
                          .arena = arena,
                          .target = arena_string(arena, slice_of(target)),
                          .began = clock_microseconds()};
    peer_await(peer, PEER_HEADERS, 0);
    return call;
}

/* A worker that holds a job counts as a user. */
static bool hold(const struct call *call, size_t bytes, struct error *err)
{
    const struct exchange *x = &call->x;
    return peers_hold(call->board->peers, call->peer, x->route->endpoint.needs_ticket ? x->token : x->user.name,
                      x->address, bytes) ||
           exchange_fail_busy(err);
}

static const char *address_of(const struct call *call)
{
    struct slice forwarded = slice_of(
                     call->board->options->is_proxied ? mhd_last_header(call->connection, "X-Forwarded-For") : NULL),
                 earlier, last;
    last = slice_trim(slice_cut_last(forwarded, ',', &earlier, &last) ? last : forwarded);
    return last.len < INET6_ADDRSTRLEN && slice_only(last, SET_DIGITS "abcdefABCDEF.:")
               ? arena_string(call->arena, last)
               : peer_address(call->peer);
}

static const char *base_of(const struct call *call)
{
    const struct server_options *options = call->board->options;
    struct slice host = slice_of(mhd_header(call->connection, "Host"));
    struct buffer base = {.arena = call->arena};
    if (options->url || !slice_only(host, HOST_CHARACTERS) || host.len > LIMIT_NAME_BYTES)
        return options->url ? options->url : call->board->address;
    bool is_secure =
        options->certificate ||
        (options->is_proxied && slice_is(slice_of(mhd_header(call->connection, "X-Forwarded-Proto")), "https"));
    buffer_add_text(&base, is_secure ? "https://" : "http://");
    buffer_add(&base, host);
    return buffer_string(&base);
}

static void admit(struct call *call, const char *path, const char *method)
{
    static _Thread_local struct registry *seat;
    struct switchboard *board = call->board;
    struct exchange *x = &call->x;
    struct slice credentials = slice_of(mhd_header(call->connection, "Authorization"));
    struct error err;
    seat = seat ? seat : board->seats[board->seats_taken++];
    *x = (struct exchange){call->arena,
                           board->server,
                           seat,
                           .method = method,
                           .path = path,
                           .address = address_of(call),
                           .base = base_of(call),
                           .user = {"", RANK_ANYONE, .tier = TIER_ANONYMOUS}};
    if (slice_starts_nocase(credentials, "Bearer "))
        x->token = arena_string(call->arena, slice_trim(slice_from(credentials, strlen("Bearer "))));
    const char *length = mhd_header(call->connection, "Content-Length");
    bool is_chunked = mhd_header(call->connection, "Transfer-Encoding") != NULL;
    if (is_chunked || (length && !slice_to_number(slice_of(length), &call->expected)))
        call->expected = SIZE_MAX;
    if (is_chunked) {
        error_set(&err, ERROR_INPUT, "a body needs a Content-Length");
        routes_refuse(x, 411, &err);
    } else if (routes_admit(x, call->expected) && !hold(call, call->expected, &err)) {
        routes_refuse(x, 0, &err);
    }
    if (!x->reply.status && call->expected)
        call->body = arena_bytes(call->arena, call->expected);
    peer_await(call->peer, PEER_BODY, 0);
}

static void suspend(struct errand *errand)
{
    struct call *call = (struct call *)errand;
    peer_await(call->peer, PEER_NOTHING, 0);
    mhd.MHD_suspend_connection(call->connection);
}

static void handle(struct call *call, struct registry *seat)
{
    AUTO_ARENA *arena = arena_open(); /* gone before the reply is sent, however slowly that is read */
    struct exchange *x = &call->x;
    struct error err;
    x->arena = arena;
    x->registry = seat;
    x->body = (struct slice){call->body ? call->body : "", call->received};
    if (mhd_read_values(call->connection, x, x->route->traits & MAY_BE_PARTS, &err))
        routes_handle(x);
    else
        routes_refuse(x, 0, &err);
    json_decref(x->given);
    cache_keep(call->board->cache, x, call->target);
    /* What has changed something is told of it, whatever that costs. */
    if (!hold(call, x->reply.body.len, &err) && strcmp(x->method, "POST") != 0)
        routes_refuse(x, 0, &err);
    call->response = mhd_respond(arena, &x->reply);
}

static void run(struct errand *errand, struct registry *seat)
{
    struct call *call = (struct call *)errand;
    handle(call, seat);
    mhd.MHD_resume_connection(call->connection);
}

static enum MHD_Result answer(struct call *call)
{
    struct exchange *x = &call->x;
    struct error err;
    if (!x->reply.status) {
        bool is_get = strcmp(x->route->endpoint.method, "GET") == 0;
        call->errand.accept = suspend;
        call->errand.run = run;
        if (is_get && cache_send(call->board->cache, call->connection, x, call->target)) {
            peer_await(call->peer, PEER_READING, x->reply.body.len);
            return MHD_YES;
        }
        if (lane_add(is_get || x->route->traits & ONLY_READS ? call->board->readers : call->board->writers,
                     &call->errand))
            return MHD_YES;
        error_set(&err, ERROR_SYSTEM, "the server is stopping");
        err.wait_seconds = 1;
        routes_refuse(x, 503, &err);
    }
    call->response = call->response ? call->response : mhd_respond(call->arena, &x->reply);
    peer_await(call->peer, PEER_READING, x->reply.body.len);
    return mhd.MHD_queue_response(call->connection, x->reply.status, call->response);
}

enum MHD_Result call_go_on(void *context, struct MHD_Connection *connection, const char *path, const char *method,
                           const char *version, const char *data, size_t *size, void **state)
{
    struct call *call = *state;
    (void)context, (void)connection, (void)version;
    if (!call->x.method) {
        admit(call, path, method);
        return call->x.reply.status && call->expected > DRAINED_BYTES ? answer(call) : MHD_YES;
    }
    if (!*size)
        return answer(call);
    if (*size > call->expected - call->received)
        return MHD_NO;
    if (call->body)
        memcpy(call->body + call->received, data, *size);
    call->received += *size;
    peer_credit(call->peer, *size);
    *size = 0;
    return MHD_YES;
}

void call_end(void *context, struct MHD_Connection *connection, void **state, enum MHD_RequestTerminationCode how)
{
    struct switchboard *board = context;
    struct call *call = *state;
    (void)connection, (void)how;
    if (!call)
        return;
    const struct exchange *x = &call->x;
    struct served served = {x->route ? x->route->endpoint.method : "",
                            x->route ? x->route->endpoint.path : "",
                            x->user.name,
                            x->address,
                            x->reply.status,
                            x->reply.body.len,
                            clock_microseconds() - call->began};
    if (served.status) {
        metrics_count(board->server->metrics, x->route, served.status, served.microseconds);
        journal_request(&served);
    }
    if (call->response)
        mhd.MHD_destroy_response(call->response);

    peer_await(call->peer, PEER_IDLE, 0);
    *state = NULL;
    arena_close(call->arena);
}
