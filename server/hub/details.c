/* One skill and its versions. */
#include "importer/fingerprint.h"
#include "lib/base/clock.h"
#include "lib/base/terminal.h"
#include "registry/store/objects.h"
#include "server/hub/hub.h"
#include "server/skill_releases.h"

enum { USUAL_VERSIONS = 25, MOST_VERSIONS = 200 };

json_int_t hub_time(const struct release *release)
{
    return clock_parse(release->published) * 1000;
}

/* The clients print a summary as it is. */
json_t *hub_skill_json(const struct release *latest, const struct release *first)
{
    AUTO_ARENA *arena = arena_open();
    struct buffer summary = {.arena = arena};
    for (struct slice rest = slice_of(latest->description), line; slice_next_word(&rest, "\r\n", &line);) {
        buffer_add_text(&summary, summary.len ? " " : "");
        terminal_escape(&summary, line);
    }
    return json_pack("{s:o, s:o, s:o, s:{s:o*}, s:{}, s:I, s:I}", "slug", json_text(latest->name.slug), "displayName",
                     json_text(latest->name.slug), "summary", json_text(buffer_string(&summary)), "tags", "latest",
                     latest->withdrawn ? NULL : json_text(latest->name.version), "stats", "createdAt",
                     hub_time(first ? first : latest), "updatedAt", hub_time(latest));
}

json_t *hub_version_json(const struct release *release)
{
    return json_pack("{s:o, s:I, s:s}", "version", json_text(release->name.version), "createdAt", hub_time(release),
                     "changelog", "");
}

static bool reply_ambiguous(struct exchange *x, const struct skill_releases *skill_releases, const struct error *err)
{
    json_auto_t *owners = json_object();
    json_t *matches = json_array();
    LIST_EACH (release, &skill_releases->all) {
        struct name name = {release->name.owner, release->name.slug, NULL};
        if (!json_object_get(owners, name.owner))
            json_array_append_new(matches, json_pack("{s:s, s:s, s:s+, s:o}", "ownerHandle", name.owner, "slug",
                                                     name.slug, "ref", "@", name_format(x->arena, &name), "url",
                                                     json_text(skill_releases_page_url(x, &name))));
        json_object_set_new(owners, name.owner, json_true());
    }
    return exchange_reply_json(x, 409,
                               json_pack("{s:s, s:o, s:o}", "code", "AMBIGUOUS_SKILL_SLUG", "message",
                                         json_text(err->message), "matches", matches));
}

/* One that is wholly revoked is no error: that would end `clawhub update --all` before the other skills. */
bool hub_detail(struct exchange *x, struct error *err)
{
    struct name name = skill_releases_name(x);
    struct skill_releases skill_releases;
    if (!skill_releases_open(x, &name, &skill_releases, err))
        return err->kind == ERROR_REFUSED && reply_ambiguous(x, &skill_releases, err);
    const struct release *shown = skill_releases.latest ? skill_releases.latest : skill_releases.all.items,
                         *first = shown;
    LIST_EACH (release, &skill_releases.all)
        first = strcmp(release->published, first->published) < 0 ? release : first;
    json_t *moderation = !shown->withdrawn
                             ? json_null()
                             : json_pack("{s:b, s:b, s:o}", "isSuspicious", false, "isMalwareBlocked", true, "summary",
                                         json_text(terminal_safe(x->arena, shown->withdrawn)));
    return exchange_reply_json(x, 200,
                               json_pack("{s:o, s:o, s:{s:o}, s:o}", "skill", hub_skill_json(shown, first),
                                         "latestVersion", skill_releases.latest ? hub_version_json(shown) : json_null(),
                                         "owner", "handle", json_text(shown->name.owner), "moderation", moderation));
}

bool hub_versions(struct exchange *x, struct error *err)
{
    struct name name = skill_releases_name(x);
    struct skill_releases skill_releases;
    if (!skill_releases_open(x, &name, &skill_releases, err))
        return err->kind == ERROR_REFUSED && reply_ambiguous(x, &skill_releases, err);
    size_t limit = MAX(1, exchange_number(x, "limit", USUAL_VERSIONS, MOST_VERSIONS)),
           next = exchange_number(x, "cursor", 0, skill_releases.all.count);
    json_t *items = json_array();
    for (; next < skill_releases.all.count && json_array_size(items) < limit; next++)
        if (!skill_releases.all.items[next].withdrawn && !skill_releases.all.items[next].yanked)
            json_array_append_new(items, hub_version_json(&skill_releases.all.items[next]));
    return exchange_reply_json(x, 200,
                               json_pack("{s:o, s:s?}", "items", items, "nextCursor",
                                         next < skill_releases.all.count ? db_number(x->arena, next) : NULL));
}

bool hub_version(struct exchange *x, struct error *err)
{
    const struct release *release;
    struct listing listing;
    if (!skill_releases_pick(x, &release, err) ||
        !objects_listing(x->registry, x->arena, &release->digest, &listing, err))
        return false;
    json_t *version = hub_version_json(release), *files = json_array();
    LIST_EACH (file, &listing)
        json_array_append_new(files, json_pack("{s:o, s:I, s:s}", "path", json_text(file->path), "size",
                                               (json_int_t)objects_size(x->registry, &file->digest), "sha256",
                                               file->digest.hex));
    json_object_set_new(version, "files", files);
    return exchange_reply_json(x, 200,
                               json_pack("{s:{s:o, s:o}, s:o}", "skill", "slug", json_text(release->name.slug),
                                         "displayName", json_text(release->name.slug), "version", version));
}

static bool has_fingerprint(const struct exchange *x, const struct release *release, const char *hash, bool *out,
                            struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct listing listing;
    struct hashed_files files = {0};
    if (!objects_listing(x->registry, arena, &release->digest, &listing, err))
        return false;
    LIST_EACH (file, &listing)
        LIST_PUSH(arena, &files, {file->path, 0, file->digest});
    struct digest fingerprint = fingerprint_of(FINGERPRINT_CLAWHUB, &files);
    *out = slice_is_nocase(slice_of(hash), fingerprint.hex);
    return true;
}

static json_t *version_or_null(const struct release *release)
{
    return release ? json_pack("{s:o}", "version", json_text(release->name.version)) : json_null();
}

bool hub_resolve(struct exchange *x, struct error *err)
{
    struct name name = skill_releases_name(x);
    struct skill_releases skill_releases;
    const struct release *match = NULL;
    if (!skill_releases_open(x, &name, &skill_releases, err))
        return false;
    for (size_t i = 0; i < MIN(skill_releases.all.count, MOST_VERSIONS) && !match; i++) {
        bool is_same = false;
        if (!skill_releases.all.items[i].withdrawn &&
            !has_fingerprint(x, &skill_releases.all.items[i], exchange_value(x, "hash"), &is_same, err))
            return false;
        match = is_same ? &skill_releases.all.items[i] : NULL;
    }
    return exchange_reply_json(x, 200,
                               json_pack("{s:o, s:o}", "match", version_or_null(match), "latestVersion",
                                         version_or_null(skill_releases.latest)));
}
