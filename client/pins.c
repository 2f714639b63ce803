#include "client/pins.h"

#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/path.h"
#include "lib/base/user.h"

#define PINS_FOLDER "skillvet/roots"

enum { FORMAT = 1, PIN_BYTES = 16 * 1024 };

static bool pin_path(struct arena *arena, const char *location, const char **out, struct error *err)
{
    struct digest digest = digest_of(slice_of(location));
    return user_path(arena, USER_CONFIG, arena_printf(arena, PINS_FOLDER "/%.16s.json", digest.hex), out, err);
}

static bool read_pin(struct arena *arena, const char *path, struct pin *out, struct error *err)
{
    struct slice text;
    json_auto_t *json = NULL;
    if (!fs_read_file(arena, AT_FDCWD, path, PIN_BYTES, &text, err))
        return false;
    bool is_ours = json_parse(text, &json, err) && json_get_number(json, "format") == FORMAT;
    out->location = json_get_text(arena, json, "registry");
    return (is_ours && out->location && key_from_text(json_get_text(arena, json, "ed25519"), &out->root)) ||
           fail(err, ERROR_INPUT,
                "the pin %s is damaged, or from a newer skillvet; `skillvet trust add --force` replaces it", path);
}

bool pins_put(const struct pin *pin, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *path;
    json_auto_t *json = json_pack("{s:i, s:o, s:s}", "format", FORMAT, "registry", json_text(pin->location), "ed25519",
                                  key_to_text(arena, &pin->root));
    return (pin_path(arena, pin->location, &path, err) && json_save(path, json, err)) ||
           wrap(err, "pinning the registry's root key");
}

bool pins_adopt(struct registry *registry, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct pin pin = {.location = registry_location(registry)};
    struct slice keylist;
    return registry_trust(registry, arena, &pin.root, &keylist, err) && pins_put(&pin, err);
}

bool pins_get(struct arena *arena, const char *location, struct pin *out, bool *found, struct error *err)
{
    const char *path;
    if (!pin_path(arena, location, &path, err))
        return false;
    *found = fs_exists(path);
    return !*found || read_pin(arena, path, out, err);
}

bool pins_all(struct arena *arena, struct pins *out, struct error *err)
{
    const char *folder;
    struct fs_entries entries = {0};
    *out = (struct pins){0};
    if (!user_path(arena, USER_CONFIG, PINS_FOLDER, &folder, err))
        return false;
    if (!fs_list_path(arena, folder, &entries, err))
        return false;
    LIST_EACH (entry, &entries) {
        struct pin pin;
        if (!slice_ends(slice_of(entry->name), ".json"))
            continue;
        if (!read_pin(arena, path_join(arena, folder, entry->name), &pin, err))
            return false;
        LIST_PUSH(arena, out, pin);
    }
    return true;
}

bool pins_enforce(struct registry *registry, struct public_key *root, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct pin pin;
    bool found;
    if (!pins_get(arena, registry_location(registry), &pin, &found, err))
        return false;
    if (!found && !(pins_adopt(registry, err) && pins_get(arena, registry_location(registry), &pin, &found, err)))
        return false;
    *root = pin.root;
    registry_expect_root(registry, root);
    return true;
}
