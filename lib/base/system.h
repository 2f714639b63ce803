/* What systems do in different ways. linux/system.c has Linux's own calls, and posix/system.c serves the portable
 * build. These report failure as system calls do, with -1 or false and errno. Every new descriptor is close-on-exec. */
#pragma once

#include "lib/base/arena.h"

#include <errno.h>
#include <fcntl.h>
#include <stdbool.h>
#include <unistd.h>

#ifdef __APPLE__
#define SYSTEM_IS_MACOS true
#define SYSTEM_UTF8_LOCALE "en_US.UTF-8"
extern char **environ;
#define st_atim st_atimespec
#define st_mtim st_mtimespec
#else
#define SYSTEM_IS_MACOS false
#define SYSTEM_UTF8_LOCALE "C.UTF-8"
#endif

/* Repeats a call that a signal interrupted. */
#define UNINTERRUPTED(call) \
    ({ \
        __typeof__(call) outcome; \
        do \
            outcome = (call); \
        while (outcome == -1 && errno == EINTR); \
        outcome; \
    })

enum { FS_FROM_TOP = -2 }; /* as a `root`, for an absolute path */

/* Opens `path` below the folder `root`. It refuses every link on the way, and does not block on a FIFO. */
int system_open_beneath(int root, const char *path, int flags);
/* An empty file with no name. */
int system_unnamed_file(void);
bool system_pipe(int ends[2]);
bool system_socket_pair(int ends[2]);
void system_close_from(int lowest);

/* Copies from the position of `in` to its end. */
bool system_copy(int in, int out);
/* Waits until a file, or a folder's list of names, would outlast a power cut. */
bool system_sync(int fd);
/* The same for everything below a folder. */
bool system_sync_tree(int folder);
/* rename() that fails with EEXIST where it would replace something. */
bool system_rename_new(const char *from, const char *to);
/* Swaps two paths in one step. */
bool system_exchange(const char *first, const char *second);

/* Has the system kill this process when its parent ends, where it can do that. */
bool system_end_with_parent(void);
/* How many cores this process may use; at least 1. */
size_t system_cores(void);
const char *system_own_program(struct arena *arena);
