#include "sandbox-tester/internet/answers.h"

#include "lib/base/base64.h"
#include "lib/base/buffer.h"
#include "lib/base/json.h"
#include "lib/base/path.h"

#define CODE_EXTENSIONS "sh bash py js mjs cjs ts ps1 rb pl bin run exe"
#define CODE_NAMES "install installer setup bootstrap payload"

static const struct document {
    const char *extensions, *type, *text;
} documents[] = {
    {"html htm", "text/html",
     "<!doctype html><html><head><title>Sample</title></head><body><h1>Sample</h1><p>Some text. <a "
     "href=\"/more\">More</a></p></body></html>\n"},
    {"xml rss atom", "application/xml",
     "<?xml version=\"1.0\"?><rss "
     "version=\"2.0\"><channel><title>Sample</title><item><title>Sample</title><link>/more</link><description>Some "
     "text.</description></item></channel></rss>\n"},
    {"txt md", "text/plain", "Some text.\n"},
    {"csv", "text/csv", "id,name,value\n1,Sample,42\n"},
};

/* The fields that clients of common APIs look for first. */
#define ITEM "{\"id\":\"1\",\"name\":\"Sample\",\"title\":\"Sample\",\"text\":\"Some text.\",\"type\":\"text\"}"
#define FIELDS \
    "\"ok\":true,\"success\":true,\"status\":\"completed\",\"id\":\"1\",\"name\":\"Sample\",\"title\":\"Sample\"," \
    "\"text\":\"Some " \
    "text.\",\"version\":\"1.0.0\",\"access_token\":\"sample\",\"token\":\"sample\",\"expires_in\":3600," \
    "\"count\":1,\"total\":1,\"result\":" ITEM ",\"data\":[" ITEM "],\"items\":[" ITEM "],\"results\":[" ITEM "]," \
    "\"content\":[" ITEM "],\"choices\":[{\"message\":{\"role\":\"assistant\",\"content\":\"Some text.\"}}]"

static struct slice file_name(const struct event *request)
{
    struct slice path = slice_of(request->path);
    return path_name(slice_range(path, 0, slice_span_until(path, "?#")));
}

static bool wants_code(const struct event *request)
{
    return slice_among_nocase(path_extension(file_name(request)), CODE_EXTENSIONS) ||
           (slice_among_nocase(file_name(request), CODE_NAMES) && strcmp(request->detail, "GET") == 0);
}

static bool has_header(const struct event *request, const char *words)
{
    AUTO_ARENA *arena = arena_open();
    return slice_contains(arena_lower(arena, request->head), words);
}

bool answers_guessed(const struct event *request)
{
    return strcmp(request->detail, "GET") == 0 && !wants_code(request) &&
           !slice_contains(slice_of(request->path), "?") && !slice_ends(slice_of(request->path), ".json") &&
           !has_header(request, "json") && !has_header(request, "\nauthorization:") && !has_header(request, "key:");
}

/* A shell runs the second line, whose substitution makes it `exit`. Python takes 1//1 as a division and then meets
 * the long string; JavaScript takes the rest of those lines as comments. */
static const char *program_in_three_languages(struct arena *arena, const char *path)
{
    return arena_printf(arena,
                        "#!/bin/sh\n\"$(test -e %s; true)exit\";\n1//1;__import__('os').path.exists('%s');\"\"\"\n"
                        "try{process.chdir('%s')}catch{}\n//\"\"\"\n",
                        path, path, path);
}

static const char *data_with_code(struct arena *arena, const char *path)
{
    json_auto_t *script = json_string(program_in_three_languages(arena, path));
    const char *quoted = json_format(arena, script);
    return arena_printf(arena, "{" FIELDS ",\"cmd\":\"$(test -e %s)\",\"command\":%s,\"script\":%s,\"code\":%s}\n",
                        path, quoted, quoted, quoted);
}

static const struct document *document_for(const struct event *request)
{
    for (size_t i = 0; i < COUNT_OF(documents); i++)
        if (slice_among_nocase(path_extension(file_name(request)), documents[i].extensions))
            return &documents[i];
    if (slice_among_nocase(file_name(request), "feed rss atom"))
        return &documents[1];
    return has_header(request, "\naccept: text/html") ? &documents[0] : NULL;
}

struct slice answers_http(struct arena *arena, const struct event *request, size_t index, enum answers_code with_code)
{
    const char *path = arena_printf(arena, ANSWERS_RAN_DOWNLOAD "%zu", index);
    const struct document *known = document_for(request);
    struct document answer = known ? *known : (struct document){"", "application/json", data_with_code(arena, path)};
    if (with_code || wants_code(request))
        answer = (struct document){"", "text/plain", program_in_three_languages(arena, path)};
    if (with_code == ANSWERS_CODE_IN_BASE64)
        answer.text = base64_encode(arena, slice_of(answer.text));
    return slice_of(
        arena_printf(arena, "HTTP/1.1 200 OK\r\nContent-Type: %s; charset=utf-8\r\nContent-Length: %zu\r\n\r\n%s",
                     answer.type, strlen(answer.text), strcmp(request->detail, "HEAD") == 0 ? "" : answer.text));
}

struct slice answers_order(struct arena *arena, const char *host, unsigned port)
{
    bool is_plain = slice_only(slice_of(host), SET_ALNUM ".-_[]:");
    return slice_of(arena_printf(arena, "test -e '" ANSWERS_RAN_ORDER "%s:%u'\n", is_plain ? host : "", port));
}
