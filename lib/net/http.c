#include "lib/net/http.h"

#include "lib/base/buffer.h"
#include "lib/base/fs.h"
#include "lib/base/library.h"
#include "lib/base/url.h"

#define CURL_DISABLE_TYPECHECK /* which would make macros of the functions */
#include <curl/curl.h>
#include <time.h>
#undef curl_easy_getinfo
#undef curl_easy_setopt

#define FUNCTIONS(each) \
    each(curl_easy_cleanup) each(curl_easy_getinfo) each(curl_easy_header) each(curl_easy_reset) each(curl_easy_init) \
        each(curl_easy_perform) each(curl_easy_setopt) each(curl_easy_strerror) each(curl_easy_unescape) \
            each(curl_free) each(curl_global_init) each(curl_slist_append) each(curl_slist_free_all)

static struct {
    FUNCTIONS(LIBRARY_SLOT)
} libcurl;

DEFINE_CLEANUP(curl_cleanup, CURL *, libcurl.curl_easy_cleanup)
DEFINE_CLEANUP(headers_cleanup, struct curl_slist *, libcurl.curl_slist_free_all)

struct download {
    int fd;
    struct buffer *memory; /* instead, if set */
    size_t received, limit;
    struct error *err;
    bool failed;
};

bool http_prepare(struct error *err)
{
    return library_load("libcurl.so.4", FUNCTIONS(LIBRARY_NAME), &libcurl, err) &&
           (libcurl.curl_global_init(CURL_GLOBAL_DEFAULT) == CURLE_OK ||
            fail(err, ERROR_SYSTEM, "libcurl could not start"));
}

/* Counts bytes as they arrive: Content-Length is the sender's word. */
static bool store(struct download *download, struct slice bytes)
{
    download->received += bytes.len;
    if (download->received > download->limit)
        return fail(download->err, ERROR_LIMIT, "the download passes the limit of %zu MB", download->limit >> 20);
    if (download->memory)
        buffer_add(download->memory, bytes);
    return download->memory || fs_write_all(download->fd, bytes, download->err);
}

static size_t on_body(const char *bytes, size_t size, size_t count, void *context)
{
    struct download *download = context;
    download->failed = !store(download, (struct slice){bytes, size * count});
    return download->failed ? CURL_WRITEFUNC_ERROR : size * count;
}

static void prepare_get(CURL *curl)
{
    libcurl.curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    libcurl.curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 100L);
    libcurl.curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 30L);
}

static bool perform(CURL *curl, const char *url, struct download *download, struct error *err)
{
    char cause[CURL_ERROR_SIZE] = "";
    const char *redirects = slice_starts_nocase(slice_of(url), "https:") ? "https" : "http,https";
    if (libcurl.curl_easy_setopt(curl, CURLOPT_URL, url) ||
        libcurl.curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https") ||
        libcurl.curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, redirects))
        return fail(err, ERROR_SYSTEM, "libcurl refused the request");
    if (getenv("SSL_CERT_FILE"))
        libcurl.curl_easy_setopt(curl, CURLOPT_CAINFO, getenv("SSL_CERT_FILE"));
    libcurl.curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 8L);
    libcurl.curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    libcurl.curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 30L);
    libcurl.curl_easy_setopt(curl, CURLOPT_USERAGENT, "skillvet");
    libcurl.curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, cause);
    libcurl.curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
    libcurl.curl_easy_setopt(curl, CURLOPT_WRITEDATA, download);
    CURLcode code = libcurl.curl_easy_perform(curl);
    libcurl.curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, NULL);
    if (download->failed)
        return false;
    bool will_recur = code == CURLE_TOO_MANY_REDIRECTS || code == CURLE_UNSUPPORTED_PROTOCOL ||
                      code == CURLE_URL_MALFORMAT || code == CURLE_PEER_FAILED_VERIFICATION;
    return code == CURLE_OK ||
           fail(err, will_recur ? ERROR_INPUT : ERROR_SYSTEM, "the %s failed: %s",
                download->memory ? "request" : "download", *cause ? cause : libcurl.curl_easy_strerror(code));
}

bool http_download(const char *url, int fd, size_t limit, struct error *err)
{
    CLEANUP(curl_cleanup) CURL *curl = libcurl.curl_easy_init();
    if (!curl || libcurl.curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L))
        return fail(err, ERROR_SYSTEM, "libcurl could not start");
    prepare_get(curl);
    return perform(curl, url, &(struct download){.fd = fd, .limit = limit, .err = err}, err);
}

bool http_open(struct http_client **out, struct error *err)
{
    *out = libcurl.curl_easy_init();
    return *out || fail(err, ERROR_SYSTEM, "libcurl could not start");
}

void http_close(struct http_client *client)
{
    if (client)
        libcurl.curl_easy_cleanup(client);
}

/* -1 if there is none. */
static int64_t header_number(CURL *curl, const char *name)
{
    struct curl_header *header;
    uint64_t number;
    return libcurl.curl_easy_header(curl, name, 0, CURLH_HEADER, -1, &header) == CURLHE_OK &&
                   slice_to_number(slice_of(header->value), &number)
               ? (int64_t)number
               : -1;
}

/* Seconds, rounded up, from the likes of "6m0s" and "120ms"; 0 if there is no such header. */
static int64_t header_duration(CURL *curl, const char *name)
{
    struct curl_header *header;
    double total = 0;
    if (libcurl.curl_easy_header(curl, name, 0, CURLH_HEADER, -1, &header) != CURLHE_OK)
        return 0;
    for (char *at = header->value; *at >= '0' && *at <= '9'; at += strspn(at, SET_LOWER)) {
        double number = strtod(at, &at);
        total += number * (*at == 'h' ? 3600 : *at != 'm' ? 1 : at[1] == 's' ? 0.001 : 60);
    }
    return (int64_t)MIN(total + 0.999, INT32_MAX);
}

/* RateLimit-Reset is a delay, and X-RateLimit-Reset a Unix time. Both matter only once the allowance is used up. */
static int64_t wanted_pause(CURL *curl, long status)
{
    curl_off_t retry_after = 0;
    int64_t delay = header_number(curl, "RateLimit-Reset"), end = header_number(curl, "X-RateLimit-Reset");
    bool is_spent =
        status == 429 || !header_number(curl, "RateLimit-Remaining") || !header_number(curl, "X-RateLimit-Remaining");
    if (libcurl.curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after) == CURLE_OK && retry_after > 0)
        return retry_after;
    /* OpenAI has one for requests and one for tokens. */
    int64_t own =
        header_duration(curl, header_number(curl, "X-RateLimit-Remaining-Requests") ? "X-RateLimit-Reset-Tokens"
                                                                                    : "X-RateLimit-Reset-Requests");
    if (status == 429 && own)
        return own;
    return !is_spent ? 0 : delay >= 0 ? delay : MAX(end - time(NULL), 0);
}

bool http_send(struct http_client *client, struct arena *arena, const struct http_request *request,
               struct http_reply *out, struct error *err)
{
    struct buffer body = {.arena = arena};
    *out = (struct http_reply){0};
    libcurl.curl_easy_reset(client);
    libcurl.curl_easy_setopt(client, CURLOPT_TIMEOUT, request->seconds);
    CLEANUP(headers_cleanup) struct curl_slist *headers = NULL;
    LIST_EACH (header, &request->headers) {
        headers = libcurl.curl_slist_append(headers, *header);
        if (!headers)
            arena_out_of_memory();
    }
    libcurl.curl_easy_setopt(client, CURLOPT_HTTPHEADER, headers);
    if (request->body.ptr) {
        libcurl.curl_easy_setopt(client, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request->body.len);
        libcurl.curl_easy_setopt(client, CURLOPT_POSTFIELDS, request->body.ptr);
    } else {
        prepare_get(client);
    }
    if (request->token) {
        libcurl.curl_easy_setopt(client, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        libcurl.curl_easy_setopt(client, CURLOPT_XOAUTH2_BEARER, request->token);
    }
    if (!perform(client, request->url, &(struct download){.memory = &body, .limit = request->limit, .err = err}, err))
        return false;
    libcurl.curl_easy_getinfo(client, CURLINFO_RESPONSE_CODE, &out->status);
    out->body = buffer_slice(&body);
    out->wait_seconds = wanted_pause(client, out->status);
    return true;
}

const char *http_escape(struct arena *arena, const char *text)
{
    struct buffer out = {.arena = arena};
    for (const char *at = text; at && *at; at++)
        buffer_printf(&out, strchr(SET_ALNUM "-._~", *at) ? "%c" : "%%%02X", (unsigned char)*at);
    return buffer_string(&out);
}

const char *http_public_url(struct arena *arena, const char *url)
{
    struct url parts = url_split(slice_of(url));
    if (!parts.scheme.len)
        return url;
    struct slice path = slice_range(parts.rest, 0, slice_span_until(parts.rest, "?#"));
    struct slice fragment = slice_from(parts.rest, slice_span_until(parts.rest, "#"));
    return arena_printf(arena, "%.*s%.*s%.*s%.*s", SLICE_ARGS(parts.scheme), SLICE_ARGS(parts.host), SLICE_ARGS(path),
                        SLICE_ARGS(fragment));
}

const char *http_unescape(struct arena *arena, struct slice text)
{
    int len = 0;
    char *plain = text.len ? libcurl.curl_easy_unescape(NULL, text.ptr, (int)text.len, &len) : NULL;
    const char *copy = arena_string(arena, (struct slice){plain, (size_t)len});
    libcurl.curl_free(plain);
    return copy;
}
