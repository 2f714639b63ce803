#include "sandbox/view/operations.h"

#include "lib/base/fs.h"
#include "sandbox/jail.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/openat2.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

/* No set-id bit leaves the sandbox. */
enum { MODE_BITS = 0777 };

static const struct view_source *source(void)
{
    return fuse_get_context()->private_data;
}

static bool allows(const char *path, enum view_use use)
{
    return source()->plan->allows(path, use, source()->plan->context);
}

/* As FUSE wants it: a negative errno on failure. */
static int result_of(long value)
{
    return value < 0 ? -errno : (int)value;
}

static int open_host(const char *path, int flags, mode_t mode)
{
    struct open_how how = {(unsigned)flags | O_CLOEXEC | O_NOFOLLOW, mode, RESOLVE_BENEATH | RESOLVE_NO_SYMLINKS};
    return result_of(syscall(SYS_openat2, source()->root, path[1] ? path + 1 : ".", &how, sizeof how));
}

/* A name in an open folder. `folder` is a negative errno if that could not be opened, or the use is refused. */
struct place {
    int folder;
    const char *name;
};

static void place_close(struct place *place)
{
    if (place->folder >= 0)
        close(place->folder);
}
#define AUTO_PLACE CLEANUP(place_close) struct place

static struct place place_open(const char *path, enum view_use use)
{
    AUTO_ARENA *arena = arena_open();
    const char *name = strrchr(path, '/') + 1;
    if (!allows(path, use))
        return (struct place){use == VIEW_FIND ? -ENOENT : -EACCES, name};
    return (struct place){open_host(arena_printf(arena, "%.*s", (int)(name - path), path), O_PATH | O_DIRECTORY, 0),
                          *name ? name : "."};
}

static void *on_init(struct fuse_conn_info *connection, struct fuse_config *config)
{
    (void)connection;
    config->use_ino = true;
    /* Git refuses a repository that is another user's. */
    config->set_uid = config->set_gid = true;
    config->uid = config->gid = JAIL_USER;
    return fuse_get_context()->private_data;
}

static int on_getattr(const char *path, struct stat *status, struct fuse_file_info *file)
{
    if (file)
        return result_of(fstat((int)file->fh, status));
    AUTO_PLACE at = place_open(path, VIEW_FIND);
    return at.folder < 0 ? at.folder : result_of(fstatat(at.folder, at.name, status, AT_SYMLINK_NOFOLLOW));
}

static int on_access(const char *path, int rights)
{
    AUTO_PLACE at = place_open(path, rights & W_OK ? VIEW_PROBE : VIEW_FIND);
    return at.folder < 0 ? at.folder : result_of(faccessat(at.folder, at.name, rights, AT_SYMLINK_NOFOLLOW));
}

static int on_readlink(const char *path, char *target, size_t size)
{
    AUTO_PLACE at = place_open(path, VIEW_FIND);
    int len = at.folder < 0 ? at.folder : result_of(readlinkat(at.folder, at.name, target, size - 1));
    if (len < 0)
        return len;
    target[len] = '\0';
    return 0;
}

static int on_readdir(const char *path, void *listing, fuse_fill_dir_t fill, off_t offset, struct fuse_file_info *file,
                      enum fuse_readdir_flags flags)
{
    AUTO_ARENA *arena = arena_open();
    int fd = open_host(path, O_RDONLY | O_DIRECTORY, 0);
    DIR *folder = fd < 0 ? NULL : fdopendir(fd);
    (void)offset, (void)file, (void)flags;
    if (!folder)
        return fd < 0 ? fd : -ENOMEM;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (slice_among(slice_of(entry->d_name), ". ..") ||
            allows(arena_printf(arena, "%s/%s", path[1] ? path : "", entry->d_name), VIEW_LIST))
            fill(listing, entry->d_name,
                 &(struct stat){.st_ino = entry->d_ino, .st_mode = (mode_t)DTTOIF(entry->d_type)}, 0, 0);
    return result_of(closedir(folder));
}

static int on_create(const char *path, mode_t mode, struct fuse_file_info *file)
{
    int flags = file->flags & (O_ACCMODE | O_APPEND | O_TRUNC | O_CREAT | O_EXCL);
    if (!allows(path, flags & ~O_APPEND ? VIEW_CHANGE : VIEW_FIND))
        return -EACCES;
    int fd = open_host(path, flags | O_NONBLOCK | O_NOCTTY, flags & O_CREAT ? mode & MODE_BITS : 0);
    file->fh = (uint64_t)fd;
    return fd < 0 ? fd : 0;
}

static int on_open(const char *path, struct fuse_file_info *file)
{
    return on_create(path, 0, file);
}

static int on_read(const char *path, char *bytes, size_t size, off_t offset, struct fuse_file_info *file)
{
    (void)path;
    return result_of(pread((int)file->fh, bytes, size, offset));
}

static int on_write(const char *path, const char *bytes, size_t size, off_t offset, struct fuse_file_info *file)
{
    (void)path;
    return result_of(pwrite((int)file->fh, bytes, size, offset));
}

static int on_fsync(const char *path, int only_data, struct fuse_file_info *file)
{
    (void)path, (void)only_data;
    return result_of(fsync((int)file->fh));
}

static int on_release(const char *path, struct fuse_file_info *file)
{
    (void)path;
    return result_of(close((int)file->fh));
}

static int on_statfs(const char *path, struct statvfs *usage)
{
    AUTO_PLACE at = place_open(path, VIEW_FIND);
    return at.folder < 0 ? at.folder : result_of(fstatvfs(at.folder, usage));
}

static int on_mknod(const char *path, mode_t mode, dev_t device)
{
    AUTO_PLACE at = place_open(path, VIEW_CHANGE);
    (void)device;
    if (S_ISCHR(mode) || S_ISBLK(mode))
        return -EPERM;
    return at.folder < 0 ? at.folder : result_of(mknodat(at.folder, at.name, mode & (S_IFMT | MODE_BITS), 0));
}

static int on_mkdir(const char *path, mode_t mode)
{
    AUTO_PLACE at = place_open(path, VIEW_CHANGE);
    return at.folder < 0 ? at.folder : result_of(mkdirat(at.folder, at.name, mode & MODE_BITS));
}

static int on_unlink(const char *path)
{
    AUTO_PLACE at = place_open(path, VIEW_CHANGE);
    return at.folder < 0 ? at.folder : result_of(unlinkat(at.folder, at.name, 0));
}

static int on_rmdir(const char *path)
{
    AUTO_PLACE at = place_open(path, VIEW_CHANGE);
    return at.folder < 0 ? at.folder : result_of(unlinkat(at.folder, at.name, AT_REMOVEDIR));
}

static int on_symlink(const char *target, const char *path)
{
    AUTO_PLACE at = place_open(path, VIEW_MOVE);
    return at.folder < 0 ? at.folder : result_of(symlinkat(target, at.folder, at.name));
}

/* Moving a folder or a link also changes every path below it. */
static enum view_use use_of_moving(const char *path)
{
    AUTO_PLACE at = place_open(path, VIEW_FIND);
    struct stat status;
    bool is_file = fstatat(at.folder, at.name, &status, AT_SYMLINK_NOFOLLOW) == 0 && S_ISREG(status.st_mode);
    return is_file ? VIEW_CHANGE : VIEW_MOVE;
}

static int on_rename(const char *old, const char *new, unsigned flags)
{
    if (flags & ~(unsigned)RENAME_NOREPLACE)
        return -EINVAL;
    enum view_use use = use_of_moving(old);
    AUTO_PLACE from = place_open(old, use);
    AUTO_PLACE to = place_open(new, use);
    if (from.folder < 0 || to.folder < 0)
        return from.folder < 0 ? from.folder : to.folder;
    return result_of(renameat2(from.folder, from.name, to.folder, to.name, flags));
}

/* A second name would be a way to write to the first. */
static int on_link(const char *old, const char *new)
{
    enum view_use use = use_of_moving(old);
    AUTO_PLACE from = place_open(old, use);
    AUTO_PLACE to = place_open(new, use);
    if (from.folder < 0 || to.folder < 0)
        return from.folder < 0 ? from.folder : to.folder;
    return result_of(linkat(from.folder, from.name, to.folder, to.name, 0));
}

static int on_chmod(const char *path, mode_t mode, struct fuse_file_info *file)
{
    AUTO_PLACE at = place_open(path, VIEW_CHANGE);
    (void)file;
    return at.folder < 0 ? at.folder : result_of(fchmodat(at.folder, at.name, mode & MODE_BITS, AT_SYMLINK_NOFOLLOW));
}

/* The sandbox has one user, who seems to own everything already. */
static int on_chown(const char *path, uid_t user, gid_t group, struct fuse_file_info *file)
{
    (void)path, (void)user, (void)group, (void)file;
    return 0;
}

static int on_truncate(const char *path, off_t size, struct fuse_file_info *file)
{
    if (!allows(path, VIEW_CHANGE))
        return -EACCES;
    if (file)
        return result_of(ftruncate((int)file->fh, size));
    AUTO_CLOSE int fd = open_host(path, O_WRONLY | O_NONBLOCK, 0);
    return fd < 0 ? fd : result_of(ftruncate(fd, size));
}

static int on_utimens(const char *path, const struct timespec times[2], struct fuse_file_info *file)
{
    AUTO_PLACE at = place_open(path, VIEW_CHANGE);
    (void)file;
    return at.folder < 0 ? at.folder : result_of(utimensat(at.folder, at.name, times, AT_SYMLINK_NOFOLLOW));
}

const struct fuse_operations view_operations = {
    .init = on_init,
    .getattr = on_getattr,
    .access = on_access,
    .readlink = on_readlink,
    .readdir = on_readdir,
    .create = on_create,
    .open = on_open,
    .read = on_read,
    .write = on_write,
    .fsync = on_fsync,
    .release = on_release,
    .statfs = on_statfs,
    .mknod = on_mknod,
    .mkdir = on_mkdir,
    .unlink = on_unlink,
    .rmdir = on_rmdir,
    .symlink = on_symlink,
    .rename = on_rename,
    .link = on_link,
    .chmod = on_chmod,
    .chown = on_chown,
    .truncate = on_truncate,
    .utimens = on_utimens,
};
