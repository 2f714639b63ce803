/* A workspace and a folder, both ways. A sync that is cut off at any point is finished by the next. */
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"
#include "runner/vault/workspace.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { FORMAT = 1 };

static bool is_as_read(const struct workspace *w, int parent, const char *name, const struct snapshot_file *read,
                       mode_t *mode)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int fd = -1;
    struct stat status;
    struct slice bytes;
    struct error unreadable;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return true;
    if (S_ISDIR(status.st_mode))
        return unlinkat(parent, name, AT_REMOVEDIR) == 0;
    if (!read || !fs_open_beneath(parent, name, O_RDONLY, &fd, &unreadable) ||
        !fs_read_all(arena, fd, LIMIT_WORKSPACE_BYTES, &bytes, &unreadable))
        return false;
    struct digest id = cipher_name(w->key, bytes);
    *mode = status.st_mode & 0777;
    return digest_equal(&id, &read->id);
}

static bool receive(const struct workspace *w, int root, const char *path, const struct snapshot_file *old,
                    const struct snapshot_file *new, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int parent = -1, draft = -1;
    const char *name = path_name(slice_of(path)).ptr;
    struct slice bytes;
    mode_t mode = 0666;
    if ((new && !workspace_read(w, arena, new, &bytes, err)) ||
        !fs_make_beneath(root, path_parent(slice_of(path)), 0777, &parent, err))
        return false;
    if (!is_as_read(w, parent, name, old, &mode))
        return fail(err, ERROR_REFUSED, "something else is in its place, or it changed meanwhile");
    if (new)
        return fs_create_file(root, WORKSPACE_DRAFT, bytes, mode, err) &&
               fs_open_beneath(root, WORKSPACE_DRAFT, O_RDONLY, &draft, err) &&
               ((fsync(draft) == 0 && renameat(root, WORKSPACE_DRAFT, parent, name) == 0) ||
                fail_errno(err, "writing"));
    if (unlinkat(parent, name, 0) != 0 && errno != ENOENT)
        return fail_errno(err, "removing");
    for (struct slice folder = path_parent(slice_of(path));
         folder.len && unlinkat(root, arena_string(arena, folder), AT_REMOVEDIR) == 0;)
        folder = path_parent(folder);
    return true;
}

static bool read_base(const struct workspace *w, const char *record, struct revision *out, struct error *err)
{
    json_auto_t *json = NULL;
    return (!fs_exists(record) || json_load_ours(record, FORMAT, "the record", &json, err)) &&
           workspace_revision(w, w->arena, (uint64_t)json_get_number(json, "revision"), out, err);
}

bool workspace_sync_bases(const struct workspace *w, struct revision_numbers *out, struct error *err)
{
    const char *folder = path_join(w->arena, w->folder, "syncs");
    struct fs_entries records;
    *out = (struct revision_numbers){0};
    if (!fs_list_path(w->arena, folder, &records, err))
        return false;
    LIST_EACH (record, &records) {
        json_auto_t *json = NULL;
        if (!slice_ends(slice_of(record->name), ".json"))
            continue;
        if (!json_load_ours(path_join(w->arena, folder, record->name), FORMAT, "the record", &json, err))
            return false;
        LIST_PUSH(w->arena, out, (uint64_t)json_get_number(json, "revision"));
    }
    return true;
}

bool workspace_sync(const struct workspace *w, const char *folder, struct commit *out, struct strings *received,
                    struct strings *left_out, struct error *err)
{
    struct arena *arena = w->arena;
    AUTO_CLOSE int root = -1, hold = -1;
    struct snapshot ours;
    struct revision base = {0};
    if (!workspace_hold(w, &hold, err) || !fs_lock_folder(folder, &root, err))
        return false;
    unlinkat(root, WORKSPACE_DRAFT, 0);
    struct digest place = cipher_name(w->key, slice_of(fs_real_path(arena, folder)));
    const char *record = arena_printf(arena, "%s/syncs/%s.json", w->folder, place.hex);
    if (path_is_within(fs_real_path(arena, w->folder), fs_real_path(arena, folder)))
        return fail(err, ERROR_REFUSED, "%s holds the workspace itself", folder);
    if (!workspace_store_tree(w, root, &ours, left_out, err))
        return false;
    /* An empty folder is a new start, such as a disk that is not mounted, and no wish to delete everything. */
    if (!ours.count && unlink(record) != 0 && errno != ENOENT)
        return fail_errno(err, "removing %s", record);
    if (!read_base(w, record, &base, err) ||
        !workspace_commit(w, &base.files, &ours, arena_printf(arena, "sync %s", fs_real_path(arena, folder)), out, err))
        return false;
    const struct snapshot *wanted = &out->revision.files;
    *received = snapshot_changes(arena, &ours, wanted);
    for (int adds = 0; adds < 2; adds++)
        LIST_EACH (path, received)
            if (adds == (snapshot_find(wanted, *path) != NULL) &&
                !receive(w, root, *path, snapshot_find(&ours, *path), snapshot_find(wanted, *path), err))
                return wrap(err, "%s/%s", folder, *path);
    json_auto_t *json = json_pack("{s:i, s:I}", "format", FORMAT, "revision", (json_int_t)out->revision.number);
    return (!received->count || system_sync_tree(root) || fail_errno(err, "writing %s", folder)) &&
           json_save(record, json, err);
}
