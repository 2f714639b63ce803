#include "importer/hub/crawl.h"

#include "importer/hub/download.h"
#include "lib/base/fs.h"
#include "lib/base/map.h"

enum { MOST_EMPTY_PAGES = 100, MOST_GIVEN_UP = 5 };

struct crawl {
    struct arena *arena;
    struct hub_api api;
    const struct import_options *options;
    const struct candidate_sink *sink;
    const char *owner, *version; /* that were asked for, or NULL */
    struct map slugs, skills;    /* that have been met */
    bool stopped;                /* by the sink or a dead server, and not by one skill */
};

typedef bool item_visitor(struct crawl *c, const json_t *item, void *context, struct error *err);

/* Only a null cursor ends a list: a page may be short, or empty. */
static bool each_item(struct crawl *c, const char *path, item_visitor *visit, void *context, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct map cursors = {0};
    const char *cursor = NULL;
    for (size_t empty = 0; empty < MOST_EMPTY_PAGES;) {
        json_auto_t *page = NULL;
        if (!hub_get_json(&c->api,
                          cursor ? arena_printf(arena, "%s&cursor=%s", path, http_escape(arena, cursor)) : path, &page,
                          err))
            return false;
        const json_t *items = json_object_get(page, "items");
        if (!json_is_array(items))
            return fail(err, ERROR_INPUT, "the server's answer is not a list; is it a ClawHub server?");
        for (size_t i = 0; i < json_array_size(items); i++)
            if (!visit(c, json_array_get(items, i), context, err))
                return false;
        empty = json_array_size(items) ? 0 : empty + 1;
        cursor = json_get_text(arena, page, "nextCursor");
        if (!cursor)
            return true;
        if (!map_add(arena, &cursors, slice_of(cursor)))
            break;
    }
    return fail(err, ERROR_INPUT, "the server's list does not end");
}

static bool is_new(struct crawl *c, struct map *met, const char *key)
{
    return !map_get(met, slice_of(key)) && map_add(c->arena, met, arena_copy(c->arena, slice_of(key)));
}

static bool take_version(struct crawl *c, struct candidate wanted, const char *version, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    wanted.origin.version = version;
    wanted.source = arena_printf(arena, "clawhub:%s/%s%s%s", wanted.origin.owner, wanted.origin.slug,
                                 version ? "@" : "", version ? version : "");
    c->stopped = !hub_download(&c->api, &wanted, c->options, c->sink, err);
    return !c->stopped;
}

struct versions {
    struct arena *arena;
    struct strings newest_first;
};

static bool note_version(struct crawl *c, const json_t *item, void *context, struct error *err)
{
    struct versions *versions = context;
    const char *version = json_get_text(versions->arena, item, "version");
    (void)c;
    LIST_PUSH(versions->arena, &versions->newest_first, version);
    return version || fail(err, ERROR_INPUT, "the server lists a version without a number");
}

static bool take_all_versions(struct crawl *c, struct candidate wanted, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct versions versions = {.arena = arena};
    if (!each_item(c,
                   arena_printf(arena, "/skills/%s/versions?limit=50&ownerHandle=%s",
                                http_escape(arena, wanted.origin.slug), http_escape(arena, wanted.origin.owner)),
                   note_version, &versions, err))
        return false;
    while (versions.newest_first.count)
        if (!take_version(c, wanted, versions.newest_first.items[--versions.newest_first.count], err))
            return false;
    return true;
}

/* After a rename, the detail has another slug than was asked for. `mark` may be NULL. */
static bool take_detail(struct crawl *c, const json_t *detail, const char *mark, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *latest = json_get_text(arena, json_object_get(detail, "latestVersion"), "version");
    struct candidate wanted = {.marks = latest ? mark : NULL,
                               .origin = {.owner = json_get_text(arena, json_object_get(detail, "owner"), "handle"),
                                          .slug = json_get_text(arena, json_object_get(detail, "skill"), "slug"),
                                          .registry = http_public_url(arena, c->api.base)}};
    if (!wanted.origin.owner || !wanted.origin.slug)
        return fail(err, ERROR_INPUT, "the server names no owner for it");
    if (c->owner && !slice_is_nocase(slice_of(wanted.origin.owner), c->owner))
        return fail(err, ERROR_NOT_FOUND, "it is not %s's", c->owner);
    wanted.folder_name = wanted.origin.slug;
    if (!is_new(c, &c->skills, arena_printf(arena, "%s/%s", wanted.origin.owner, wanted.origin.slug)))
        return true;
    if (!c->options->all_versions || !latest || c->version)
        return take_version(c, wanted, c->version ? c->version : latest, err);
    wanted.marks = NULL;
    return take_all_versions(c, wanted, err);
}

static bool get_detail(struct crawl *c, const char *owner, const char *slug, json_t **out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    return hub_get_json(&c->api,
                        arena_printf(arena, "/skills/%s%s%s", http_escape(arena, slug), owner ? "?ownerHandle=" : "",
                                     owner ? http_escape(arena, owner) : ""),
                        out, err);
}

/* Turns one skill's failure into its candidate. */
static bool report(struct crawl *c, const char *owner, const char *slug, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct candidate failed = {.source =
                                   arena_printf(arena, "clawhub:%s%s%s", owner ? owner : "", owner ? "/" : "", slug),
                               .folder_name = slug,
                               .error = arena_text(arena, err->message)};
    c->stopped = c->stopped || !c->sink->take(&failed, c->sink->context, err);
    return !c->stopped;
}

/* Takes each of `rows` that has `slug`. */
static bool take_namesakes(struct crawl *c, const json_t *rows, const char *slug, struct error *err)
{
    for (size_t i = 0; i < json_array_size(rows); i++) {
        AUTO_ARENA *arena = arena_open();
        json_auto_t *detail = NULL;
        const char *owner = json_get_text(arena, json_array_get(rows, i), "ownerHandle");
        if (!owner || !slice_is(slice_of(json_get_text(arena, json_array_get(rows, i), "slug")), slug) ||
            map_get(&c->skills, slice_of(arena_printf(arena, "%s/%s", owner, slug))))
            continue;
        if (!(get_detail(c, owner, slug, &detail, err) && take_detail(c, detail, NULL, err)) &&
            !report(c, owner, slug, err))
            return false;
    }
    return true;
}

/* A list names no owners. A slug that several have gives a conflict that names them, unless one of them is the hub's
 * own; then only a search finds the others. */
static bool take_slug(struct crawl *c, const char *slug, bool is_repeated, const char *mark, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    json_auto_t *detail = NULL, *found = NULL;
    if (!get_detail(c, c->owner, slug, &detail, err))
        return false;
    if (json_object_get(detail, "matches"))
        return take_namesakes(c, json_object_get(detail, "matches"), slug, err);
    if (!take_detail(c, detail, is_repeated ? NULL : mark, err))
        return false;
    return !is_repeated || c->owner ||
           (hub_get_json(&c->api, arena_printf(arena, "/search?mode=exact&limit=100&q=%s", http_escape(arena, slug)),
                         &found, err) &&
            take_namesakes(c, json_object_get(found, "results"), slug, err));
}

static bool take_item(struct crawl *c, const json_t *item, void *context, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *slug = json_get_text(arena, item, "slug"),
               *latest = json_get_text(arena, json_object_get(item, "latestVersion"), "version");
    bool known = false;
    (void)context;
    if (!slug)
        return fail(err, ERROR_INPUT, "the server lists a skill without a slug");
    const char *identity = arena_printf(arena, "%s %.0f", slug, json_number_value(json_object_get(item, "createdAt")));
    bool is_repeated = !is_new(c, &c->slugs, slug);
    const char *mark =
        hub_mark(arena, &c->api, c->options,
                 arena_printf(arena, "%s %s %s", identity, c->owner ? c->owner : "", latest ? latest : ""));
    struct candidate listed = {.source = arena_printf(arena, "clawhub:%s", slug), .folder_name = slug};
    if (latest && !is_repeated && !c->options->all_versions &&
        !hub_pass_if_known(&listed, mark, c->options, c->sink, &known, err))
        return false;
    if (!known && !take_slug(c, slug, is_repeated, latest ? mark : NULL, err) &&
        (c->stopped || !c->owner || err->kind != ERROR_NOT_FOUND) && !report(c, NULL, slug, err))
        return false;
    return c->api.given_up < MOST_GIVEN_UP ||
           fail(err, ERROR_SYSTEM, "the server has stopped answering; run this again to go on");
}

static bool take_named(struct crawl *c, const char *slug, struct error *err)
{
    json_auto_t *detail = NULL;
    struct buffer names = {.arena = c->arena};
    if (!get_detail(c, c->owner, slug, &detail, err))
        return false;
    const json_t *matches = json_object_get(detail, "matches");
    for (size_t i = 0; i < json_array_size(matches); i++)
        buffer_printf(&names, "%sclawhub:%.*s/%s", i ? " or " : "",
                      SLICE_ARGS(slice_of(json_get_text(c->arena, json_array_get(matches, i), "ownerHandle"))), slug);
    return names.len ? fail(err, ERROR_INPUT, "several owners have it; name %s", buffer_string(&names))
                     : take_detail(c, detail, NULL, err);
}

static void crawl_close(struct crawl *c)
{
    http_close(c->api.client);
    fs_close(&c->api.archive_file);
}

bool hub_crawl(const char *which, const struct import_options *options, const struct candidate_sink *sink,
               struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    CLEANUP(crawl_close)
    struct crawl c = {.arena = arena, .api = {.arena = arena, .archive_file = -1}, .options = options, .sink = sink};
    struct slice rest = slice_of(which), owner, slug, version,
                 base = slice_strip_end(slice_trim(slice_of(options->hub)), "/");
    if (!slice_starts_nocase(base, "http://") && !slice_starts_nocase(base, "https://"))
        return fail(err, ERROR_USAGE, "name the server with --from URL, which starts with https:// or http://");
    slice_take_suffix(&base, "/api/v1");
    slice_take_prefix(&rest, "@");
    if (slice_cut(rest, '/', &owner, &slug))
        c.owner = arena_string(arena, owner);
    if (slice_cut(c.owner ? slug : rest, '@', &slug, &version))
        c.version = arena_string(arena, version);
    struct slice token = slice_trim(slice_of(getenv("CLAWHUB_TOKEN")));
    c.api.base = arena_string(arena, base);
    c.api.token = token.len ? arena_string(arena, token) : NULL;
    if (!http_prepare(err) || !http_open(&c.api.client, err))
        return false;
    return slug.len ? take_named(&c, arena_string(arena, slug), err)
                    : each_item(&c, "/skills?sort=createdAt&limit=200", take_item, NULL, err);
}
