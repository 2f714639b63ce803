/* The portable build's calls. What POSIX has no way to do is in linux/paths.c and macos/paths.c. */
#include "lib/base/system.h"

#include "lib/base/fs.h"
#include "lib/base/scratch.h"

#include <dirent.h>
#include <sys/socket.h>
#include <sys/stat.h>

int system_open_beneath(int root, const char *path, int flags)
{
    AUTO_ARENA *arena = arena_open();
    const int safely = O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC;
    struct slice rest = slice_of(path), part, next;
    if (!slice_next_word(&rest, "/", &part) || slice_starts(slice_of(path), "/") != (root == FS_FROM_TOP)) {
        errno = *path ? EXDEV : ENOENT;
        return -1;
    }
    int fd = root == FS_FROM_TOP ? open("/", O_DIRECTORY | safely) : openat(root, ".", O_DIRECTORY | safely);
    for (bool is_last = false; fd >= 0 && !is_last; part = next) {
        AUTO_CLOSE int outer = fd;
        if (slice_is(part, "..")) {
            errno = EXDEV;
            return -1;
        }
        is_last = !slice_next_word(&rest, "/", &next);
        fd = openat(outer, arena_string(arena, part), (is_last ? flags : O_DIRECTORY) | safely);
    }
    return fd;
}

int system_unnamed_file(void)
{
    AUTO_ARENA *arena = arena_open();
    const char *path;
    int fd = -1;
    if (scratch_make_file(arena, scratch_usual_parent(), &path, &fd) && unlink(path) != 0)
        fs_close(&fd);
    return fd;
}

/* The portable build starts programs from one thread only, so the flag is set in time. */
static bool close_on_exec(const int ends[2])
{
    return fcntl(ends[0], F_SETFD, FD_CLOEXEC) == 0 && fcntl(ends[1], F_SETFD, FD_CLOEXEC) == 0;
}

bool system_pipe(int ends[2])
{
    return pipe(ends) == 0 && close_on_exec(ends);
}

bool system_socket_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0 && close_on_exec(ends);
}

/* The limit on descriptors can be in the billions, so this closes those that /dev/fd lists. */
void system_close_from(int lowest)
{
    DIR *listing = opendir("/dev/fd");
    uint64_t fd;
    if (!listing)
        abort(); /* a child must not go on with its parent's files */
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (slice_to_number(slice_of(entry->d_name), &fd) && fd >= (uint64_t)lowest && (int)fd != dirfd(listing))
            close((int)fd);
    closedir(listing);
}

bool system_copy(int in, int out)
{
    char chunk[1 << 16];
    struct error unwritten;
    ssize_t got;
    while ((got = UNINTERRUPTED(read(in, chunk, sizeof chunk))) > 0)
        if (!fs_write_all(out, (struct slice){chunk, (size_t)got}, &unwritten))
            return false;
    return got == 0;
}

bool system_sync(int fd)
{
#ifdef F_FULLFSYNC /* macOS's fsync() leaves the bytes in the drive's cache */
    if (fcntl(fd, F_FULLFSYNC) == 0)
        return true;
#endif
    return fsync(fd) == 0;
}

static bool sync_entries(int folder)
{
    AUTO_ARENA *arena = arena_open();
    struct fs_entries entries;
    struct error unlisted;
    if (!fs_list(arena, folder, &entries, &unlisted))
        return false;
    LIST_EACH (entry, &entries) {
        if (!S_ISREG(entry->type) && !S_ISDIR(entry->type))
            continue;
        AUTO_CLOSE int fd = system_open_beneath(folder, entry->name, O_RDONLY);
        if (fd < 0 || (S_ISDIR(entry->type) && !sync_entries(fd)) || fsync(fd) != 0)
            return false;
    }
    return true;
}

bool system_sync_tree(int folder)
{
    return sync_entries(folder) && system_sync(folder);
}

/* A child ends by itself when it next reads from or writes to its parent. */
bool system_end_with_parent(void)
{
    return true;
}

size_t system_cores(void)
{
    return (size_t)MAX(sysconf(_SC_NPROCESSORS_ONLN), 1);
}
