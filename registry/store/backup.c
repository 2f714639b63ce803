/* A copy of a registry that is in use. Objects never change and are written before the rows that name them, so any
 * copy of them that is taken after the database's will do. */
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/scratch.h"
#include "lib/skill/limits.h"
#include "registry/store/keyring.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { TRIES = 3 };

static bool copy(const char *from, const char *to, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct stat status;
    struct slice bytes;
    struct fs_entries entries;
    /* A policy is optional, and a writer's temporary file may go. */
    if (stat(from, &status) != 0)
        return errno == ENOENT || fail_errno(err, "%s", from);
    if (!S_ISDIR(status.st_mode))
        return fs_read_file(arena, AT_FDCWD, from, LIMIT_SKILL_BYTES, &bytes, err)
                   ? fs_create_file(AT_FDCWD, to, bytes, status.st_mode & 0777, err)
                   : !fs_exists(from);
    if (!fs_list_path(arena, from, &entries, err) || !fs_make_folders(AT_FDCWD, to, status.st_mode & 0777, err))
        return false;
    LIST_EACH (entry, &entries)
        if (!copy(path_join(arena, from, entry->name), path_join(arena, to, entry->name), err))
            return false;
    return true;
}

/* `*is_steady` is false if the keys changed meanwhile, so that their files may not fit the database. */
static bool try_once(struct registry *registry, const char *target, bool *is_steady, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int watcher = -1, fd = -1;
    AUTO_SCRATCH scratch = {0};
    struct keylist before, after;
    const char *parent = arena_string(arena, path_parent(slice_strip_end(slice_of(target), "/")));
    parent = *parent ? parent : *target == '/' ? "/" : ".";
    if (!keyring_list(registry, arena, &before, err) || !fs_make_folders(AT_FDCWD, parent, 0755, err) ||
        !scratch_make(arena, parent, &scratch, err) || !scratch_watch(scratch, &watcher, err) ||
        !db_snapshot(registry->db, path_join(arena, scratch.path, STORE_DATABASE), err) ||
        !copy(path_join(arena, registry->folder, "keys"), path_join(arena, scratch.path, "keys"), err) ||
        !keyring_list(registry, arena, &after, err))
        return false;
    *is_steady = before.serial == after.serial;
    if (!*is_steady)
        return true;
    if (!copy(path_join(arena, registry->folder, "objects"), path_join(arena, scratch.path, "objects"), err) ||
        !copy(path_join(arena, registry->folder, REGISTRY_POLICY), path_join(arena, scratch.path, REGISTRY_POLICY),
              err) ||
        !fs_open(AT_FDCWD, scratch.path, O_DIRECTORY, &fd, err) ||
        !fs_create_file(fd, STORE_BACKUP_MARK, slice_of(arena_printf(arena, "%s\n", clock_timestamp(arena))), 0644,
                        err))
        return false;
    struct stat original;
    if (stat(registry->folder, &original) != 0 || fchmod(fd, original.st_mode & 0777) != 0)
        return fail_errno(err, "making %s", target);
    fs_share_like_parent(path_join(arena, scratch.path, STORE_DATABASE));
    return (system_sync_tree(fd) && fs_move(scratch.path, target)) || fail_errno(err, "making %s", target);
}

bool registry_backup(struct registry *registry, const char *target, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const struct policy *policy; /* one that is lost would be left out unnoticed */
    bool is_steady = false;
    if (!registry_check_local(registry, "a backup", err) || !registry_policy(arena, registry->folder, &policy, err) ||
        !keyring_tidy(registry, err))
        return false;
    if (rmdir(target) != 0 && errno != ENOENT)
        return fail(err, ERROR_REFUSED, "%s is there already; a backup goes to a new or empty folder", target);
    /* Modes are copied as they are. */
    mode_t mask = umask(0);
    bool copied = true;
    for (int i = 0; i < TRIES && copied && !is_steady; i++)
        copied = try_once(registry, target, &is_steady, err);
    umask(mask);
    if (!copied)
        return false;
    return is_steady || fail(err, ERROR_SYSTEM, "the keys kept changing; try again");
}
