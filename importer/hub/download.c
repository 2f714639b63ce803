#include "importer/hub/download.h"

#include "importer/import.h"
#include "importer/receipts.h"
#include "lib/base/map.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"

struct download {
    struct arena *arena;
    struct candidate candidate;
    const json_t *listed;    /* the version's files */
    const char *path, *hash; /* or the folder in a repository's archive, and its content hash */
    const struct candidate_sink *sink;
    bool delivered, sink_failed;
};

const char *hub_mark(struct arena *arena, const struct hub_api *api, const struct import_options *options,
                     const char *what)
{
    struct digest mark = digest_of(slice_of(arena_printf(arena, "%s\n%s\n%s", http_public_url(arena, api->base),
                                                         options->owner ? options->owner : "", what)));
    return arena_text(arena, mark.hex);
}

bool hub_pass_if_known(const struct candidate *wanted, const char *mark, const struct import_options *options,
                       const struct candidate_sink *sink, bool *known, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct candidate candidate = *wanted;
    candidate.known_as = options->recall ? options->recall(arena, mark, options->context) : NULL;
    *known = candidate.known_as != NULL;
    return !*known || sink->take(&candidate, sink->context, err);
}

/* A hub leaves a lost file out of its zip without a word. */
static bool check_against_list(struct download *d, const struct candidate *found, struct error *err)
{
    struct map digests = {0};
    for (size_t i = 0; i < json_array_size(d->listed); i++) {
        const json_t *entry = json_array_get(d->listed, i);
        const char *path =
            utf8_compose(d->arena, path_normalise(d->arena, slice_of(json_get_text(d->arena, entry, "path")))).ptr;
        const struct file *file = files_find(&found->files, path);
        file = file ? file : files_find(&found->aside, path);
        struct digest actual = digest_of(file ? file->bytes : SLICE(""));
        map_add(d->arena, &digests, slice_of(path));
        if (!file)
            return fail(err, ERROR_UNTRUSTED, "the download lacks %s, which its file list has", path);
        /* The hub's own _meta.json takes the place of an author's. */
        if (!slice_is_nocase(slice_of(json_get_text(d->arena, entry, "sha256")), actual.hex) &&
            strcmp(path, "_meta.json") != 0)
            return fail(err, ERROR_UNTRUSTED, "%s does not have the hash that its file list gives", path);
    }
    LIST_EACH (file, &found->files)
        if (!map_get(&digests, slice_of(file->path)) && strcmp(file->path, RECEIPTS_CARD) != 0)
            return fail(err, ERROR_UNTRUSTED, "the download has %s, which its file list lacks", file->path);
    return true;
}

/* The hub hashes an archive's entries, where a link holds its target. At a repository's root it leaves out folders. */
static bool check_content_hash(struct download *d, const struct candidate *found, struct error *err)
{
    struct files entries = {found->files.items, found->files.count, 0};
    struct hashed_files files = {0};
    struct digest claimed;
    LIST_EACH (file, &found->aside)
        LIST_PUSH(d->arena, &entries, *file);
    LIST_EACH (omission, &found->omissions)
        if (omission->kind == OMITTED_LINK)
            LIST_PUSH(d->arena, &entries, {omission->path, slice_of(omission->detail)});
    LIST_EACH (entry, &entries)
        if (*d->path || !strchr(entry->path, '/'))
            LIST_PUSH(d->arena, &files, fingerprint_file(entry));
    struct digest actual = fingerprint_of(FINGERPRINT_GITHUB, &files);
    return (digest_parse(slice_of(d->hash), &claimed) && digest_equal(&claimed, &actual)) ||
           fail(err, ERROR_UNTRUSTED, "the repository's folder does not have the content hash that the hub gives");
}

static bool take(const struct candidate *found, void *context, struct error *err)
{
    struct download *d = context;
    struct slice folder = slice_of(found->source), top;
    if (d->path)
        slice_cut(folder, '/', &top, &folder);
    if (d->delivered || !slice_is(folder, d->path))
        return true;
    if (found->error)
        return fail(err, ERROR_INPUT, "%s", found->error);
    LIST_EACH (omission, &found->omissions)
        LIST_PUSH(d->arena, &d->candidate.omissions, *omission);
    if (!(d->path ? check_content_hash : check_against_list)(d, found, err))
        return false;
    d->candidate.files = found->files;
    receipts_drop_card(d->arena, &d->candidate);
    d->delivered = true;
    d->sink_failed = !d->sink->take(&d->candidate, d->sink->context, err);
    return !d->sink_failed;
}

static bool unpack(struct download *d, struct slice zip, struct error *err)
{
    return import_unpack(zip, &(struct candidate_sink){take, d}, err) &&
           (d->delivered || fail(err, ERROR_INPUT, "the download has no SKILL.md where the hub says"));
}

/* Marks the candidate with `what`, and passes it as known if it is. */
static bool pass_or_mark(struct hub_api *api, struct download *d, const struct import_options *options,
                         const char *what, struct error *err)
{
    const struct origin *origin = &d->candidate.origin;
    const char *mark =
        hub_mark(d->arena, api, options, arena_printf(d->arena, "%s/%s@%s", origin->owner, origin->slug, what));
    d->candidate.marks = arena_printf(d->arena, "%s %s", mark, d->candidate.marks ? d->candidate.marks : "");
    d->sink_failed = !hub_pass_if_known(&d->candidate, mark, options, d->sink, &d->delivered, err);
    return !d->sink_failed;
}

static bool from_hub(struct hub_api *api, struct download *d, const struct import_options *options, const char *owner,
                     struct error *err)
{
    struct origin *origin = &d->candidate.origin;
    const char *slug = http_escape(d->arena, origin->slug), *version = http_escape(d->arena, origin->version);
    json_auto_t *detail = NULL;
    struct http_reply reply;
    if (!pass_or_mark(api, d, options, origin->version, err) || d->delivered)
        return !d->sink_failed;
    if (!hub_get_json(api, arena_printf(d->arena, "/skills/%s/versions/%s?%s", slug, version, owner), &detail, err))
        return false;
    d->listed = json_object_get(json_object_get(detail, "version"), "files");
    origin->published = origin_time(d->arena, json_object_get(detail, "version"), "createdAt");
    if (!json_array_size(d->listed))
        return fail(err, ERROR_UNTRUSTED, "the server gives no file list to check the download against");
    return hub_get(api, d->arena, arena_printf(d->arena, "/download?slug=%s&version=%s&%s", slug, version, owner),
                   LIMIT_SKILL_BYTES, &reply, err) &&
           unpack(d, reply.body, err);
}

static bool from_github(struct hub_api *api, struct download *d, const struct import_options *options,
                        const char *owner, struct error *err)
{
    json_auto_t *pointer = NULL;
    struct slice zip;
    if (!hub_get_json(
            api, arena_printf(d->arena, "/download?slug=%s&%s", http_escape(d->arena, d->candidate.origin.slug), owner),
            &pointer, err))
        return false;
    const char *url = json_get_text(d->arena, pointer, "archiveUrl");
    d->hash = json_get_text(d->arena, pointer, "contentHash");
    d->path = path_normalise(d->arena, slice_strip(slice_of(json_get_text(d->arena, pointer, "path")), "/")).ptr;
    d->path = strcmp(d->path, ".") == 0 ? "" : d->path;
    if (!url || !d->hash)
        return fail(err, ERROR_INPUT, "it has neither a version nor a repository");
    return pass_or_mark(api, d, options, d->hash, err) &&
           (d->delivered || (hub_get_elsewhere(api, d->arena, url, &zip, err) && unpack(d, zip, err)));
}

bool hub_download(struct hub_api *api, const struct candidate *wanted, const struct import_options *options,
                  const struct candidate_sink *sink, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct download d = {.arena = arena, .candidate = *wanted, .sink = sink};
    const char *owner = arena_printf(arena, "ownerHandle=%s", http_escape(arena, wanted->origin.owner));
    if ((wanted->origin.version ? from_hub : from_github)(api, &d, options, owner, err) || d.delivered || d.sink_failed)
        return !d.sink_failed;
    struct candidate failed = *wanted;
    failed.error = arena_text(arena, err->message);
    return sink->take(&failed, sink->context, err);
}
