#include "registry/keyring.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"

#include <inttypes.h>

static const char *key_path(struct arena *arena, const struct registry *registry, const char *name, const char *suffix)
{
    return arena_printf(arena, "%s/keys/%s.%s", registry->folder, name, suffix);
}

static bool open_or_make(const struct registry *registry, const char *name, struct secret_key **key, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *path = key_path(arena, registry, name, "key");
    if (fs_exists(path))
        return key_open(path, key, err);
    if (!fs_make_folders(AT_FDCWD, path_join(arena, registry->folder, "keys"), 0700, err) || !key_generate(key, err))
        return false;
    struct public_key public = key_public(*key);
    return fs_replace_file(key_path(arena, registry, name, "pub"), slice_of(key_to_pem(arena, &public)), 0644, err) &&
           key_save(*key, path, err);
}

static bool publish_list(struct registry *registry, struct keylist *list, const struct secret_key *root,
                         struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *serial = arena_printf(arena, "%" PRId64, ++list->serial);
    return db_run(registry->db, SQL_KEY_LIST_ADD, VALUES(serial, keylist_sign(arena, list, root).ptr), err);
}

bool keyring_create(struct registry *registry, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_KEY *root = NULL;
    AUTO_KEY *own = NULL;
    if (!open_or_make(registry, "root", &root, err) || !open_or_make(registry, "registry", &own, err))
        return false;
    struct public_key public = key_public(root);
    struct digest fingerprint = digest_of((struct slice){(const char *)public.bytes, sizeof public.bytes});
    struct keylist list = {.origin = arena_printf(arena, "skillvet.local/%.16s", fingerprint.hex)};
    LIST_PUSH(arena, &list.keys, {ROLE_REGISTRY, "registry", key_public(own)});
    return db_run(registry->db, SQL_SETTING_PUT, VALUES(SETTING_ROOT_KEY, key_to_text(arena, &public)), err) &&
           publish_list(registry, &list, root, err);
}

bool registry_trust(struct registry *registry, struct arena *arena, struct public_key *root, struct slice *keylist,
                    struct error *err)
{
    const char *root_text, *envelope;
    if (!db_select_one(registry->db, arena, SQL_SETTING_GET, VALUES(SETTING_ROOT_KEY), &root_text, err) ||
        !db_select_one(registry->db, arena, SQL_KEY_LIST_LATEST, NO_VALUES, &envelope, err))
        return false;
    *keylist = slice_of(envelope);
    return key_from_text(root_text, root) || fail(err, ERROR_UNTRUSTED, "%s names no root key", registry->folder);
}

static bool list_reviewer(struct registry *registry, struct arena *arena, struct keylist *list, const char *reviewer,
                          struct public_key key, struct error *err)
{
    AUTO_KEY *root = NULL;
    LIST_EACH (entry, &list->keys)
        if (strcmp(entry->role, ROLE_REVIEWER) == 0 && strcmp(entry->name, reviewer) == 0 &&
            key_equal(&entry->key, &key))
            return true;
    if (!key_open(key_path(arena, registry, "root", "key"), &root, err))
        return wrap(err, "listing the new reviewer %s needs the root key", reviewer);
    LIST_PUSH(arena, &list->keys, {ROLE_REVIEWER, reviewer, key});
    return publish_list(registry, list, root, err);
}

static bool current_list(struct registry *registry, struct arena *arena, struct keylist *list, struct error *err)
{
    struct public_key root;
    struct slice text;
    return registry_trust(registry, arena, &root, &text, err) && keylist_verify(arena, text, &root, list, err);
}

bool keyring_sign(struct registry *registry, struct arena *arena, struct attestation *attestation,
                  struct slice *envelope, struct error *err)
{
    AUTO_KEY *own = NULL;
    AUTO_KEY *reviewer = NULL;
    struct keylist list;
    struct attestation read_back;
    const char *key_name = arena_printf(arena, "reviewer-%s", name_handle(arena, slice_of(attestation->reviewer)));
    if (!current_list(registry, arena, &list, err) ||
        !key_open(key_path(arena, registry, "registry", "key"), &own, err) ||
        !open_or_make(registry, key_name, &reviewer, err) ||
        !list_reviewer(registry, arena, &list, attestation->reviewer, key_public(reviewer), err))
        return false;
    attestation->origin = list.origin;
    *envelope = attestation_sign(arena, attestation, reviewer, own);
    /* A release is for good, so one that no client could verify must not be made. */
    return (current_list(registry, arena, &list, err) &&
            attestation_verify(arena, *envelope, &list, &read_back, err)) ||
           wrap(err, "the key files do not match the key list");
}
