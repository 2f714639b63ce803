/* A release's bytes. */
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"
#include "registry/store/objects.h"
#include "server/hub/hub.h"
#include "server/skill_releases.h"

#include <archive.h>
#include <archive_entry.h>

#define DEFLATED_BYTES \
    (4 * MEGABYTE) /* a larger one is stored, or anyone could have seconds of work done for the asking */

enum { NAME_POINTS = 64, DESCRIPTION_POINTS = 500 /* `skills` takes 1,024 UTF-16 units */ };

DEFINE_CLEANUP(writer_cleanup, struct archive *, archive_write_free)
DEFINE_CLEANUP(entry_cleanup, struct archive_entry *, archive_entry_free)

static la_ssize_t append(struct archive *zip, void *out, const void *bytes, size_t len)
{
    (void)zip;
    buffer_add(out, (struct slice){bytes, len});
    return (la_ssize_t)len;
}

static bool add_file(struct archive *zip, const struct file *file)
{
    CLEANUP(entry_cleanup) struct archive_entry *entry = archive_entry_new();
    archive_entry_set_pathname(entry, file->path);
    archive_entry_set_mode(entry, AE_IFREG | (bundle_is_executable(file) ? 0755 : 0644));
    archive_entry_set_size(entry, (la_int64_t)file->bytes.len);
    return archive_write_header(zip, entry) == ARCHIVE_OK &&
           (!file->bytes.len ||
            archive_write_data(zip, file->bytes.ptr, file->bytes.len) == (la_ssize_t)file->bytes.len);
}

/* With no time in it, so one release always gives the same bytes. They go out only if they are the ones that were
 * signed. */
static bool zip_of(struct exchange *x, const struct release *release, struct slice *out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct buffer bytes = {.arena = x->arena};
    CLEANUP(writer_cleanup) struct archive *zip = archive_write_new();
    const struct bundle *bundle;
    struct attestation approval;
    if (!skill_releases_attestation(x, release, &approval, err) || !exchange_make_room(x, &release->digest, err) ||
        !registry_bundle(x->registry, arena, &release->digest, &bundle, err))
        return false;
    bool written =
        archive_write_set_format_zip(zip) == ARCHIVE_OK && archive_write_set_bytes_per_block(zip, 0) == ARCHIVE_OK &&
        (bundle_size(bundle) <= DEFLATED_BYTES || archive_write_zip_set_compression_store(zip) == ARCHIVE_OK) &&
        archive_write_open(zip, &bytes, NULL, append, NULL) == ARCHIVE_OK;
    LIST_EACH (file, bundle_files(bundle))
        written = written && add_file(zip, file);
    if (!written || archive_write_close(zip) != ARCHIVE_OK)
        return fail(err, ERROR_SYSTEM, "making a zip: %s", archive_error_string(zip));
    *out = buffer_slice(&bytes);
    return true;
}

bool hub_zip(struct exchange *x, struct error *err)
{
    const struct release *release;
    struct slice zip;
    if (!skill_releases_pick_to_install(x, &release, err) || !zip_of(x, release, &zip, err))
        return false;
    x->reply.save_as = arena_printf(x->arena, "%s-%s.zip", release->name.slug, release->name.version);
    return exchange_reply(x, 200, "application/zip", zip);
}

bool hub_file(struct exchange *x, struct error *err)
{
    const struct release *release;
    struct listing listing;
    struct slice bytes, path = slice_of(exchange_value(x, "path"));
    if (!skill_releases_pick(x, &release, err) || !exchange_make_room(x, &release->digest, err) ||
        !objects_listing(x->registry, x->arena, &release->digest, &listing, err))
        return false;
    x->reply.save_as = arena_string(x->arena, path_name(path));
    LIST_EACH (file, &listing)
        if (slice_is(path, file->path))
            return objects_file(x->registry, x->arena, file, LIMIT_SKILL_BYTES, &bytes, err) &&
                   exchange_reply(x, 200, "application/octet-stream", bytes);
    return fail(err, ERROR_NOT_FOUND, "File not found");
}

bool hub_agent_index(struct exchange *x, struct error *err)
{
    const struct release *release;
    struct slice zip;
    if (!skill_releases_pick_to_install(x, &release, err) || !zip_of(x, release, &zip, err))
        return false;
    struct digest digest = digest_of(zip);
    json_auto_t *skill = hub_skill_json(release, NULL);
    struct slice name = slice_strip_end(utf8_prefix(slice_of(release->name.slug), NAME_POINTS), "-");
    struct slice description = utf8_prefix(
        slice_of(json_get_text(x->arena, skill, *release->description ? "summary" : "slug")), DESCRIPTION_POINTS);
    return exchange_reply_json(x, 200,
                               json_pack("{s:s, s:[{s:s%, s:s%, s:s, s:o, s:s}]}", "$schema",
                                         "https://schemas.agentskills.io/discovery/0.2.0/schema.json", "skills", "name",
                                         name.ptr, name.len, "description", description.ptr, description.len, "type",
                                         "archive", "url",
                                         json_text(skill_releases_hub_url(x, "download", &release->name)), "digest",
                                         digest_format(x->arena, &digest)));
}
