#include "lib/base/copy.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"

#include <sys/stat.h>
#include <unistd.h>

static bool copy_bytes(const char *from, const char *to)
{
    AUTO_CLOSE int in = open(from, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);
    AUTO_CLOSE int out = in < 0 ? -1 : open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
    return out >= 0 && system_copy(in, out);
}

static bool copy(const char *from, const char *to, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int folder = -1;
    struct fs_entries entries = {0};
    struct stat status;
    if (lstat(from, &status) != 0)
        return fail_errno(err, "copying %s", from);
    const char *target = fs_read_link(arena, AT_FDCWD, from);
    if (target || !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return !target || symlink(target, to) == 0 || fail_errno(err, "copying %s", from);
    if (S_ISREG(status.st_mode) ? !copy_bytes(from, to) : mkdir(to, 0700) != 0)
        return fail_errno(err, "copying %s", from);
    if (S_ISDIR(status.st_mode) &&
        !(fs_open(AT_FDCWD, from, O_DIRECTORY, &folder, err) && fs_list(arena, folder, &entries, err)))
        return false;
    LIST_EACH (entry, &entries)
        if (!copy(path_join(arena, from, entry->name), path_join(arena, to, entry->name), err))
            return false;
    return (chmod(to, status.st_mode & 0777) == 0 &&
            utimensat(AT_FDCWD, to, (struct timespec[]){status.st_atim, status.st_mtim}, 0) == 0) ||
           fail_errno(err, "copying %s", from);
}

bool copy_below(const char *from, const char *to, const char *path, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct stat status;
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/')) {
        const char *folder = arena_printf(arena, "%.*s", (int)(slash - path), path);
        if (stat(path_join(arena, from, folder), &status) != 0)
            return fail_errno(err, "copying %s/%s", from, path);
        if (!fs_make_folders(AT_FDCWD, path_join(arena, to, folder), (status.st_mode & 0777) | S_IRWXU, err))
            return false;
    }
    return copy(path_join(arena, from, path), path_join(arena, to, path), err);
}
