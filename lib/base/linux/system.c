#include "lib/base/system.h"

#include <linux/openat2.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/socket.h>
#include <sys/syscall.h>

int system_open_beneath(int root, const char *path, int flags)
{
    struct open_how how = {.flags = (unsigned)(flags | O_CLOEXEC | (flags & O_PATH ? 0 : O_NONBLOCK)),
                           .resolve = (root == FS_FROM_TOP ? 0 : RESOLVE_BENEATH) | RESOLVE_NO_SYMLINKS};
    return (int)syscall(SYS_openat2, root, path, &how, sizeof how);
}

int system_unnamed_file(void)
{
    return memfd_create("skillvet", MFD_CLOEXEC);
}

bool system_pipe(int ends[2])
{
    return pipe2(ends, O_CLOEXEC) == 0;
}

bool system_socket_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) == 0;
}

void system_close_from(int lowest)
{
    closefrom(lowest);
}

bool system_copy(int in, int out)
{
    enum { CHUNK_BYTES = 1 << 30 };
    ssize_t sent = 1;
    while (sent > 0)
        sent = sendfile(out, in, NULL, CHUNK_BYTES);
    return sent == 0;
}

bool system_sync(int fd)
{
    return fsync(fd) == 0;
}

bool system_sync_tree(int folder)
{
    return syncfs(folder) == 0;
}

bool system_end_with_parent(void)
{
    return prctl(PR_SET_PDEATHSIG, SIGKILL) == 0;
}

size_t system_cores(void)
{
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? (size_t)CPU_COUNT(&cores) : 1;
}
