#include "lib/base/scratch.h"

#include "lib/base/buffer.h"
#include "lib/base/path.h"

#include <errno.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define PREFIX ".skillvet-tmp-"
#define RANDOM_PART "XXXXXX"

enum { OPEN_FOLDERS = 32, MOST_TRIES = 10 };

static int make_writable(const char *path, const struct stat *status, int type, struct FTW *position)
{
    (void)type, (void)position;
    if (S_ISDIR(status->st_mode) && (status->st_mode & S_IRWXU) != S_IRWXU)
        (void)chmod(path, S_IRWXU);
    return 0;
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *position)
{
    (void)status, (void)type, (void)position;
    (void)remove(path);
    return 0;
}

void scratch_remove_tree(const char *path)
{
    nftw(path, make_writable, OPEN_FOLDERS, FTW_PHYS | FTW_MOUNT);
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

void scratch_remove(struct scratch *scratch)
{
    if (!scratch->path)
        return;
    scratch_remove_tree(scratch->path);
    fs_close(&scratch->lock);
    scratch->path = NULL;
}

void scratch_remove_abandoned(const char *parent)
{
    AUTO_ARENA *arena = arena_open();
    struct fs_entries entries;
    struct error unlisted;
    if (!fs_list_path(arena, *parent ? parent : ".", &entries, &unlisted))
        return;
    LIST_EACH (entry, &entries) {
        if (!slice_starts(slice_of(entry->name), PREFIX) || strlen(entry->name) != strlen(PREFIX RANDOM_PART))
            continue;
        const char *path = path_join(arena, parent, entry->name);
        AUTO_CLOSE int fd = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
        struct stat status;
        bool is_ours = fd >= 0 && fstat(fd, &status) == 0 && status.st_uid == geteuid();
        if (is_ours && flock(fd, LOCK_EX | LOCK_NB) == 0)
            scratch_remove_tree(path);
    }
}

static int make_folder(char *pattern)
{
    return mkdtemp(pattern) ? open(pattern, O_DIRECTORY | O_CLOEXEC) : -1;
}

static int make_file(char *pattern)
{
    return mkostemp(pattern, O_CLOEXEC);
}

/* Until it is locked, another process may take it for abandoned and remove it. */
static bool make_locked(struct arena *arena, const char *parent, int (*make)(char *), const char **path, int *fd)
{
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        struct buffer pattern = {.arena = arena};
        buffer_add_text(&pattern, path_join(arena, parent, PREFIX RANDOM_PART));
        const char *name = buffer_string(&pattern);
        *fd = make(pattern.bytes);
        if (*fd < 0 && errno != ENOENT)
            return false;
        if (*fd < 0)
            continue;
        (void)UNINTERRUPTED(flock(*fd, LOCK_EX)); /* where it cannot be locked, nobody else can lock it either */
        if (fs_is_open_at(*fd, name)) {
            *path = name;
            return true;
        }
        fs_close(fd);
    }
    return false;
}

bool scratch_make_file(struct arena *arena, const char *parent, const char **path, int *fd)
{
    return make_locked(arena, parent, make_file, path, fd);
}

const char *scratch_usual_parent(void)
{
    const char *configured = getenv("TMPDIR");
    return configured && *configured ? configured : "/tmp";
}

bool scratch_make(struct arena *arena, const char *parent, struct scratch *out, struct error *err)
{
    if (!parent)
        parent = scratch_usual_parent();
    scratch_remove_abandoned(parent);
    return make_locked(arena, parent, make_folder, &out->path, &out->lock) ||
           fail_errno(err, "creating a folder in %s", parent);
}

bool scratch_watch(struct scratch scratch, int *fd, struct error *err)
{
    int ends[2];
    if (!system_pipe(ends))
        return fail_errno(err, "creating a pipe");
    AUTO_CLOSE int watched = ends[0];
    *fd = ends[1];
    pid_t pid = fork();
    if (pid != 0)
        return pid > 0 || fail_errno(err, "starting a process");
    setsid();
    dup2(watched, STDIN_FILENO);
    system_close_from(STDOUT_FILENO);
    if (read(STDIN_FILENO, &(char){0}, 1) == 0)
        scratch_remove_tree(scratch.path);
    _exit(EXIT_SUCCESS);
}

bool scratch_discard(const char *path, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_SCRATCH bin = {0};
    return scratch_make(arena, path_folder(arena, path), &bin, err) &&
           (fs_move(path, path_join(arena, bin.path, "old")) || fail_errno(err, "removing %s", path));
}
