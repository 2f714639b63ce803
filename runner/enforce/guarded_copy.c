#include "runner/enforce/guarded_copy.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static bool copy_file(struct guarded_copy *copy, const char *path, int folder, const struct stat *status,
                      struct error *err)
{
    AUTO_CLOSE int in = -1;
    if ((size_t)status->st_size > copy->room)
        return fail(err, ERROR_LIMIT, "there is too much to copy, at %s", path);
    copy->room -= (size_t)status->st_size;
    if (!fs_open_beneath(copy->from, path + 1, O_RDONLY, &in, err))
        return false;
    AUTO_CLOSE int out =
        openat(folder, path_name(slice_of(path)).ptr, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status->st_mode & 0777);
    ssize_t sent = out < 0 ? -1 : 1;
    for (off_t done = 0; sent > 0 && done < status->st_size;)
        sent = sendfile(out, in, &done, (size_t)(status->st_size - done));
    return (sent >= 0 && futimens(out, (struct timespec[]){status->st_atim, status->st_mtim}) == 0) ||
           fail_errno(err, "writing %s", path);
}

/* The length of a path bounds the depth. */
bool guarded_copy(struct guarded_copy *copy, const char *path, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int parent = -1, folder = -1, made = -1;
    struct slice above = path_parent(slice_of(path + 1));
    const char *name = path_name(slice_of(path)).ptr;
    struct fs_entries entries;
    struct stat status;
    if (!fs_open_beneath(copy->from, above.len ? arena_string(arena, above) : ".", O_PATH, &parent, err))
        return err->kind == ERROR_NOT_FOUND;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT || fail_errno(err, "reading %s", path);
    enum view_use use = !copy->is_to_host ? VIEW_LIST : S_ISLNK(status.st_mode) ? VIEW_MOVE : VIEW_CHANGE;
    if (guard_check(copy->guard, path, use) != REFUSAL_NONE)
        return true;
    if (!fs_make_beneath(copy->to, S_ISDIR(status.st_mode) ? slice_of(path + 1) : above, 0755, &made, err))
        return false;
    if (S_ISREG(status.st_mode))
        return copy_file(copy, path, made, &status, err);
    const char *target = fs_read_link(arena, parent, name);
    if (!S_ISDIR(status.st_mode))
        return !target || symlinkat(target, made, name) == 0 || fail_errno(err, "writing %s", path);
    if (!fs_open_beneath(parent, name, O_DIRECTORY, &folder, err) || !fs_list(arena, folder, &entries, err))
        return false;
    LIST_EACH (entry, &entries)
        if (!guarded_copy(copy, path_join(arena, path, entry->name), err))
            return false;
    return true;
}
