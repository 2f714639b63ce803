#include "runner/vault/vault.h"

#include "lib/base/base64.h"
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/path.h"
#include "lib/base/scratch.h"
#include "lib/base/user.h"
#include "lib/base/utf8.h"
#include "runner/vault/kernel_keys.h"

#include <errno.h>
#include <sodium.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#define KEY_FILES "skillvet/vault/key-files"
#define CHECK_LABEL "skillvet vault 1"

enum { FORMAT = 2, PASSPHRASE_BYTES = 4096, MOST_PASSES = 64, MOST_MEMORY = 1 << 30 };

static const char *label_of(struct arena *arena, const struct vault_entry *entry)
{
    return arena_printf(arena, CHECK_LABEL "\n%s\n%s%s%s", entry->scope, entry->name, entry->hosts ? "\n" : "",
                        entry->hosts ? entry->hosts : "");
}

/* A new passphrase brings a new salt, so the key of an old one is never found. */
static const char *name_in_keyring(const struct vault *vault)
{
    struct digest id = digest_of(vault->salt);
    return arena_printf(vault->arena, "skillvet-vault:%.32s", id.hex);
}

static bool get_bytes(struct arena *arena, const json_t *object, const char *key, struct slice *out)
{
    return base64_decode(arena, slice_of(json_get_text(arena, object, key)), out) && out->len;
}

bool vault_from_json(struct vault *vault, const json_t *json, struct error *err)
{
    struct arena *arena = vault->arena;
    const json_t *item;
    size_t index;

    vault->passes = (uint64_t)json_get_number(json, "passes");
    vault->memory = (uint64_t)json_get_number(json, "memory");
    bool is_whole = get_bytes(arena, json, "salt", &vault->salt) && vault->salt.len == crypto_pwhash_SALTBYTES &&
                    get_bytes(arena, json, "check", &vault->check) && vault->passes <= MOST_PASSES &&
                    vault->memory <= MOST_MEMORY && json_is_array(json_object_get(json, "entries"));
    json_array_foreach (json_object_get(json, "entries"), index, item) {
        struct vault_entry entry = {json_get_text(arena, item, "scope"), json_get_text(arena, item, "name"),
                                    json_get_text(arena, item, "time"), .hosts = json_get_text(arena, item, "hosts")};
        is_whole =
            is_whole && entry.scope && entry.name && entry.time && get_bytes(arena, item, "sealed", &entry.sealed);
        LIST_PUSH(arena, &vault->entries, entry);
    }
    return is_whole || fail(err, ERROR_INPUT, "the vault %s is damaged", vault->path);
}

bool vault_open(struct arena *arena, const struct vault_access *access, bool to_change, struct vault *out,
                struct error *err)
{
    const char *folder;
    *out = (struct vault){arena, .access = *access, .lock = -1};
    if (!user_path(arena, USER_DATA, "skillvet/vault", &folder, err) ||
        (to_change && !fs_lock_folder(folder, &out->lock, err)))
        return false;
    if (to_change)
        scratch_remove_abandoned(folder);
    out->path = path_join(arena, folder, "vault.json");
    json_auto_t *json = NULL;
    return !fs_exists(out->path) ||
           (json_load_ours(out->path, FORMAT, "the vault", &json, err) && vault_from_json(out, json, err));
}

void vault_close(struct vault *vault)
{
    cipher_key_cleanup(&vault->key);
    vault->key = NULL;
    if (vault->arena)
        fs_close(&vault->lock);
}

const struct vault_entry *vault_find(const struct vault *vault, const char *scope, const char *name)
{
    LIST_EACH (entry, &vault->entries)
        if (strcmp(entry->scope, scope) == 0 && strcmp(entry->name, name) == 0)
            return entry;
    return NULL;
}

/* However an editor ended its line, and however a keyboard composed its accents. */
static bool read_passphrase(struct arena *arena, const struct vault_access *access, bool is_new, char *typed,
                            struct slice *out, struct error *err)
{
    struct stat status;
    if (access->key_file && stat(access->key_file, &status) == 0 && S_ISREG(status.st_mode) && status.st_mode & 077)
        return fail(err, ERROR_REFUSED, "others may read %s; run chmod 600 on it", access->key_file);
    if (access->key_file ? !fs_read_file(arena, AT_FDCWD, access->key_file, PASSPHRASE_BYTES, out, err)
                         : !access->ask("the vault", is_new, typed, PASSPHRASE_BYTES, err))
        return false;
    *out = slice_strip_end(access->key_file ? *out : slice_of(typed), "\r\n");
    slice_take_prefix(out, UTF8_BOM);
    *out = utf8_valid(*out) && slice_find_byte(*out, 0) == SLICE_NONE ? utf8_compose(arena, *out) : *out;
    return out->len || fail(err, ERROR_INPUT, "the vault's passphrase cannot be empty");
}

/* As a link, which needs no lock. */
static bool remember_key_file(struct arena *arena, const char *path, struct error *err)
{
    const char *folder, *real = fs_real_path(arena, path);
    struct digest name = digest_of(slice_of(real));
    struct stat status;
    return stat(real, &status) != 0 || !S_ISREG(status.st_mode) ||
           (user_path(arena, USER_DATA, KEY_FILES, &folder, err) && fs_make_folders(AT_FDCWD, folder, 0700, err) &&
            (symlink(real, path_join(arena, folder, name.hex)) == 0 || errno == EEXIST ||
             fail_errno(err, "writing in %s", folder)));
}

bool vault_key_files(struct arena *arena, struct strings *into, struct error *err)
{
    const char *folder;
    struct fs_entries links;
    if (!user_path(arena, USER_DATA, KEY_FILES, &folder, err) || !fs_list_path(arena, folder, &links, err))
        return false;
    LIST_EACH (link, &links)
        LIST_PUSH(arena, into, fs_real_path(arena, path_join(arena, folder, link->name)));
    return true;
}

static bool derive(const struct vault *vault, const struct vault_access *access, bool is_new, struct cipher_key *key,
                   struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    char typed[PASSPHRASE_BYTES];
    struct slice passphrase;
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    bool derived =
        read_passphrase(arena, access, is_new, typed, &passphrase, err) &&
        (!access->key_file || remember_key_file(arena, access->key_file, err)) &&
        (crypto_pwhash(key->bytes, sizeof key->bytes, passphrase.ptr, passphrase.len,
                       (const unsigned char *)vault->salt.ptr, vault->passes, vault->memory,
                       crypto_pwhash_ALG_ARGON2ID13) == 0 ||
         fail(err, ERROR_INPUT, "no key could be derived; memory is short, or the vault %s is damaged", vault->path));
    sodium_memzero(typed, sizeof typed);
    return derived;
}

static bool start_anew(struct vault *vault, const struct vault_access *access, struct error *err)
{
    char *salt = arena_bytes(vault->arena, crypto_pwhash_SALTBYTES);
    randombytes_buf(salt, crypto_pwhash_SALTBYTES);
    vault->salt = (struct slice){salt, crypto_pwhash_SALTBYTES};
    vault->passes = crypto_pwhash_OPSLIMIT_INTERACTIVE;
    vault->memory = crypto_pwhash_MEMLIMIT_INTERACTIVE;
    if (!derive(vault, access, true, vault->key, err))
        return false;
    vault->check = cipher_seal(vault->arena, vault->key, CHECK_LABEL, SLICE(""));
    return true;
}

static bool unlock(struct vault *vault, struct error *err)
{
    struct slice nothing;
    if (vault->key)
        return true;
    vault->key = cipher_key_open();
    bool is_kept = vault->check.len && !vault->ignores_keyring && !vault->access.key_file &&
                   kernel_keys_get(name_in_keyring(vault), vault->key->bytes, sizeof vault->key->bytes);
    if (vault->check.len ? (is_kept || derive(vault, &vault->access, false, vault->key, err)) &&
                               (cipher_open(vault->arena, vault->key, CHECK_LABEL, vault->check, &nothing) ||
                                fail(err, ERROR_REFUSED, "that %s does not open the vault",
                                     vault->access.key_file ? "key file" : "passphrase"))
                         : start_anew(vault, &vault->access, err))
        return true;
    cipher_key_close(vault->key);
    vault->key = NULL;
    return false;
}

static bool save(const struct vault *vault, struct error *err)
{
    struct arena *arena = vault->arena;
    json_t *entries = json_array();
    LIST_EACH (entry, &vault->entries)
        json_array_append_new(entries, json_pack("{s:s, s:s*, s:s, s:s, s:s}", "scope", entry->scope, "hosts",
                                                 entry->hosts, "name", entry->name, "time", entry->time, "sealed",
                                                 base64_encode(arena, entry->sealed)));
    json_auto_t *json =
        json_pack("{s:i, s:s, s:I, s:I, s:s, s:o}", "format", FORMAT, "salt", base64_encode(arena, vault->salt),
                  "passes", (json_int_t)vault->passes, "memory", (json_int_t)vault->memory, "check",
                  base64_encode(arena, vault->check), "entries", entries);
    return fs_replace_file(vault->path, slice_of(json_format(arena, json)), 0600, err);
}

bool vault_reveal(struct vault *vault, const struct vault_entry *entry, struct slice *out, struct error *err)
{
    return unlock(vault, err) &&
           (cipher_open(vault->arena, vault->key, label_of(vault->arena, entry), entry->sealed, out) ||
            fail(err, ERROR_INPUT, "the entry for %s in the vault %s is damaged", entry->name, vault->path));
}

bool vault_put(struct vault *vault, struct vault_entry entry, struct slice value, struct error *err)
{
    const struct vault_entry *old = vault_find(vault, entry.scope, entry.name);
    entry.time = clock_timestamp(vault->arena);
    if (!unlock(vault, err))
        return false;
    entry.sealed = cipher_seal(vault->arena, vault->key, label_of(vault->arena, &entry), value);
    if (old)
        vault->entries.items[old - vault->entries.items] = entry;
    else
        LIST_PUSH(vault->arena, &vault->entries, entry);
    return save(vault, err);
}

bool vault_remove(struct vault *vault, const struct vault_entry *entry, struct error *err)
{
    size_t index = (size_t)(entry - vault->entries.items);
    if (!unlock(vault, err))
        return false;
    memmove(vault->entries.items + index, entry + 1, (--vault->entries.count - index) * sizeof *entry);
    return save(vault, err);
}

bool vault_move_scope(struct vault *vault, const char *from, const char *to, struct error *err)
{
    __typeof__(vault->entries) kept = {0};
    bool has_any = false;
    LIST_EACH (old, &vault->entries) {
        struct vault_entry entry = *old;
        struct slice value;
        if (strcmp(entry.scope, from) == 0) {
            has_any = true;
            if (vault_find(vault, to, entry.name))
                continue;
            if (!vault_reveal(vault, old, &value, err))
                return false;
            entry.scope = to;
            entry.sealed = cipher_seal(vault->arena, vault->key, label_of(vault->arena, &entry), value);
        }
        LIST_PUSH(vault->arena, &kept, entry);
    }
    vault->entries = kept;
    return !has_any || save(vault, err);
}

/* Whoever finds it open must not be able to keep it so, or to take it over. */
static bool unlock_anew(struct vault *vault, struct error *err)
{
    vault->ignores_keyring = true;
    return vault->check.len ? unlock(vault, err)
                            : fail(err, ERROR_NOT_FOUND, "there is no vault yet; `skillvet secret set` makes one");
}

bool vault_keep_open(struct vault *vault, uint64_t seconds, struct error *err)
{
    return unlock_anew(vault, err) &&
           kernel_keys_put(name_in_keyring(vault), vault->key->bytes, sizeof vault->key->bytes, seconds, err);
}

bool vault_shut(const struct vault *vault)
{
    return kernel_keys_remove(name_in_keyring(vault));
}

bool vault_rekey(struct vault *vault, const struct vault_access *new_access, struct error *err)
{
    struct slice *values = arena_alloc(vault->arena, vault->entries.count, sizeof *values);
    if (!unlock_anew(vault, err))
        return false;
    vault_shut(vault);
    LIST_EACH (entry, &vault->entries)
        if (!vault_reveal(vault, entry, &values[entry - vault->entries.items], err))
            return false;
    if (!start_anew(vault, new_access, err))
        return false;
    LIST_EACH (entry, &vault->entries)
        entry->sealed =
            cipher_seal(vault->arena, vault->key, label_of(vault->arena, entry), values[entry - vault->entries.items]);
    return save(vault, err);
}
