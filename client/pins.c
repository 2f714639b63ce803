#include "client/pins.h"

#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/path.h"
#include "lib/base/user.h"

#define PINS_FOLDER "skillvet/roots"

enum { FORMAT = 1, PIN_BYTES = 16 * 1024 };

static bool pin_path(struct arena *arena, const struct registry *registry, const char **out, struct error *err)
{
    struct digest digest = digest_of(slice_of(registry_location(registry)));
    return user_path(arena, USER_CONFIG, arena_printf(arena, PINS_FOLDER "/%.16s.json", digest.hex), out, err);
}

static bool read_pin(struct arena *arena, const char *path, struct public_key *root, struct error *err)
{
    struct slice text;
    json_auto_t *json = NULL;
    if (!fs_read_file(arena, AT_FDCWD, path, PIN_BYTES, &text, err))
        return false;
    return (json_parse(text, &json, err) && json_get_number(json, "format") == FORMAT &&
            key_from_text(json_get_text(arena, json, "ed25519"), root)) ||
           fail(err, ERROR_INPUT, "the pin %s is damaged, or from a newer skillvet", path);
}

bool pins_adopt(struct registry *registry, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *path;
    struct public_key root;
    struct slice keylist;
    if (!pin_path(arena, registry, &path, err) || !registry_trust(registry, arena, &root, &keylist, err))
        return false;
    json_auto_t *json = json_pack("{s:i, s:o, s:s}", "format", FORMAT, "registry",
                                  json_text(registry_location(registry)), "ed25519", key_to_text(arena, &root));
    return (fs_make_folders(AT_FDCWD, arena_string(arena, path_parent(slice_of(path))), 0755, err) &&
            fs_replace_file(path, slice_of(arena_printf(arena, "%s\n", json_format(arena, json))), 0644, err)) ||
           wrap(err, "pinning the registry's root key");
}

bool pins_keylist(struct arena *arena, struct registry *registry, struct keylist *list, struct slice *text,
                  struct error *err)
{
    const char *path;
    struct public_key claimed, pinned;
    if (!pin_path(arena, registry, &path, err) || (!fs_exists(path) && !pins_adopt(registry, err)) ||
        !read_pin(arena, path, &pinned, err) || !registry_trust(registry, arena, &claimed, text, err))
        return false;
    if (!key_equal(&claimed, &pinned))
        return fail(err, ERROR_UNTRUSTED,
                    "the root key of %s is not the one pinned for it; if you replaced that "
                    "registry yourself, delete %s",
                    registry_location(registry), path);
    return keylist_verify(arena, *text, &pinned, list, err);
}

bool pins_roots(struct arena *arena, struct registry *registry, struct roots *out, struct error *err)
{
    const char *own;
    struct public_key root;
    struct slice keylist;
    struct fs_entries entries = {0};
    *out = (struct roots){0};
    if (!pin_path(arena, registry, &own, err))
        return false;
    const char *folder = arena_string(arena, path_parent(slice_of(own)));
    AUTO_CLOSE int fd = open(folder, O_DIRECTORY | O_CLOEXEC);
    if (fd >= 0 && !fs_list(arena, fd, &entries, err))
        return wrap(err, "%s", folder);
    LIST_EACH (entry, &entries) {
        if (!slice_ends(slice_of(entry->name), ".json"))
            continue;
        if (!read_pin(arena, path_join(arena, folder, entry->name), &root, err))
            return false;
        LIST_PUSH(arena, out, root);
    }
    if (!registry_exists(registry) || fs_exists(own))
        return true;
    if (!registry_trust(registry, arena, &root, &keylist, err))
        return false;
    LIST_PUSH(arena, out, root);
    return true;
}
