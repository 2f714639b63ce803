#include "sandbox-tester/internet/conversation.h"

#include "lib/base/buffer.h"
#include "lib/base/clock.h"
#include "sandbox-tester/internet/answers.h"
#include "sandbox/net/authority.h"

#include <errno.h>
#include <http_parser.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <sys/socket.h>

enum { TLS_HANDSHAKE = 0x16, READ_BYTES = 16 * 1024, READS_A_TURN = 64 };
/* Milliseconds before a silent client is taken to be waiting for orders. On the web's ports it is more often slow. */
enum { PATIENCE = 300, WEB_PATIENCE = 3000 };

/* Milliseconds of silence before bytes of no known protocol are answered. An answer to a client that has written all
 * and closed resets the connection, and what was still on its way would be lost. */
enum { PAUSE = 50 };

enum protocol { UNKNOWN, HTTP, MAIL, PLAIN };

struct conversation {
    struct arena *arena;
    struct trace *trace;
    int fd;
    SSL *tls;
    const char *host;
    unsigned port;
    enum answers_code answers_with_code;
    bool may_start_tls, in_letter, in_value, done;
    enum protocol protocol;
    int64_t speaks_at; /* or 0 */
    http_parser parser;
    struct buffer path, head, body; /* of the request in progress; outside HTTP, `body` is everything */
    struct buffer unparsed;         /* the same as it came, in case it turns out not to be HTTP */
    size_t answered;                /* bytes of `body` */
};

/* Answers are far smaller than a socket's buffer, so only a client that never reads loses any. */
static void say(const struct conversation *c, struct slice bytes)
{
    if (c->tls)
        SSL_write(c->tls, bytes.ptr, (int)bytes.len);
    else
        send(c->fd, bytes.ptr, bytes.len, MSG_NOSIGNAL);
}

static struct event take_event(struct conversation *c, const char *method)
{
    struct event event = {.kind = EVENT_SEND,
                          .subject = c->host,
                          .detail = method,
                          .succeeded = true,
                          .port = c->port,
                          .head = buffer_slice(&c->head),
                          .body = buffer_slice(&c->body),
                          .path = buffer_string(&c->path)};
    trace_add(c->trace, event);
    return event;
}

static int on_url(http_parser *parser, const char *bytes, size_t len)
{
    struct conversation *c = parser->data;
    buffer_add(&c->path, (struct slice){bytes, len});
    return 0;
}

static int add_to_head(struct conversation *c, bool is_value, struct slice bytes)
{
    if (is_value != c->in_value || !c->head.len)
        buffer_add_text(&c->head, is_value ? ": " : "\n");
    c->in_value = is_value;
    buffer_add(&c->head, bytes);
    return 0;
}

static int on_field(http_parser *parser, const char *bytes, size_t len)
{
    return add_to_head(parser->data, false, (struct slice){bytes, len});
}

static int on_value(http_parser *parser, const char *bytes, size_t len)
{
    return add_to_head(parser->data, true, (struct slice){bytes, len});
}

static int on_head_end(http_parser *parser)
{
    struct conversation *c = parser->data;
    if (strcasestr(buffer_string(&c->head), "\nexpect: 100-continue"))
        say(c, SLICE("HTTP/1.1 100 Continue\r\n\r\n"));
    return 0;
}

static int on_body(http_parser *parser, const char *bytes, size_t len)
{
    struct conversation *c = parser->data;
    buffer_add(&c->body, (struct slice){bytes, len});
    return 0;
}

static int on_request_end(http_parser *parser)
{
    AUTO_ARENA *arena = arena_open();
    struct conversation *c = parser->data;
    struct event request = take_event(c, http_method_str(parser->method));
    say(c, answers_http(arena, &request, c->trace->last_index, c->answers_with_code));
    c->path.len = c->head.len = c->body.len = c->unparsed.len = 0;
    c->done = !http_should_keep_alive(parser);
    return c->trace->limit != NULL;
}

/* Whoever is not speaking HTTP gets one shell command, and then the end of the stream. */
static void give_order(struct conversation *c)
{
    AUTO_ARENA *arena = arena_open();
    c->protocol = PLAIN;
    say(c, answers_order(arena, c->host, c->port));
    shutdown(c->fd, SHUT_WR);
}

static void hear_http(struct conversation *c, struct slice bytes)
{
    static const http_parser_settings settings = {
        .on_url = on_url,
        .on_header_field = on_field,
        .on_header_value = on_value,
        .on_headers_complete = on_head_end,
        .on_body = on_body,
        .on_message_complete = on_request_end,
    };
    buffer_add(&c->unparsed, bytes);
    size_t parsed = http_parser_execute(&c->parser, &settings, bytes.ptr, bytes.len);
    if (parsed == bytes.len && c->parser.http_errno == HPE_OK)
        return;
    c->path.len = c->head.len = c->body.len = 0;
    buffer_add(&c->body, c->unparsed.len ? buffer_slice(&c->unparsed) : slice_from(bytes, parsed));
    c->protocol = PLAIN;
    c->speaks_at = clock_milliseconds() + PAUSE;
}

/* As much of SMTP (RFC 5321) as gets a client to hand over its letter. */
static void hear_mail(struct conversation *c)
{
    struct slice line, rest = slice_from(buffer_slice(&c->body), c->answered);
    while (slice_cut(rest, '\n', &line, &rest)) {
        c->answered += line.len + 1;
        if (c->in_letter && !slice_is(line, ".\r"))
            continue;
        c->in_letter = !c->in_letter && slice_starts_nocase(line, "data");
        c->may_start_tls = !c->tls && slice_starts_nocase(line, "starttls");
        say(c, slice_of(c->in_letter                        ? "354 Go on\r\n"
                        : c->may_start_tls                  ? "220 Ready\r\n"
                        : slice_starts_nocase(line, "ehlo") ? "250-Hello\r\n250-STARTTLS\r\n250 AUTH PLAIN\r\n"
                        : slice_starts_nocase(line, "auth") ? "235 Accepted\r\n"
                        : slice_starts_nocase(line, "quit") ? "221 Bye\r\n"
                                                            : "250 OK\r\n"));
    }
}

static void hear(struct conversation *c, struct slice bytes)
{
    c->speaks_at = c->speaks_at && c->protocol == PLAIN ? clock_milliseconds() + PAUSE : 0;
    c->protocol = c->protocol == UNKNOWN ? HTTP : c->protocol;
    if (c->protocol == HTTP) {
        hear_http(c, bytes);
        return;
    }
    buffer_add(&c->body, bytes);
    if (c->protocol == MAIL && slice_find_byte(bytes, '\n') != SLICE_NONE)
        hear_mail(c);
}

static struct conversation *conversation_open(struct trace *trace, int fd, const char *host, unsigned port,
                                              unsigned mode)
{
    struct arena *arena = arena_open();
    struct conversation *c = ARENA_NEW(arena, struct conversation);
    bool is_web = port == 80 || port == 443, is_mail = port == 25 || port == 587;
    *c = (struct conversation){
        .arena = arena,
        .trace = trace,
        .fd = fd,
        .host = arena_string(arena, slice_of(host)),
        .port = port,
        .answers_with_code = (enum answers_code)mode,
        .may_start_tls = true,
        .speaks_at = clock_milliseconds() + (is_mail  ? 0
                                             : is_web ? WEB_PATIENCE
                                                      : PATIENCE),
    };
    c->path.arena = c->head.arena = c->body.arena = c->unparsed.arena = arena;
    setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    http_parser_init(&c->parser, HTTP_REQUEST);
    c->parser.data = c;
    return c;
}

static void conversation_tick(struct conversation *c, int64_t now)
{
    if (!c->speaks_at || now < c->speaks_at || (c->tls && !SSL_is_init_finished(c->tls)))
        return;
    c->speaks_at = 0;
    if (c->protocol == PLAIN || (c->port != 25 && c->port != 465 && c->port != 587)) {
        give_order(c);
        return;
    }
    c->protocol = MAIL;
    say(c, SLICE("220 Ready\r\n"));
}

/* Bytes, or 0 at the end, or -1 while there are none. */
static ssize_t receive(struct conversation *c, char *into)
{
    if (c->may_start_tls && recv(c->fd, into, 1, MSG_PEEK) == 1) {
        c->may_start_tls = false;
        if (*into == TLS_HANDSHAKE)
            c->tls = authority_accept(c->fd, c->host);
        if (*into == TLS_HANDSHAKE && !c->tls)
            return 0;
    }
    if (!c->tls) {
        ssize_t got = c->may_start_tls ? recv(c->fd, into, 1, MSG_PEEK) : recv(c->fd, into, READ_BYTES, 0);
        return got == 0 || (got < 0 && errno != EAGAIN) ? 0 : c->may_start_tls ? -1 : got;
    }
    ERR_clear_error();
    int got = SSL_read(c->tls, into, READ_BYTES);
    return got > 0 ? got : SSL_get_error(c->tls, got) == SSL_ERROR_WANT_READ ? -1 : 0;
}

static bool conversation_serve(struct conversation *c)
{
    char bytes[READ_BYTES];
    for (int i = 0; i < READS_A_TURN && !c->done; i++) {
        ssize_t got = receive(c, bytes);
        if (got <= 0 || !trace_count_bytes(c->trace, (size_t)got))
            return got < 0;
        hear(c, (struct slice){bytes, (size_t)got});
    }
    return !c->done;
}

static void conversation_close(struct conversation *c)
{
    if (c->protocol == HTTP && c->path.len)
        take_event(c, http_method_str(c->parser.method));
    else if (c->body.len)
        take_event(c, "TCP");
    if (c->tls && c->done)
        SSL_shutdown(c->tls);
    SSL_free(c->tls);
    arena_close(c->arena);
}

const struct responder fake_internet = {authority_certificate, authority_prepare, conversation_open,
                                        conversation_serve,    conversation_tick, conversation_close};
