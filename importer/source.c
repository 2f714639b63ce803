#include "importer/source.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/net/http.h"
#include "lib/skill/bundle.h"

#define FORGES "github.com gitlab.com codeberg.org bitbucket.org"

static const char *default_name(struct arena *arena, struct slice location)
{
    location = slice_strip_end(slice_range(location, 0, slice_span_until(location, "?#")), "/");
    struct slice name = path_name(bundle_is_main_name(path_name(location)) ? path_parent(location) : location);
    while (slice_among_nocase(path_extension(name), "zip skill tar tgz gz bz2 xz zst git"))
        name.len -= path_extension(name).len + 1;
    return arena_string(arena, name);
}

/* A forge's page for a repository, or for a folder in it, as people copy it from the address bar. */
static bool parse_forge_page(struct arena *arena, struct slice url, struct source *out)
{
    struct slice host, owner, repository, view = SLICE("tree"), ref = SLICE("");
    if (!slice_take_prefix(&url, "https://") || !slice_next(&url, '/', &host) || !slice_among_nocase(host, FORGES) ||
        !slice_next(&url, '/', &owner) || !slice_next(&url, '/', &repository))
        return false;
    slice_take_prefix(&url, "-/");
    if (slice_next(&url, '/', &view))
        slice_next(&url, '/', &ref);
    if (slice_is(view, "blob") && bundle_is_main_name(path_name(url)))
        url = path_parent(url);
    else if (!slice_is(view, "tree"))
        return false;
    out->location =
        arena_printf(arena, "https://%.*s/%.*s/%.*s", SLICE_ARGS(host), SLICE_ARGS(owner), SLICE_ARGS(repository));
    if (ref.len) {
        out->ref = http_unescape(arena, ref);
        out->path = http_unescape(arena, slice_strip(url, "/"));
    }
    return true;
}

static bool parse_url(struct arena *arena, struct slice text, struct source *out, struct error *err)
{
    struct slice url, fragment, ref, path;
    bool is_git = slice_take_prefix(&text, "git+");
    if (!http_prepare(err))
        return false;
    slice_cut(text, '#', &url, &fragment);
    slice_cut(fragment, ':', &ref, &path);
    *out = (struct source){
        .location = arena_string(arena, url),
        .ref = arena_string(arena, ref),
        .path = path_normalise(arena, slice_strip(path, "/")).ptr,
    };
    is_git = parse_forge_page(arena, url, out) || is_git || slice_starts(url, "git://") ||
             slice_ends(slice_strip_end(url, "/"), ".git");
    if (slice_take_prefix(&url, "file://")) {
        slice_take_prefix(&url, "localhost");
        out->location = http_unescape(arena, url);
        out->kind = is_git ? SOURCE_LOCAL_GIT : SOURCE_PATH;
    } else if (slice_starts_nocase(url, "https://") || slice_starts_nocase(url, "http://") ||
               slice_starts(url, "git://")) {
        out->kind = is_git ? SOURCE_REMOTE_GIT : SOURCE_URL;
    } else {
        return fail(err, ERROR_INPUT, "only https, http, git and file URLs are read; fetch it and name the folder");
    }
    if (!out->location || !out->ref || !out->path)
        return fail(err, ERROR_INPUT, "the URL holds an encoded NUL");
    out->name = default_name(arena, slice_of(*out->path ? out->path : out->location));
    return true;
}

bool source_parse(struct arena *arena, const char *text, struct source *out, struct error *err)
{
    struct slice whole = slice_of(text);
    if ((slice_contains(whole, "://") || slice_starts(whole, "git@") || slice_starts(whole, "git+")) &&
        !fs_exists(text))
        return parse_url(arena, whole, out, err);
    *out = (struct source){.kind = SOURCE_PATH, .location = text, .name = default_name(arena, whole)};
    if (slice_among(whole, "openclaw: agents:"))
        out->kind = slice_is(whole, "agents:") ? SOURCE_AGENTS : SOURCE_OPENCLAW;
    else if (slice_take_prefix(&whole, "clawhub:"))
        *out = (struct source){.kind = SOURCE_HUB, .location = whole.ptr, .name = ""};
    return true;
}
