#include "registry/objects.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"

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
    return get(arena, registry, &digest, bytes.len, &stored, err) ||
           (fs_make_folders(AT_FDCWD, arena_string(arena, path_parent(slice_of(path))), 0755, err) &&
            fs_replace_file(path, bytes, 0644, err));
}

bool objects_put_bundle(const struct registry *registry, const struct bundle *bundle, struct error *err)
{
    LIST_EACH (file, bundle_files(bundle))
        if (!put(registry, file->bytes, err))
            return false;
    return put(registry, bundle_listing(bundle), err);
}

bool registry_bundle(struct registry *registry, struct arena *arena, const struct digest *digest,
                     const struct bundle **out, struct error *err)
{
    struct slice text;
    struct listing listing;
    struct files files = {0};
    size_t room = LIMIT_SKILL_BYTES;
    if (!get(arena, registry, digest, LIMIT_LISTING_BYTES, &text, err) ||
        !bundle_parse_listing(arena, text, &listing, err))
        return wrap(err, "the registry's copy of the listing");
    LIST_EACH (entry, &listing) {
        struct slice bytes;
        if (!get(arena, registry, &entry->digest, room, &bytes, err))
            return wrap(err, "the registry's copy of %s", entry->path);
        room -= bytes.len;
        LIST_PUSH(arena, &files, {entry->path, bytes});
    }
    return bundle_make(arena, &files, out, err) && (digest_equal(bundle_digest(*out), digest) ||
                                                    fail(err, ERROR_UNTRUSTED, "the stored listing is out of order"));
}
