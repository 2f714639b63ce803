#include "registry/store/objects.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"

#include <sys/stat.h>

static const char *path_of(struct arena *arena, const struct registry *registry, const struct digest *digest)
{
    return arena_printf(arena, "%s/objects/%.2s/%s", registry->folder, digest->hex, digest->hex + 2);
}

static bool get(struct arena *arena, const struct registry *registry, const struct digest *digest, size_t limit,
                struct slice *out, struct error *err)
{
    const char *path = path_of(arena, registry, digest);
    if (!fs_read_file(arena, AT_FDCWD, path, limit, out, err))
        return false;
    struct digest actual = digest_of(*out);
    return digest_equal(&actual, digest) || fail(err, ERROR_UNTRUSTED, "%s does not match its digest", path);
}

static bool put(const struct registry *registry, struct slice bytes, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct digest digest = digest_of(bytes);
    const char *path = path_of(arena, registry, &digest);
    struct slice stored;
    const char *folder = path_folder(arena, path);
    if (!fs_make_folders(AT_FDCWD, folder, 0755, err))
        return false;
    fs_share_like_parent(path_folder(arena, folder));
    fs_share_like_parent(folder);
    return get(arena, registry, &digest, bytes.len, &stored, err) || fs_replace_file(path, bytes, 0644, err);
}

bool objects_put_bundle(const struct registry *registry, const struct bundle *bundle, struct error *err)
{
    LIST_EACH (file, bundle_files(bundle))
        if (!put(registry, file->bytes, err))
            return false;
    return put(registry, bundle_listing(bundle), err);
}

bool objects_listing(const struct registry *registry, struct arena *arena, const struct digest *digest,
                     struct listing *out, struct error *err)
{
    struct slice text;
    return (get(arena, registry, digest, LIMIT_LISTING_BYTES, &text, err) &&
            bundle_parse_listing(arena, text, out, err)) ||
           wrap(err, "the registry's copy of the listing");
}

size_t objects_size(const struct registry *registry, const struct digest *digest)
{
    AUTO_ARENA *arena = arena_open();
    struct stat status;
    return stat(path_of(arena, registry, digest), &status) == 0 ? (size_t)status.st_size : 0;
}

bool objects_file(const struct registry *registry, struct arena *arena, const struct listed_file *file, size_t limit,
                  struct slice *out, struct error *err)
{
    return get(arena, registry, &file->digest, limit, out, err) || wrap(err, "the registry's copy of %s", file->path);
}

bool store_bundle(struct registry *registry, struct arena *arena, const struct digest *digest,
                  const struct bundle **out, struct error *err)
{
    struct listing listing;
    struct files files = {0};
    size_t room = LIMIT_SKILL_BYTES, is_served = 1;
    if (store_tenant(registry) &&
        !store_count(registry, SQL_DIGEST_IS_SERVED, VALUES(store_tenant(registry), digest_format(arena, digest)),
                     &is_served, err))
        return false;
    if (!is_served)
        return fail(err, ERROR_NOT_FOUND, "no published release has that content");
    if (!objects_listing(registry, arena, digest, &listing, err))
        return false;
    LIST_EACH (entry, &listing) {
        struct slice bytes;
        if (!objects_file(registry, arena, entry, room, &bytes, err))
            return false;
        room -= bytes.len;
        LIST_PUSH(arena, &files, {entry->path, bytes});
    }
    return bundle_make(arena, &files, out, err) && (digest_equal(bundle_digest(*out), digest) ||
                                                    fail(err, ERROR_UNTRUSTED, "the stored listing is out of order"));
}
