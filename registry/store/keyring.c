#include "registry/store/keyring.h"

#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/scratch.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

/* No handle has a plus in it. */
#define NEXT "+next"

static const char *key_path(struct arena *arena, const struct registry *registry, const struct listed_key *entry,
                            const char *suffix)
{
    bool is_person = strcmp(entry->role, ROLE_REGISTRY) != 0 && strcmp(entry->role, KEYRING_ROOT) != 0;
    return arena_printf(arena, "%s/keys/%s%s%s%s", registry->folder, entry->role, is_person ? "-" : "",
                        is_person ? name_of_key_file(arena, slice_of(entry->name)) : "", suffix);
}

static bool file_has(const char *path, const struct public_key *key)
{
    struct public_key held;
    struct error absent;
    return key_read_public(path, &held, &absent) && key_equal(&held, key);
}

const char *keyring_file(struct arena *arena, const struct registry *registry, const struct listed_key *entry,
                         bool is_public)
{
    const char *next = key_path(arena, registry, entry, is_public ? NEXT ".pub" : NEXT ".key");
    bool is_unsettled = file_has(key_path(arena, registry, entry, NEXT ".pub"), &entry->key) && fs_exists(next);
    return is_unsettled ? next : key_path(arena, registry, entry, is_public ? ".pub" : ".key");
}

static bool save(struct registry *registry, const struct listed_key *entry, const char *suffix, struct secret_key *key,
                 bool protect, struct error *err)
{
    struct arena *arena = registry->arena;
    const char *path = key_path(arena, registry, entry, arena_printf(arena, "%s.key", suffix));
    struct public_key public = key_public(key);
    LIST_PUSH(arena, &registry->keys, key);
    if (protect && !registry->sources.ask)
        return fail(err, ERROR_REFUSED,
                    "%s's key has a passphrase, so only the operator can replace it, on the server's folder",
                    entry->name);
    return fs_make_folders(AT_FDCWD, path_join(arena, registry->folder, "keys"), 0700, err) &&
           key_save(key, path, protect ? registry->sources.ask : NULL, err) &&
           fs_replace_file(key_path(arena, registry, entry, arena_printf(arena, "%s.pub", suffix)),
                           slice_of(key_to_pem(arena, &public)), 0644, err);
}

bool keyring_open_file(struct registry *registry, const char *path, const struct secret_key **out, struct error *err)
{
    AUTO_KEY *key = NULL;
    if (!key_open(path, registry->sources.ask, &key, err))
        return false;
    LIST_PUSH(registry->arena, &registry->keys, key);
    *out = key;
    key = NULL;
    return true;
}

static bool is_half_of(const struct secret_key *key, const struct listed_key *entry)
{
    struct public_key public = key_public(key);
    return key_equal(&public, &entry->key);
}

static bool keyring_open(struct registry *registry, const struct listed_key *entry, const struct secret_key **out,
                         struct error *err)
{
    struct arena *arena = registry->arena;
    for (const struct registry *holder = registry; holder; holder = holder->key_holder)
        LIST_EACH (held, &holder->keys) {
            *out = *held;
            if (is_half_of(*held, entry))
                return true;
        }
    const char *path = strcmp(entry->role, KEYRING_ROOT) == 0    ? registry->sources.root_file
                       : strcmp(entry->role, ROLE_REVIEWER) == 0 ? registry->sources.reviewer_file
                                                                 : NULL;
    if (!path)
        path = keyring_file(arena, registry, entry, false);
    if (!keyring_open_file(registry, path, out, err))
        return wrap(err, "%s's secret key%s", entry->name,
                    fs_exists(path)                           ? ""
                    : strcmp(entry->role, KEYRING_ROOT) == 0  ? " is needed; name it with --root-key"
                    : strcmp(entry->role, ROLE_REVIEWER) == 0 ? " is needed; name it with --key"
                                                              : "");
    return is_half_of(*out, entry) ||
           fail(err, ERROR_UNTRUSTED, "%s is not %s's key, which is %s", path, entry->name, key_id(arena, &entry->key));
}

bool keyring_open_root(struct registry *registry, const struct secret_key **out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct listed_key root = {.role = KEYRING_ROOT, .name = "the root"};
    struct slice list;
    return registry_trust(registry, arena, &root.key, &list, err) && keyring_open(registry, &root, out, err);
}

void keyring_close(struct registry *registry)
{
    LIST_EACH (held, &registry->keys)
        key_close(*held);
}

bool keyring_make(struct registry *registry, struct listed_key *entry, bool protect, struct error *err)
{
    struct secret_key *key = NULL;
    if (!key_generate(&key, err))
        return false;
    entry->key = key_public(key);
    protect = protect || key_is_protected(key_path(registry->arena, registry, entry, ".key"));
    return save(registry, entry, NEXT, key, protect, err);
}

/* Also removes half-written files. */
static struct strings find_next_files(struct arena *arena, const struct registry *registry)
{
    const char *folder = path_join(arena, registry->folder, "keys");
    struct fs_entries entries = {0};
    struct strings paths = {0};
    struct error unreadable;
    scratch_remove_abandoned(folder);
    if (!fs_list_path(arena, folder, &entries, &unreadable))
        return paths;
    LIST_EACH (entry, &entries)
        if (strstr(entry->name, NEXT "."))
            LIST_PUSH(arena, &paths, path_join(arena, folder, entry->name));
    return paths;
}

bool keyring_settle(struct registry *registry, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct keylist list;
    if (!keyring_list(registry, arena, &list, err))
        return false;
    LIST_EACH (entry, &list.keys) {
        const char *secret = key_path(arena, registry, entry, NEXT ".key"),
                   *public = key_path(arena, registry, entry, NEXT ".pub");
        if (entry->status == KEY_ACTIVE && file_has(public, &entry->key) &&
            ((fs_exists(secret) && !fs_move(secret, key_path(arena, registry, entry, ".key"))) ||
             !fs_move(public, key_path(arena, registry, entry, ".pub"))))
            return fail_errno(err, "renaming %s", secret);
    }
    struct strings unlisted = find_next_files(arena, registry);
    LIST_EACH (path, &unlisted)
        if (unlink(*path) != 0)
            return fail_errno(err, "removing %s", *path);
    return true;
}

bool keyring_tidy(struct registry *registry, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_ROLLBACK transaction = {0};
    return !find_next_files(arena, registry).count ||
           (db_begin(registry->db, &transaction, err) && keyring_settle(registry, err));
}

bool keyring_publish(struct registry *registry, struct keylist *list, const char *actor, const char *change,
                     struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const struct secret_key *root;
    if (!keyring_open_root(registry, &root, err))
        return false;
    const char *serial = arena_printf(arena, "%" PRId64, ++list->serial);
    struct slice text = keylist_sign(arena, list, root);
    struct log_entry entry = {
        ENTRY_KEYS,      clock_timestamp(arena), actor, .signed_part = digest_of(text), .serial = list->serial,
        .reason = change};
    return db_run(registry->db, SQL_KEY_LIST_ADD, VALUES(serial, text.ptr), err) &&
           log_append(registry, &entry, NULL, err) &&
           store_audit(registry, NULL, &(struct audit_entry){entry.time, actor, ENTRY_KEYS, change}, err);
}

static bool open_or_make(struct registry *registry, struct listed_key *entry, struct error *err)
{
    const char *path = key_path(registry->arena, registry, entry, ".key");
    const struct secret_key *kept;
    struct secret_key *made = NULL;
    if (fs_exists(path) ? !keyring_open_file(registry, path, &kept, err)
                        : !key_generate(&made, err) || !save(registry, entry, "", made, false, err))
        return false;
    entry->key = key_public(*LIST_LAST(&registry->keys));
    return true;
}

bool keyring_create(struct registry *registry, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct listed_key root = {.role = KEYRING_ROOT},
                      own = {.role = ROLE_REGISTRY, .name = ROLE_REGISTRY, .since = clock_timestamp(arena)};
    if (!open_or_make(registry, &root, err) || !open_or_make(registry, &own, err))
        return false;
    struct keylist list = {.origin = keylist_origin(arena, &root.key)};
    LIST_PUSH(arena, &list.keys, own);
    return db_run(registry->db, SQL_SETTING_PUT, VALUES(SETTING_ROOT_KEY, key_to_text(arena, &root.key)), err) &&
           keyring_publish(registry, &list, KEYRING_ROOT, "made the registry", err);
}

bool store_trust(struct registry *registry, struct arena *arena, struct public_key *root, struct slice *keylist,
                 struct error *err)
{
    const char *root_text, *envelope;
    if (!registry->exists)
        return fail(err, ERROR_NOT_FOUND, "there is no registry in %s", registry->named);
    if (!db_select_one(registry->db, arena, SQL_SETTING_GET, VALUES(SETTING_ROOT_KEY), &root_text, err) ||
        !db_select_one(registry->db, arena, SQL_KEY_LIST_LATEST, NO_VALUES, &envelope, err))
        return false;
    *keylist = slice_of(envelope);
    return key_from_text(root_text, root) || fail(err, ERROR_UNTRUSTED, "%s names no root key", registry->folder);
}

bool keyring_list(struct registry *registry, struct arena *arena, struct keylist *out, struct error *err)
{
    struct public_key root;
    struct slice text;
    return registry_trust(registry, arena, &root, &text, err) && keylist_verify(arena, text, &root, out, err);
}

bool keyring_signer(struct registry *registry, struct arena *arena, struct keylist *list, const char *role,
                    const char *name, const struct secret_key **out, struct error *err)
{
    const struct listed_key *latest = keylist_latest(list, name);
    if (latest && (strcmp(latest->role, role) != 0 || latest->status != KEY_ACTIVE))
        return fail(err, ERROR_REFUSED,
                    strcmp(latest->role, role) != 0 ? "%s's key is not a reviewer's"
                                                    : "%s's key was revoked; `skillvet key add` lists a new one",
                    name);
    if (latest)
        return keyring_open(registry, latest, out, err);
    struct listed_key entry = {.role = role, .name = name, .since = clock_timestamp(arena)};
    if (!keyring_open_root(registry, out, err))
        return wrap(err, "listing the new reviewer %s", name);
    if (!open_or_make(registry, &entry, err))
        return false;
    /* Two names can share a file's name, and one key under two names would be two approvals. */
    LIST_EACH (other, &list->keys)
        if (key_equal(&other->key, &entry.key))
            return fail(err, ERROR_REFUSED, "%s's name is too like %s's, who has a key; review under another", name,
                        other->name);
    *out = *LIST_LAST(&registry->keys);
    LIST_PUSH(arena, &list->keys, entry);
    return keyring_publish(registry, list, name, arena_printf(arena, "added %s", name), err);
}

void registry_use_keys(struct registry *registry, const struct key_sources *sources)
{
    registry->sources = *sources;
}

bool store_unlock(struct registry *registry, const char *reviewer, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct keylist list;
    const struct secret_key *key;
    if (!keyring_tidy(registry, err) || !keyring_list(registry, arena, &list, err) ||
        !keyring_signer(registry, arena, &list, ROLE_REGISTRY, ROLE_REGISTRY, &key, err))
        return false;
    if (!keylist_latest(&list, reviewer))
        return keyring_open_root(registry, &key, err) || wrap(err, "listing the new reviewer %s", reviewer);
    return keyring_signer(registry, arena, &list, ROLE_REVIEWER, reviewer, &key, err);
}

bool registry_protect_key(struct registry *registry, const char *name, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_KEY *key = NULL;
    struct keylist list;
    if (!registry_check_local(registry, "a passphrase", err) || !keyring_list(registry, arena, &list, err) ||
        !keyring_tidy(registry, err))
        return false;
    const struct listed_key *entry = name ? keylist_latest(&list, name) : &(struct listed_key){.role = KEYRING_ROOT};
    if (!entry)
        return keylist_fail_unknown(name, err);
    const char *path = key_path(arena, registry, entry, ".key");
    return key_open(path, registry->sources.ask, &key, err) && key_save(key, path, registry->sources.ask, err);
}
