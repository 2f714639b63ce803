#include "lib/net/http.h"

#include "lib/base/fs.h"
#include "lib/base/library.h"

#define CURL_DISABLE_TYPECHECK /* which would make macros of the functions */
#include <curl/curl.h>
#undef curl_easy_setopt

#define FUNCTIONS(each) \
    each(curl_easy_cleanup) each(curl_easy_init) each(curl_easy_perform) each(curl_easy_setopt) \
        each(curl_easy_strerror) each(curl_easy_unescape) each(curl_free) each(curl_global_init)

static struct {
    FUNCTIONS(LIBRARY_SLOT)
} libcurl;

DEFINE_CLEANUP(curl_cleanup, CURL *, libcurl.curl_easy_cleanup)

struct download {
    int fd;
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
    return fs_write_all(download->fd, bytes, download->err);
}

static size_t on_body(const char *bytes, size_t size, size_t count, void *context)
{
    struct download *download = context;
    download->failed = !store(download, (struct slice){bytes, size * count});
    return download->failed ? CURL_WRITEFUNC_ERROR : size * count;
}

bool http_download(const char *url, int fd, size_t limit, struct error *err)
{
    char cause[CURL_ERROR_SIZE] = "";
    struct download download = {.fd = fd, .limit = limit, .err = err};
    CLEANUP(curl_cleanup) CURL *curl = libcurl.curl_easy_init();
    const char *redirects = slice_starts_nocase(slice_of(url), "https:") ? "https" : "http,https";
    if (!curl || libcurl.curl_easy_setopt(curl, CURLOPT_URL, url) ||
        libcurl.curl_easy_setopt(curl, CURLOPT_PROTOCOLS_STR, "http,https") ||
        libcurl.curl_easy_setopt(curl, CURLOPT_REDIR_PROTOCOLS_STR, redirects))
        return fail(err, ERROR_SYSTEM, "libcurl refused the request");
    libcurl.curl_easy_setopt(curl, CURLOPT_FOLLOWLOCATION, 1L);
    libcurl.curl_easy_setopt(curl, CURLOPT_MAXREDIRS, 8L);
    libcurl.curl_easy_setopt(curl, CURLOPT_FAILONERROR, 1L);
    libcurl.curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    libcurl.curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 30L);
    libcurl.curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 100L);
    libcurl.curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, 30L);
    libcurl.curl_easy_setopt(curl, CURLOPT_USERAGENT, "skillvet");
    libcurl.curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, cause);
    libcurl.curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, on_body);
    libcurl.curl_easy_setopt(curl, CURLOPT_WRITEDATA, &download);
    CURLcode code = libcurl.curl_easy_perform(curl);
    if (download.failed)
        return false;
    return code == CURLE_OK ||
           fail(err, ERROR_INPUT, "the download failed: %s", *cause ? cause : libcurl.curl_easy_strerror(code));
}

const char *http_public_url(struct arena *arena, const char *url)
{
    struct slice whole = slice_of(url), user, host;
    size_t scheme_end = slice_find(whole, SLICE("://"));
    if (scheme_end == SLICE_NONE)
        return url;
    struct slice scheme = slice_range(whole, 0, scheme_end + 3), rest = slice_from(whole, scheme.len);
    struct slice authority = slice_range(rest, 0, slice_span_until(rest, "/?#"));
    rest = slice_from(rest, authority.len);
    struct slice path = slice_range(rest, 0, slice_span_until(rest, "?#"));
    struct slice fragment = slice_from(rest, slice_span_until(rest, "#"));
    if (!slice_cut_last(authority, '@', &user, &host))
        host = authority;
    return arena_printf(arena, "%.*s%.*s%.*s%.*s", SLICE_ARGS(scheme), SLICE_ARGS(host), SLICE_ARGS(path),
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
