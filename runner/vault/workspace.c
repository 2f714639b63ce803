#include "runner/vault/workspace.h"

#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/scratch.h"
#include "lib/base/user.h"
#include "lib/skill/bundle.h"
#include "lib/skill/limits.h"
#include "lib/skill/name.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FORMAT = 2, SEAL_BYTES = 64 };

static bool locate(struct arena *arena, const char *name, const char **folder, struct error *err)
{
    return name_check_handle(name, err) &&
           user_path(arena, USER_DATA, path_join(arena, "skillvet/workspaces", name), folder, err);
}

static bool save_format(struct arena *arena, const char *folder, struct error *err)
{
    json_auto_t *json = json_pack("{s:i}", "format", FORMAT);
    return json_save(path_join(arena, folder, "workspace.json"), json, err);
}

/* It exists once its key does. */
bool workspace_create(struct vault *vault, const char *name, struct error *err)
{
    AUTO_CIPHER_KEY *key = cipher_key_open();
    const char *folder;
    if (!locate(vault->arena, name, &folder, err))
        return false;
    if (vault_find(vault, VAULT_WORKSPACES, name))
        return fail(err, ERROR_REFUSED, "there is a workspace %s already", name);
    if (fs_exists(path_join(vault->arena, folder, "revisions")))
        return fail(err, ERROR_REFUSED,
                    "%s holds a workspace whose key is not in the vault; restore the vault, or move it away", folder);
    return fs_make_folders(AT_FDCWD, folder, 0700, err) && save_format(vault->arena, folder, err) &&
           vault_put(vault, (struct vault_entry){.scope = VAULT_WORKSPACES, .name = name},
                     (struct slice){(const char *)key->bytes, sizeof key->bytes}, err);
}

static bool find_key(struct vault *vault, const char *name, const struct vault_entry **entry, struct slice *key,
                     struct error *err)
{
    *entry = vault_find(vault, VAULT_WORKSPACES, name);
    return (*entry || fail(err, ERROR_NOT_FOUND, "there is no workspace '%s'; `skillvet workspace create %s` makes it",
                           name, name)) &&
           vault_reveal(vault, *entry, key, err);
}

bool workspace_delete(struct vault *vault, const char *name, struct error *err)
{
    const struct vault_entry *entry;
    struct slice key;
    const char *folder;
    if (!locate(vault->arena, name, &folder, err) || !find_key(vault, name, &entry, &key, err))
        return false;
    return (!fs_exists(folder) || scratch_discard(folder, err)) && vault_remove(vault, entry, err);
}

bool workspace_open(struct vault *vault, const char *name, struct workspace *out, struct error *err)
{
    json_auto_t *json = NULL;
    const struct vault_entry *entry;
    struct slice key;
    *out = (struct workspace){vault->arena, name, .key = cipher_key_open()};
    if (!locate(vault->arena, name, &out->folder, err) || !find_key(vault, name, &entry, &key, err) ||
        !json_load_ours(path_join(vault->arena, out->folder, "workspace.json"), FORMAT, "the workspace", &json, err))
        return false;
    out->has_old_format = json_get_number(json, "format") < FORMAT;
    memcpy(out->key->bytes, key.ptr, MIN(key.len, sizeof out->key->bytes));
    return true;
}

void workspace_close(struct workspace *workspace)
{
    cipher_key_cleanup(&workspace->key);
}

/* A file's path in the workspace's folder is its label, so none can stand in for another. */
static bool unseal(const struct workspace *w, struct arena *arena, const char *name, struct slice *out,
                   struct error *err)
{
    AUTO_ARENA *scratch = arena_open();
    struct slice sealed;
    const char *path = path_join(scratch, w->folder, name);
    return (fs_read_file(scratch, AT_FDCWD, path, LIMIT_WORKSPACE_BYTES + SEAL_BYTES, &sealed, err) &&
            (cipher_open(arena, w->key, name, sealed, out) || fail(err, ERROR_INPUT, "%s does not decrypt", path))) ||
           wrap(err, "the workspace %s is damaged", w->name);
}

static bool seal(const struct workspace *w, const char *name, struct slice bytes, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int root = -1;
    /* Below the open folder, so that one which was deleted meanwhile is not made again. */
    return fs_open(AT_FDCWD, w->folder, O_DIRECTORY, &root, err) &&
           fs_make_folders(root, path_folder(arena, name), 0700, err) &&
           fs_replace_file(path_join(arena, w->folder, name), cipher_seal(arena, w->key, name, bytes), 0600, err);
}

bool workspace_hold(const struct workspace *w, int *lock, struct error *err)
{
    const char *path = path_join(w->arena, w->folder, "in-use");
    *lock = open(path, O_RDONLY | O_CREAT | O_CLOEXEC, 0600);
    return (*lock >= 0 && UNINTERRUPTED(flock(*lock, LOCK_SH)) == 0) || fail_errno(err, "locking %s", path);
}

static int by_number(const void *a, const void *b)
{
    return ORDER(*(const uint64_t *)a, *(const uint64_t *)b);
}

bool workspace_revisions(const struct workspace *w, struct arena *arena, struct revision_numbers *out,
                         struct error *err)
{
    struct fs_entries entries;
    *out = (struct revision_numbers){0};
    if (!fs_list_path(arena, path_join(arena, w->folder, "revisions"), &entries, err))
        return false;
    LIST_EACH (entry, &entries) {
        uint64_t number;
        if (slice_to_number(slice_of(entry->name), &number))
            LIST_PUSH(arena, out, number);
    }
    LIST_SORT(out, by_number);
    return true;
}

bool workspace_revision(const struct workspace *w, struct arena *arena, uint64_t number, struct revision *out,
                        struct error *err)
{
    json_auto_t *json = NULL;
    struct slice text;
    *out = (struct revision){number, "", .by = ""};
    if (number == REVISION_LATEST) {
        struct revision_numbers all;
        if (!workspace_revisions(w, arena, &all, err))
            return false;
        out->number = all.count ? *LIST_LAST(&all) : 0;
    }
    const char *name = arena_printf(arena, "revisions/%" PRIu64, out->number);
    if (!out->number)
        return true;
    if (!fs_exists(path_join(arena, w->folder, name)))
        return fail(err, ERROR_NOT_FOUND, "the workspace %s has no revision %" PRIu64, w->name, out->number);
    if (!unseal(w, arena, name, &text, err) || !json_parse(text, &json, err))
        return false;
    out->time = json_get_text(arena, json, "time");
    out->by = json_get_text(arena, json, "by");
    if (digest_parse(slice_of(json_get_text(arena, json, "listing")), &out->listing))
        return listing_read(w, arena, &out->listing, &out->files, &(struct snapshot){0}, err);
    return snapshot_from_json(arena, json_object_get(json, "files"), &out->files, err);
}

bool workspace_read(const struct workspace *w, struct arena *arena, const struct snapshot_file *file, struct slice *out,
                    struct error *err)
{
    return unseal(w, arena, path_join(arena, "objects", file->id.hex), out, err) || wrap(err, "%s", file->path);
}

bool workspace_store(const struct workspace *w, const char *path, struct slice bytes, struct snapshot *into,
                     struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct snapshot_file file = {path, cipher_name(w->key, bytes), bytes.len};
    const char *name = path_join(arena, "objects", file.id.hex);
    struct slice stored;
    LIST_PUSH(w->arena, into, file);
    /* One that is damaged is written again, which is how a good copy mends it. */
    return (fs_exists(path_join(arena, w->folder, name)) && unseal(w, arena, name, &stored, err)) ||
           seal(w, name, bytes, err);
}

static bool check_size(size_t files, size_t bytes, struct error *err)
{
    return (files <= LIMIT_WORKSPACE_FILES && bytes <= LIMIT_WORKSPACE_BYTES) ||
           fail(err, ERROR_LIMIT, "a workspace holds at most %zu files and %zu MB", LIMIT_WORKSPACE_FILES,
                LIMIT_WORKSPACE_BYTES / MEGABYTE);
}

bool workspace_check_path(const char *path, struct error *err)
{
    for (struct slice rest = slice_of(path), part; slice_next(&rest, '/', &part);)
        if (slice_among_nocase(part, ".git " WORKSPACE_DRAFT))
            return fail(err, ERROR_INPUT, "a workspace keeps nothing named %.*s", SLICE_ARGS(part));
    return bundle_check_path(slice_of(path), err);
}

struct walk {
    const struct workspace *workspace;
    struct snapshot *files;
    struct strings *left_out;
    size_t bytes;
};

static bool store_file(struct walk *walk, int fd, const char *path, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct slice bytes;
    if (!fs_read_all(arena, fd, LIMIT_WORKSPACE_BYTES, &bytes, err))
        return wrap(err, "%s", path);
    walk->bytes += bytes.len;
    return check_size(walk->files->count + 1, walk->bytes, err) &&
           workspace_store(walk->workspace, path, bytes, walk->files, err);
}

static bool store_folder(struct walk *walk, int folder, const char *prefix, struct error *err)
{
    struct arena *arena = walk->workspace->arena;
    struct fs_entries entries;
    if (!fs_list(arena, folder, &entries, err))
        return false;
    LIST_EACH (entry, &entries) {
        AUTO_CLOSE int fd = -1;
        const char *path = path_join(arena, prefix, entry->name);
        if ((!S_ISDIR(entry->type) && !S_ISREG(entry->type)) || !workspace_check_path(path, err)) {
            LIST_PUSH(arena, walk->left_out, path);
            continue;
        }
        if (!fs_open_beneath(folder, entry->name, O_RDONLY, &fd, err))
            return false;
        if (S_ISDIR(entry->type) && !store_folder(walk, fd, path, err))
            return false;
        if (S_ISREG(entry->type) && !store_file(walk, fd, path, err))
            return false;
    }
    return true;
}

bool workspace_store_tree(const struct workspace *w, int folder, struct snapshot *out, struct strings *left_out,
                          struct error *err)
{
    *out = (struct snapshot){0};
    bool stored = store_folder(&(struct walk){w, out, left_out, 0}, folder, "", err);
    snapshot_sort(out);
    return stored;
}

bool workspace_commit(const struct workspace *w, const struct snapshot *base, const struct snapshot *ours,
                      const char *by, struct commit *out, struct error *err)
{
    struct arena *arena = w->arena;
    AUTO_CLOSE int lock = -1;
    struct revision head;
    *out = (struct commit){0};
    if (!fs_lock_folder(w->folder, &lock, err) || !workspace_revision(w, arena, REVISION_LATEST, &head, err))
        return false;
    struct revision next = {head.number + 1, clock_timestamp(arena), by,
                            .files = snapshot_merge(arena, base, ours, &head.files, &out->conflicts)};
    out->changed = snapshot_changes(arena, &head.files, &next.files);
    out->revision = head;
    if (!out->changed.count)
        return true;
    if (!check_size(next.files.count, snapshot_size(&next.files), err) ||
        !listing_store(w, &next.files, &next.listing, err) ||
        (w->has_old_format && !save_format(arena, w->folder, err)))
        return false;
    out->revision = next;
    json_auto_t *json =
        json_pack("{s:s, s:o, s:s}", "time", next.time, "by", json_text(by), "listing", next.listing.hex);
    return seal(w, arena_printf(arena, "revisions/%" PRIu64, next.number), slice_of(json_format(arena, json)), err);
}
