#include "importer/receipts.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/net/http.h"
#include "lib/skill/limits.h"

static json_t *read_json(const struct candidate *candidate, const char *path)
{
    const struct file *file = files_find(&candidate->aside, path);
    json_t *json = NULL;
    struct error senseless;
    return file && file->bytes.len <= MEGABYTE && json_parse(file->bytes, &json, &senseless) ? json : NULL;
}

static void claim(struct arena *arena, const char **field, const json_t *json, const char *key)
{
    const char *text = json_get_text(arena, json, key);
    *field = text && *text && strlen(text) <= LIMIT_NAME_BYTES ? text : *field;
}

/* Authors copy these along with a skill, so one counts only in the folder OWNER/SLUG that it names. */
static bool read_archive_entry(struct arena *arena, struct candidate *candidate)
{
    json_auto_t *meta = read_json(candidate, "_meta.json");
    const json_t *latest = json_object_get(meta, "latest");
    struct origin origin = {.published = origin_time(arena, latest, "publishedAt")};
    struct slice path = slice_of(candidate->unread ? fs_real_path(arena, candidate->unread) : candidate->source);
    claim(arena, &origin.owner, meta, "owner");
    claim(arena, &origin.slug, meta, "slug");
    claim(arena, &origin.version, latest, "version");
    struct slice owner = path_name(path_parent(path)), before;
    if (slice_contains(owner, ":"))
        slice_cut_last(owner, ':', &before, &owner); /* of git+URL#REF:PATH */
    if (!origin.owner || !origin.slug || !slice_is_nocase(path_name(path), origin.slug) ||
        !slice_is_nocase(owner, origin.owner))
        return false;
    candidate->origin = origin;
    return true;
}

struct as_installed receipts_read(struct arena *arena, struct candidate *candidate)
{
    struct as_installed out = {.is_archived = !candidate->placement.group && read_archive_entry(arena, candidate)};
    const struct file *listing = files_find(&candidate->aside, BUNDLE_RECEIPT_FOLDER "/SHA256SUMS");
    struct origin *origin = &candidate->origin;
    struct error senseless;
    if (listing && !bundle_parse_listing(arena, listing->bytes, &out.signed_files, &senseless))
        out.signed_files.count = 0;
    if (out.is_archived || !candidate->unread || out.signed_files.count)
        return out;
    json_auto_t *receipt = read_json(candidate, ".clawhub/origin.json"),
                *legacy = read_json(candidate, ".clawdhub/origin.json"), *meta = read_json(candidate, "_meta.json");
    const json_t *json = receipt ? receipt : legacy;
    claim(arena, &origin->owner, json, "ownerHandle");
    claim(arena, &origin->slug, json, "slug");
    claim(arena, &origin->version, json, "installedVersion");
    claim(arena, &origin->registry, json, "registry");
    origin->registry = origin->registry ? http_public_url(arena, origin->registry) : NULL;
    origin->published = origin_time(arena, meta, "publishedAt");
    out.time = json_get_number(json, "installedAt") / 1000;
    out.kind = json_object_get(json, "fileTreeSha256") ? FINGERPRINT_TREE : FINGERPRINT_CLAWHUB;
    if (!digest_parse(
            slice_of(json_get_text(arena, json, out.kind == FINGERPRINT_TREE ? "fileTreeSha256" : "fingerprint")),
            &out.fingerprint))
        out.fingerprint = (struct digest){0};
    return out;
}

void receipts_drop_card(struct arena *arena, struct candidate *candidate)
{
    struct files all = candidate->files;
    candidate->files = (struct files){0};
    LIST_EACH (file, &all) {
        if (strcmp(file->path, RECEIPTS_CARD) == 0)
            LIST_PUSH(arena, &candidate->omissions, {OMITTED_BY_RULE, file->path, "added by the hub"});
        else
            LIST_PUSH(arena, &candidate->files, *file);
    }
}
