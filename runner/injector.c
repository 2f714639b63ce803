#include "runner/injector.h"

#include "lib/base/base64.h"
#include "lib/skill/digest.h"
#include "runner/mask.h"
#include "sandbox/net/authority.h"
#include "sandbox/net/reach.h"

#include <fcntl.h>
#include <http_parser.h>
#include <openssl/ssl.h>

enum { READ_BYTES = 16 * 1024 };

/* One request goes over each connection, to the host that was verified, and its reply comes back readable. */
#define REQUEST_FIELDS_REPLACED \
    "host connection keep-alive accept-encoding te expect upgrade transfer-encoding x-forwarded-host"
#define REPLY_FIELDS_REPLACED "connection keep-alive transfer-encoding alt-svc"
/* Servers store these or repeat them, in forms that no mask would know. */
#define FIELDS_WITHOUT_SECRETS \
    "user-agent referer origin from accept accept-language content-type content-disposition range"

DEFINE_CLEANUP(tls_cleanup, SSL *, SSL_free)
DEFINE_CLEANUP(stream_cleanup, BIO *, BIO_free_all)

struct bound_secret {
    struct slice placeholder, value;
    struct strings hosts;
};

struct injector {
    struct arena *arena;
    struct relay_interceptor interceptor;
    struct LIST_OF(struct bound_secret) secrets;
    SSL_CTX *client;
    struct injector *earlier;
};

struct header {
    struct buffer name, value;
};

/* A request or its reply, on its way through. */
struct message {
    struct arena *arena;
    const struct injector *injector;
    const struct relay_passage *passage;
    const struct message *request; /* NULL if this is it */
    http_parser parser;
    BIO *from, *to;
    struct buffer target; /* or a status's words */
    struct LIST_OF(struct header) headers;
    struct mask mask; /* a request gathers what its reply must not show */
    bool is_in_value, is_chunked, is_done;
};

static bool send_bytes(const struct message *m, struct slice bytes)
{
    size_t sent;
    return !bytes.len || (m->passage->count(m->passage, bytes.len) && BIO_write_ex(m->to, bytes.ptr, bytes.len, &sent));
}

static bool send_body(struct message *m, struct slice bytes, bool is_last)
{
    AUTO_ARENA *arena = arena_open();
    struct buffer framed = {.arena = arena};
    bytes = m->request ? mask_apply(&m->mask, arena, bytes, is_last) : bytes;
    if (m->is_chunked && bytes.len)
        buffer_printf(&framed, "%zx\r\n", bytes.len);
    buffer_add(&framed, bytes);
    buffer_add_text(&framed, m->is_chunked && bytes.len ? "\r\n" : "");
    buffer_add_text(&framed, m->is_chunked && is_last ? "0\r\n\r\n" : "");
    return send_bytes(m, buffer_slice(&framed));
}

static struct slice fill_in(const struct message *m, struct slice text)
{
    LIST_EACH (secret, &m->injector->secrets) {
        struct buffer filled = {.arena = m->arena};
        if (!reach_allows(&secret->hosts, m->passage->host, m->passage->port))
            continue;
        for (size_t at; (at = slice_find(text, secret->placeholder)) != SLICE_NONE;
             text = slice_from(text, at + secret->placeholder.len)) {
            buffer_add(&filled, slice_range(text, 0, at));
            buffer_add(&filled, secret->value);
        }
        buffer_add(&filled, text);
        text = buffer_slice(&filled);
    }
    return text;
}

static struct slice fill_in_header(struct message *m, struct slice name, struct slice value)
{
    struct slice encoded = slice_from(value, strlen("basic ")), login;
    if (slice_among_nocase(name, FIELDS_WITHOUT_SECRETS))
        return value;
    if (!slice_is_nocase(name, "authorization") || !slice_starts_nocase(value, "basic ") ||
        !base64_decode(m->arena, slice_trim(encoded), &login))
        return fill_in(m, value);
    struct slice filled = fill_in(m, login);
    /* Masking only the key in it would leave the bits that it shares with its neighbours. */
    if (!slice_equal(filled, login))
        mask_add(&m->mask, filled);
    return slice_of(arena_printf(m->arena, "Basic %s", base64_encode(m->arena, filled)));
}

static bool send_request_head(struct message *m)
{
    const struct relay_passage *passage = m->passage;
    struct buffer head = {.arena = m->arena};
    struct slice target = buffer_slice(&m->target);
    /* A whole URL would name another site on the same server. */
    if (!slice_starts(target, "/"))
        return false;
    if (!slice_equal(fill_in(m, target), target)) {
        passage->complain(passage, "the key is in the URL, and one that is set with --host works only in a header");
        return false;
    }
    m->is_chunked = m->parser.flags & F_CHUNKED;
    buffer_printf(&head, "%s %.*s HTTP/1.1\r\nHost: %s%s\r\nConnection: close\r\nAccept-Encoding: identity\r\n%s",
                  http_method_str(m->parser.method), SLICE_ARGS(target), passage->host,
                  passage->port == 443 ? "" : arena_printf(m->arena, ":%u", passage->port),
                  m->is_chunked ? "Transfer-Encoding: chunked\r\n" : "");
    LIST_EACH (header, &m->headers) {
        struct slice name = buffer_slice(&header->name), value = fill_in_header(m, name, buffer_slice(&header->value));
        if (!slice_among_nocase(name, REQUEST_FIELDS_REPLACED))
            buffer_printf(&head, "%.*s: %.*s\r\n", SLICE_ARGS(name), SLICE_ARGS(value));
    }
    buffer_add_text(&head, "\r\n");
    return send_bytes(m, buffer_slice(&head));
}

/* Masking changes the length of a body, so it is framed anew. */
static bool send_reply_head(struct message *m, bool has_body)
{
    struct buffer head = {.arena = m->arena};
    m->is_chunked = has_body && m->request->parser.http_minor > 0;
    buffer_printf(&head, "HTTP/1.1 %u %s\r\nConnection: close\r\n%s", m->parser.status_code, buffer_string(&m->target),
                  m->is_chunked ? "Transfer-Encoding: chunked\r\n" : "");
    LIST_EACH (header, &m->headers) {
        struct slice name = buffer_slice(&header->name), value = buffer_slice(&header->value);
        if (has_body && slice_among_nocase(name, "content-encoding transfer-encoding") &&
            !slice_among_nocase(slice_trim(value), "identity chunked")) {
            m->passage->complain(m->passage, "its reply is compressed, and so could hide the key");
            return false;
        }
        if (!slice_among_nocase(name, REPLY_FIELDS_REPLACED) && !(has_body && slice_is_nocase(name, "content-length")))
            buffer_printf(&head, "%.*s: %.*s\r\n", SLICE_ARGS(name), SLICE_ARGS(value));
    }
    buffer_add_text(&head, "\r\n");
    return send_bytes(m, mask_apply(&m->mask, m->arena, buffer_slice(&head), true));
}

static int on_target(http_parser *parser, const char *bytes, size_t len)
{
    buffer_add(&((struct message *)parser->data)->target, (struct slice){bytes, len});
    return 0;
}

static int on_name(http_parser *parser, const char *bytes, size_t len)
{
    struct message *m = parser->data;
    if (m->is_in_value || !m->headers.count)
        LIST_PUSH(m->arena, &m->headers, {{.arena = m->arena}, {.arena = m->arena}});
    m->is_in_value = false;
    buffer_add(&LIST_LAST(&m->headers)->name, (struct slice){bytes, len});
    return 0;
}

static int on_value(http_parser *parser, const char *bytes, size_t len)
{
    struct message *m = parser->data;
    m->is_in_value = true;
    buffer_add(&LIST_LAST(&m->headers)->value, (struct slice){bytes, len});
    return 0;
}

static bool is_interim(const struct message *m)
{
    return m->request && m->parser.status_code < HTTP_STATUS_OK;
}

/* 1 tells the parser that no body follows. */
static int on_head(http_parser *parser)
{
    struct message *m = parser->data;
    if (!m->request)
        return send_request_head(m) ? 0 : -1;
    bool has_body = m->request->parser.method != HTTP_HEAD && !is_interim(m) &&
                    parser->status_code != HTTP_STATUS_NO_CONTENT && parser->status_code != HTTP_STATUS_NOT_MODIFIED;
    return is_interim(m) || send_reply_head(m, has_body) ? !has_body : -1;
}

static int on_body(http_parser *parser, const char *bytes, size_t len)
{
    return !send_body(parser->data, (struct slice){bytes, len}, false);
}

/* Anything but 0 stops the parser, so that no second request follows. */
static int on_end(http_parser *parser)
{
    struct message *m = parser->data;
    m->headers.count = m->target.len = 0;
    if (is_interim(m))
        return 0;
    m->is_done = send_body(m, SLICE(""), true);
    return 1;
}

static bool pass_on(struct message *m)
{
    static const http_parser_settings settings = {.on_url = on_target,
                                                  .on_status = on_target,
                                                  .on_header_field = on_name,
                                                  .on_header_value = on_value,
                                                  .on_headers_complete = on_head,
                                                  .on_body = on_body,
                                                  .on_message_complete = on_end};
    char bytes[READ_BYTES];
    size_t got;
    http_parser_init(&m->parser, m->request ? HTTP_RESPONSE : HTTP_REQUEST);
    m->parser.data = m;
    do {
        got = 0;
        BIO_read_ex(m->from, bytes, sizeof bytes, &got);
    } while (http_parser_execute(&m->parser, &settings, bytes, got) == got && got && !m->parser.http_errno);
    return m->is_done;
}

static bool connect_verified(SSL *tls, const struct relay_passage *passage)
{
    AUTO_ARENA *arena = arena_open();
    char *name = buffer_reserve(&(struct buffer){.arena = arena}, strlen(passage->host) + 1);
    struct slice bare = slice_strip(slice_of(passage->host), "[]");
    memcpy(name, arena_copy(arena, bare).ptr, bare.len + 1);
    if (SSL_set_fd(tls, passage->outer) && SSL_set1_host(tls, name) &&
        (reach_is_address(passage->host) || SSL_set_tlsext_host_name(tls, name)) && SSL_connect(tls) == 1)
        return true;
    long result = SSL_get_verify_result(tls);
    passage->complain(passage,
                      result == X509_V_OK ? "its TLS handshake failed" : X509_verify_cert_error_string(result));
    return false;
}

bool injector_exchange(const struct injector *injector, const struct relay_passage *passage, BIO *inner, BIO *outer)
{
    AUTO_ARENA *arena = arena_open();
    struct message request = {
        arena, injector, passage, .from = inner, .to = outer, .target.arena = arena, .mask.held.arena = arena};
    LIST_EACH (secret, &injector->secrets)
        mask_add(&request.mask, secret->value);
    if (!pass_on(&request))
        return false;
    struct message reply = {
        arena, injector, passage, &request, .from = outer, .to = inner, .target.arena = arena, .mask = request.mask};
    return pass_on(&reply);
}

static BIO *stream_of(SSL *tls)
{
    BIO *stream = BIO_new(BIO_f_ssl());
    if (stream)
        BIO_set_ssl(stream, tls, BIO_NOCLOSE);
    return stream;
}

static void carry(const struct relay_passage *passage, const void *context)
{
    const struct injector *injector = context;
    fcntl(passage->inner, F_SETFL, 0);
    fcntl(passage->outer, F_SETFL, 0);
    CLEANUP(tls_cleanup) SSL *outer = SSL_new(injector->client);
    CLEANUP(tls_cleanup) SSL *inner = authority_accept(passage->inner, passage->host);
    if (!outer || !inner || !connect_verified(outer, passage))
        return;
    if (SSL_accept(inner) != 1) {
        passage->complain(passage,
                          "the script does not trust the run's certificates in $SSL_CERT_FILE, which a key that "
                          "is set with --host needs");
        return;
    }
    CLEANUP(stream_cleanup) BIO *inner_stream = stream_of(inner), *outer_stream = stream_of(outer);
    if (inner_stream && outer_stream && injector_exchange(injector, passage, inner_stream, outer_stream))
        SSL_shutdown(inner);
}

bool injector_open(struct injector **out, struct error *err)
{
    static struct injector *latest;
    struct arena *arena = arena_open();
    struct injector *injector = *out = ARENA_NEW(arena, struct injector);
    *injector = (struct injector){
        arena, {.carry = carry, .context = injector}, .client = SSL_CTX_new(TLS_client_method()), .earlier = latest};
    latest = injector;
    if (!injector->client || !SSL_CTX_set_default_verify_paths(injector->client))
        return fail(err, ERROR_SYSTEM, "OpenSSL could not load the trusted certificates");
    SSL_CTX_set_verify(injector->client, SSL_VERIFY_PEER, NULL);
    authority_prepare();
    return true;
}

const char *injector_add(struct injector *injector, struct slice value, const char *hosts)
{
    struct arena *arena = injector->arena;
    struct digest random = digest_random();
    struct bound_secret secret = {
        slice_of(arena_printf(arena, "skillvet-%.40s", random.hex)), arena_copy(arena, value), {0}};
    for (struct slice rest = slice_of(hosts), host; slice_next_word(&rest, " ", &host);) {
        LIST_PUSH(arena, &secret.hosts, arena_string(arena, host));
        LIST_PUSH(arena, &injector->interceptor.hosts, *LIST_LAST(&secret.hosts));
    }
    LIST_PUSH(arena, &injector->secrets, secret);
    return secret.placeholder.ptr;
}

const struct relay_interceptor *injector_interceptor(const struct injector *injector)
{
    return &injector->interceptor;
}
