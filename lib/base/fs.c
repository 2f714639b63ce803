#include "lib/base/fs.h"

#include "lib/base/buffer.h"
#include "lib/base/path.h"
#include "lib/base/scratch.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>

#include <stdio.h>
#include <sys/file.h>

#include <sys/stat.h>
#include <unistd.h>

#ifndef O_PATH /* which spares the right to read the folder */
#define O_PATH O_RDONLY
#endif

DEFINE_CLEANUP(dir_cleanup, DIR *, closedir)

void fs_close(int *fd)
{
    if (*fd >= 0)
        close(*fd);
    *fd = -1;
}

bool fs_open(int root, const char *path, int flags, int *fd, struct error *err)
{
    *fd = openat(root, path, flags | O_CLOEXEC | O_NOCTTY | O_NONBLOCK);
    return *fd >= 0 || fail_errno(err, "%s", path);
}

bool fs_open_beneath(int root, const char *path, int flags, int *fd, struct error *err)
{
    *fd = system_open_beneath(root, path, flags);
    return *fd >= 0 || fail_errno(err, "opening %s", path);
}

bool fs_make_beneath(int root, struct slice path, mode_t mode, int *fd, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    if (!fs_open_beneath(root, root == FS_FROM_TOP ? "/" : ".", O_PATH, fd, err))
        return false;
    for (struct slice part; slice_next_word(&path, "/", &part);) {
        AUTO_CLOSE int outer = *fd;
        *fd = -1;
        mkdirat(outer, arena_string(arena, part), mode);
        if (!fs_open_beneath(outer, arena_string(arena, part), O_PATH | O_DIRECTORY, fd, err))
            return false;
    }
    return true;
}

bool fs_read_all(struct arena *arena, int fd, size_t limit, struct slice *out, struct error *err)
{
    struct stat status;
    size_t expected = fstat(fd, &status) == 0 ? (size_t)status.st_size : 0;
    struct buffer bytes = {.arena = arena};
    /* The size is only a hint: the file may be growing, or have none. */
    while (MAX(expected, bytes.len) <= limit) {
        size_t room = bytes.len <= expected && expected ? expected - bytes.len + 1 : 4096;
        ssize_t got = UNINTERRUPTED(read(fd, buffer_reserve(&bytes, room), room));
        if (got < 0)
            return fail_errno(err, "reading");
        if (got == 0) {
            *out = buffer_slice(&bytes);
            return true;
        }
        bytes.len += (size_t)got;
    }
    return fail(err, ERROR_LIMIT, "larger than the limit of %zu bytes", limit);
}

bool fs_read_file(struct arena *arena, int root, const char *path, size_t limit, struct slice *out, struct error *err)
{
    AUTO_CLOSE int fd = -1;
    return fs_open(root, path, O_RDONLY, &fd, err) &&
           (fs_read_all(arena, fd, limit, out, err) || wrap(err, "%s", path));
}

bool fs_write_all(int fd, struct slice bytes, struct error *err)
{
    while (bytes.len) {
        ssize_t written = UNINTERRUPTED(write(fd, bytes.ptr, bytes.len));
        if (written < 0)
            return fail_errno(err, "writing");
        bytes = slice_from(bytes, (size_t)written);
    }
    return true;
}

bool fs_make_folders(int root, const char *path, mode_t mode, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct slice whole = slice_of(path);
    for (size_t end = 1; end <= whole.len; end++) {
        if (end < whole.len && slice_at(whole, end) != '/')
            continue;
        const char *folder = arena_string(arena, slice_range(whole, 0, end));
        if (mkdirat(root, folder, mode) != 0 && errno != EEXIST)
            return fail_errno(err, "creating %s", folder);
    }
    return true;
}

void fs_share_like_parent(const char *path)
{
    AUTO_ARENA *arena = arena_open();
    struct stat own, parent;
    if (stat(path, &own) != 0 || stat(path_folder(arena, path), &parent) != 0)
        return;
    mode_t shared = parent.st_mode & (S_ISDIR(own.st_mode) ? 0055 : 0044);
    if (shared & ~own.st_mode)
        (void)chmod(path, (own.st_mode & 07777) | shared);
}

bool fs_create_file(int root, const char *path, struct slice bytes, mode_t mode, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    if (!fs_make_folders(root, path_folder(arena, path), 0755, err))
        return false;
    AUTO_CLOSE int fd = openat(root, path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    if (fd < 0)
        return fail_errno(err, "creating %s", path);
    return fs_write_all(fd, bytes, err) || wrap(err, "%s", path);
}

static const char *folder_around(struct arena *arena, const char *path)
{
    struct slice whole = slice_strip_end(slice_of(path), "/");
    return arena_printf(arena, "%.*s.", (int)(whole.len - path_name(whole).len), path);
}

bool fs_sync_name(const char *path)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int folder = open(folder_around(arena, path), O_DIRECTORY | O_CLOEXEC);
    return folder >= 0 && system_sync(folder);
}

bool fs_move(const char *from, const char *to)
{
    return rename(from, to) == 0 && fs_sync_name(to) && fs_sync_name(from);
}

bool fs_replace_file(const char *path, struct slice bytes, mode_t mode, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *draft;
    AUTO_CLOSE int fd = -1;
    if (!scratch_make_file(arena, folder_around(arena, path), &draft, &fd))
        return fail_errno(err, "writing %s", path);
    if (!fs_write_all(fd, bytes, err) || fchmod(fd, mode) != 0 || !system_sync(fd) || rename(draft, path) != 0) {
        error_set_errno(err, "writing %s", path);
        unlink(draft);
        return false;
    }
    return fs_sync_name(path) || fail_errno(err, "writing %s", path);
}

static int by_name(const void *a, const void *b)
{
    return strcmp(((const struct fs_entry *)a)->name, ((const struct fs_entry *)b)->name);
}

bool fs_list(struct arena *arena, int folder, struct fs_entries *out, struct error *err)
{
    int own = openat(folder, ".", O_DIRECTORY | O_CLOEXEC);
    CLEANUP(dir_cleanup) DIR *dir = own < 0 ? NULL : fdopendir(own);
    if (!dir)
        return fail_errno(err, "listing");
    *out = (struct fs_entries){0};
    for (const struct dirent *entry; errno = 0, (entry = readdir(dir));) {
        if (slice_among(slice_of(entry->d_name), ". .."))
            continue;
        struct stat status = {.st_mode = (mode_t)DTTOIF(entry->d_type)};
        if (entry->d_type == DT_UNKNOWN && fstatat(folder, entry->d_name, &status, AT_SYMLINK_NOFOLLOW) != 0)
            return fail_errno(err, "%s", entry->d_name);
        LIST_PUSH(arena, out, {arena_string(arena, slice_of(entry->d_name)), status.st_mode & S_IFMT});
    }
    if (errno)
        return fail_errno(err, "listing");
    LIST_SORT(out, by_name);
    return true;
}

bool fs_list_path(struct arena *arena, const char *path, struct fs_entries *out, struct error *err)
{
    AUTO_CLOSE int fd = -1;
    *out = (struct fs_entries){0};
    return !fs_exists(path) ||
           (fs_open(AT_FDCWD, path, O_DIRECTORY, &fd, err) && (fs_list(arena, fd, out, err) || wrap(err, "%s", path)));
}

bool fs_lock_folder(const char *path, int *fd, struct error *err)
{
    return fs_make_folders(AT_FDCWD, path, 0700, err) && fs_open(AT_FDCWD, path, O_DIRECTORY, fd, err) &&
           (UNINTERRUPTED(flock(*fd, LOCK_EX)) == 0 || fail_errno(err, "locking %s", path));
}

bool fs_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool fs_is_open_at(int fd, const char *path)
{
    struct stat opened, named;
    return fstat(fd, &opened) == 0 && stat(path, &named) == 0 && opened.st_dev == named.st_dev &&
           opened.st_ino == named.st_ino;
}

const char *fs_real_path(struct arena *arena, const char *path)
{
    char resolved[PATH_MAX];
    return realpath(path, resolved) ? arena_string(arena, slice_of(resolved)) : path;
}

const char *fs_read_link(struct arena *arena, int root, const char *path)
{
    char target[PATH_MAX];
    ssize_t len = readlinkat(root, path, target, sizeof target);
    return len < 0 ? NULL : arena_string(arena, (struct slice){target, (size_t)len});
}

const char *fs_find_program(struct arena *arena, const char *folders, const char *name)
{
    for (struct slice rest = slice_of(folders), folder; slice_next_word(&rest, ":", &folder);) {
        const char *path = path_join(arena, arena_string(arena, folder), name);
        struct stat status;
        /* A relative entry would find a program that the skill in the current folder ships. */
        if (path[0] == '/' && stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0)
            return path;
    }
    return NULL;
}

bool fs_memory_file(struct slice bytes, int *fd, struct error *err)
{
    *fd = system_unnamed_file();
    if (*fd < 0)
        return fail_errno(err, "creating a temporary file");
    return fs_write_all(*fd, bytes, err) && (lseek(*fd, 0, SEEK_SET) == 0 || fail_errno(err, "rewinding"));
}

void fs_close_others(const int *keep, size_t count)
{
    int highest = STDERR_FILENO;
    for (size_t i = 0; i < count; i++)
        highest = MAX(highest, keep[i]);
    for (int fd = STDERR_FILENO + 1; fd < highest; fd++) {
        bool kept = false;
        for (size_t i = 0; i < count; i++)
            kept = kept || keep[i] == fd;
        if (!kept)
            close(fd);
    }
    system_close_from(highest + 1);
}
