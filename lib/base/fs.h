/* Files and folders. A `root` is a folder's descriptor, or AT_FDCWD. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"
#include "lib/base/system.h"

#include <sys/types.h>

void fs_close(int *fd);
#define AUTO_CLOSE CLEANUP(fs_close)

/* Opens with O_CLOEXEC and without blocking on a FIFO. */
MUST_CHECK bool fs_open(int root, const char *path, int flags, int *fd, struct error *err);

/* The same below `root`, refusing every link on the way. For a tree that someone else wrote. */
MUST_CHECK bool fs_open_beneath(int root, const char *path, int flags, int *fd, struct error *err);
/* Makes the folder `path` with its parents and opens it as a `root`, refusing every link in the same way. Both take
 * FS_FROM_TOP for an absolute path. */
MUST_CHECK bool fs_make_beneath(int root, struct slice path, mode_t mode, int *fd, struct error *err);

/* Reads to the end. More than `limit` bytes is ERROR_LIMIT. */
MUST_CHECK bool fs_read_all(struct arena *arena, int fd, size_t limit, struct slice *out, struct error *err);
MUST_CHECK bool fs_read_file(struct arena *arena, int root, const char *path, size_t limit, struct slice *out,
                             struct error *err);
MUST_CHECK bool fs_write_all(int fd, struct slice bytes, struct error *err);

/* Creates a new file and its parents. For a tree that only this process can write to. */
MUST_CHECK bool fs_create_file(int root, const char *path, struct slice bytes, mode_t mode, struct error *err);
/* Puts `bytes` at `path` durably and all at once, replacing what was there. */
MUST_CHECK bool fs_replace_file(const char *path, struct slice bytes, mode_t mode, struct error *err);
/* Waits until the name `path`, or its absence, would outlast a power cut. Fails with errno set. */
MUST_CHECK bool fs_sync_name(const char *path);
/* rename(), and that wait for both names. */
MUST_CHECK bool fs_move(const char *from, const char *to);
MUST_CHECK bool fs_make_folders(int root, const char *path, mode_t mode, struct error *err);
/* Lets whoever may read the folder around `path` read `path` too, whatever the umask was when it was made. Another
 * user's file stays as it is. */
void fs_share_like_parent(const char *path);

struct fs_entry {
    const char *name;
    mode_t type; /* S_IFREG, S_IFDIR, S_IFLNK...; links are not followed */
};
struct fs_entries LIST_OF(struct fs_entry);

/* The entries of an open folder, sorted by name. */
MUST_CHECK bool fs_list(struct arena *arena, int folder, struct fs_entries *out, struct error *err);

/* The same by its path. A folder that is not there has none. */
MUST_CHECK bool fs_list_path(struct arena *arena, const char *path, struct fs_entries *out, struct error *err);

/* Waits for the folder's lock, which lasts until `*fd` is closed. Makes the folder if need be, for its owner alone. */
MUST_CHECK bool fs_lock_folder(const char *path, int *fd, struct error *err);

bool fs_exists(const char *path);
/* Whether `path` still leads to what `fd` has open. */
bool fs_is_open_at(int fd, const char *path);
/* The path without links, or, for what does not exist, as given. */
const char *fs_real_path(struct arena *arena, const char *path);
/* A link's target, or NULL. */
const char *fs_read_link(struct arena *arena, int root, const char *path);
/* Looks along the colon-separated `folders` for an executable file. NULL if there is none. */
const char *fs_find_program(struct arena *arena, const char *folders, const char *name);

/* An unnamed file, on Linux in memory, holding `bytes`, positioned at its start. */
MUST_CHECK bool fs_memory_file(struct slice bytes, int *fd, struct error *err);
/* Closes every descriptor above the standard three, except the `count` in `keep`. */
void fs_close_others(const int *keep, size_t count);
