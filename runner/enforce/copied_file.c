#include "runner/enforce/copied_file.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/digest.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* `*out` has a NULL `ptr` if there is no such file. */
static bool read_if_there(struct arena *arena, int root, const char *path, struct slice *out, struct error *err)
{
    AUTO_CLOSE int fd = -1;
    struct stat status;
    *out = (struct slice){0};
    if (!fs_open_beneath(root, path, O_RDONLY, &fd, err))
        return err->kind == ERROR_NOT_FOUND;
    return fstat(fd, &status) == 0 && S_ISREG(status.st_mode) ? fs_read_all(arena, fd, LIMIT_RUN_DISK, out, err)
                                                              : fail(err, ERROR_INPUT, "%s is not a plain file", path);
}

static bool is_same(struct slice a, struct slice b)
{
    return a.ptr && b.ptr ? slice_equal(a, b) : !a.ptr && !b.ptr;
}

static bool adds_lines(struct slice after, struct slice before)
{
    return after.ptr && before.ptr && slice_ends(before, "\n") &&
           slice_equal(slice_range(after, 0, before.len), before);
}

static bool is_file(int root, const char *path)
{
    AUTO_CLOSE int fd = -1;
    struct stat status;
    struct error absent;
    return fs_open_beneath(root, path, O_PATH, &fd, &absent) && fstat(fd, &status) == 0 && S_ISREG(status.st_mode);
}

bool copied_file_read(struct arena *arena, const char *host, const char *inner, struct copied_file *out,
                      struct error *err)
{
    *out = (struct copied_file){.host = host, .inner = inner};
    return !fs_exists(host) || read_if_there(arena, FS_FROM_TOP, host, &out->before, err);
}

bool copied_file_has_changed(const struct copied_file *copied_file, int disk)
{
    AUTO_ARENA *arena = arena_open();
    struct slice after;
    struct error no_file;
    return read_if_there(arena, disk, copied_file->inner + 1, &after, &no_file) && !is_same(after, copied_file->before);
}

bool copied_file_write_back(struct arena *arena, const struct copied_file *copied_file, int disk, const char **conflict,
                            struct error *err)
{
    AUTO_CLOSE int place = -1, folder = -1, file = -1;
    const char *name = path_name(slice_of(copied_file->host)).ptr;
    struct slice after, now;
    struct stat status = {.st_mode = 0600};
    *conflict = NULL;
    /* A link or a folder in its place is no change, but a file that cannot be read is one that would be lost. */
    if (!read_if_there(arena, disk, copied_file->inner + 1, &after, err))
        return !is_file(disk, copied_file->inner + 1);
    if (is_same(after, copied_file->before))
        return true;
    if (!fs_make_beneath(FS_FROM_TOP, path_parent(slice_of(copied_file->host)), 0700, &place, err) ||
        !fs_open_beneath(place, ".", O_DIRECTORY, &folder, err) ||
        !(flock(folder, LOCK_EX) == 0 || fail_errno(err, "locking its folder")) ||
        !read_if_there(arena, folder, name, &now, err))
        return false;
    if (adds_lines(after, copied_file->before) && adds_lines(now, copied_file->before))
        return fs_open_beneath(folder, name, O_WRONLY | O_APPEND, &file, err) &&
               fs_write_all(file, slice_from(after, copied_file->before.len), err);
    if (!after.ptr)
        return !is_same(now, copied_file->before) || unlinkat(folder, name, 0) == 0 || fail_errno(err, "removing it");
    fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW);
    if (!is_same(now, copied_file->before) && !is_same(now, after)) {
        struct digest id = digest_of(after);
        *conflict = arena_printf(arena, "%s.conflict-%.8s", copied_file->host, id.hex);
        name = path_name(slice_of(*conflict)).ptr;
    }
    return fs_replace_file(arena_printf(arena, "/proc/self/fd/%d/%s", folder, name), after, status.st_mode & 0777, err);
}
