#include "sandbox/mounts.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/process/child.h"
#include "lib/process/wire.h"
#include "sandbox/root_fs.h"

#include <sched.h>
#include <signal.h>
#include <sys/mount.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define CLONE_TREE (OPEN_TREE_CLONE | OPEN_TREE_CLOEXEC | AT_RECURSIVE)
#define EMPTY_FOLDER "/run/empty"
#define EMPTY_FILE "/run/empty-file"
#define VIEW_FOLDER ROOT_FS_FOLDER "/run/view"

enum { COPIED_BYTES = 256 * 1024 };

struct mounts {
    const struct jail_plan *plan;
    int *trees; /* detached mounts: the shares', then the programs'; -1 where there is none */
    size_t count;
    int view_device;
};

static bool map_root_to_nobody(pid_t pid, const char *name)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int fd = open(arena_printf(arena, "/proc/%d/%s", pid, name), O_WRONLY | O_CLOEXEC);
    struct error refused;
    return fs_write_all(fd, slice_of(arena_printf(arena, "0 %d 1", JAIL_NOBODY)), &refused);
}

static int open_id_map(void)
{
    AUTO_ARENA *arena = arena_open();
    pid_t parent = getpid();
    CLEANUP(child_kill) pid_t holder = (pid_t)syscall(SYS_clone, CLONE_NEWUSER | SIGCHLD, 0, 0, 0, 0);
    if (holder == 0)
        _exit(prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent && pause());
    return holder > 0 && map_root_to_nobody(holder, "uid_map") && map_root_to_nobody(holder, "gid_map")
               ? open(arena_printf(arena, "/proc/%d/ns/user", holder), O_RDONLY | O_CLOEXEC)
               : -1;
}

static int clone_share(const struct share *share)
{
    AUTO_CLOSE int place = -1;
    struct error refused;
    return fs_open_beneath(FS_FROM_TOP, share->host, O_PATH, &place, &refused)
               ? open_tree(place, "", CLONE_TREE | AT_EMPTY_PATH)
               : -1;
}

struct mounts *mounts_open(struct arena *arena, const struct jail_plan *plan)
{
    struct mounts *mounts = ARENA_NEW(arena, struct mounts);
    size_t count = plan->shares.count + plan->programs.count;
    *mounts = (struct mounts){plan, arena_alloc(arena, count, sizeof(int)), count, -1};
    bool has_plain_share = false;
    LIST_EACH (share, &plan->shares)
        has_plain_share = has_plain_share || !share->is_viewed;
    memset(mounts->trees, -1, count * sizeof(int));
    AUTO_CLOSE int id_map = has_plain_share && geteuid() == 0 ? open_id_map() : -1;
    /* A file system that cannot map ids leaves the share with the rights that nobody has. */
    for (size_t i = 0; id_map >= 0 && i < plan->shares.count; i++) {
        struct mount_attr mapped = {
            .attr_set = MOUNT_ATTR_IDMAP, .propagation = MS_PRIVATE, .userns_fd = (unsigned)id_map};
        if (plan->shares.items[i].is_viewed)
            continue;
        mounts->trees[i] = clone_share(&plan->shares.items[i]);
        if (mount_setattr(mounts->trees[i], "", AT_EMPTY_PATH | AT_RECURSIVE, &mapped, sizeof mapped) != 0)
            fs_close(&mounts->trees[i]);
    }
    return mounts;
}

void mounts_close(struct mounts *mounts)
{
    for (size_t i = 0; i < mounts->count; i++)
        fs_close(&mounts->trees[i]);
}

void mounts_close_others(const struct mounts *mounts, int keep)
{
    AUTO_ARENA *arena = arena_open();
    int *kept = arena_alloc(arena, mounts->count + 1, sizeof(int));
    memcpy(kept, mounts->trees, mounts->count * sizeof(int));
    kept[mounts->count] = keep;
    fs_close_others(kept, mounts->count + 1);
}

/* One in a package's own folder finds the rest of that package by its real path, so it is a link. */
static bool is_linked(const struct share *program)
{
    struct slice path = slice_of(program->host);
    return slice_starts(path, "/usr/") && !slice_among(path_parent(path), JAIL_PROGRAM_FOLDERS);
}

/* bubblewrap reads the whole table of mounts for each one that it makes, so sixty more cost more than sixty copies. */
static bool is_copied(const struct share *program)
{
    struct stat status;
    return slice_starts(slice_of(program->host), "/usr/") && stat(program->host, &status) == 0 &&
           status.st_size <= COPIED_BYTES && status.st_mode & S_IROTH;
}

static bool copy_program(const char *from, const char *to, struct error *err)
{
    AUTO_CLOSE int source = open(from, O_RDONLY | O_CLOEXEC),
                   copy = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0755);
    ssize_t sent;
    while ((sent = sendfile(copy, source, NULL, COPIED_BYTES)) > 0)
        continue;
    return sent == 0 || fail_errno(err, "copying %s", from);
}

bool mounts_take(struct mounts *mounts, struct error *err)
{
    const struct jail_plan *plan = mounts->plan;
    for (size_t i = 0; i < mounts->count; i++) {
        bool is_program = i >= plan->shares.count;
        const struct share *share = is_program ? &plan->programs.items[i - plan->shares.count] : &plan->shares.items[i];
        if (mounts->trees[i] >= 0 || share->is_viewed || (is_program && (is_linked(share) || is_copied(share))))
            continue;
        if (is_program)
            mounts->trees[i] = open_tree(AT_FDCWD, share->host, CLONE_TREE);
        else
            mounts->trees[i] = clone_share(share);
        if (mounts->trees[i] < 0)
            return fail_errno(err, "mounting %s", share->host);
    }
    /* The kernel takes only a device that was opened in the namespace of the mount. */
    return !plan->view || fs_open(AT_FDCWD, VIEW_DEVICE, O_RDWR, &mounts->view_device, err);
}

static bool attach(int tree, const char *inner, bool is_writable, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *target = arena_printf(arena, ROOT_FS_FOLDER "%s", inner);
    struct mount_attr rights = {.attr_set =
                                    MOUNT_ATTR_NOSUID | MOUNT_ATTR_NODEV | (is_writable ? 0 : MOUNT_ATTR_RDONLY)};
    struct stat status;
    if (fstat(tree, &status) != 0)
        return fail_errno(err, "mounting %s", inner);
    if (!fs_exists(target) && !(S_ISDIR(status.st_mode) ? fs_make_folders(AT_FDCWD, target, 0755, err)
                                                        : fs_create_file(AT_FDCWD, target, SLICE(""), 0600, err)))
        return false;
    return (mount_setattr(tree, "", AT_EMPTY_PATH | AT_RECURSIVE, &rights, sizeof rights) == 0 &&
            move_mount(tree, "", AT_FDCWD, target, MOVE_MOUNT_F_EMPTY_PATH) == 0) ||
           fail_errno(err, "mounting %s", inner);
}

static bool attach_path(const char *path, const char *inner, struct error *err)
{
    AUTO_CLOSE int tree = open_tree(AT_FDCWD, path, CLONE_TREE);
    return attach(tree, inner, false, err);
}

static bool place_programs(const struct mounts *mounts, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const struct jail_plan *plan = mounts->plan;
    if (!attach_path("/usr", "/usr", err))
        return false;
    for (struct slice rest = SLICE(JAIL_PROGRAM_FOLDERS), folder; slice_next(&rest, ' ', &folder);) {
        const char *target = arena_printf(arena, ROOT_FS_FOLDER "%.*s", SLICE_ARGS(folder));
        struct stat status;
        if (lstat(target, &status) == 0 && S_ISDIR(status.st_mode) &&
            mount("tmpfs", target, "tmpfs", MS_NOSUID | MS_NODEV, "mode=0755") != 0)
            return fail_errno(err, "hiding %.*s", SLICE_ARGS(folder));
    }
    for (size_t i = 0; i < plan->programs.count; i++) {
        const struct share *program = &plan->programs.items[i];
        const char *inner = path_join(arena, "/usr/bin", program->inner),
                   *target = arena_printf(arena, ROOT_FS_FOLDER "%s", inner);
        int tree = mounts->trees[plan->shares.count + i];
        if (!(tree >= 0            ? attach(tree, inner, false, err)
              : is_linked(program) ? symlink(program->host, target) == 0 || fail_errno(err, "linking %s", inner)
                                   : copy_program(program->host, target, err)))
            return false;
    }
    return mount_setattr(AT_FDCWD, ROOT_FS_FOLDER "/usr", AT_RECURSIVE,
                         &(struct mount_attr){.attr_set = MOUNT_ATTR_RDONLY}, sizeof(struct mount_attr)) == 0 ||
           fail_errno(err, "making /usr read-only");
}

/* A mount point cannot be renamed, so no run can move a hidden path aside and put its own there. */
static bool pin_folders(const struct jail_plan *plan, struct slice path, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct slice below;
    bool is_movable = false;
    LIST_EACH (share, &plan->shares)
        is_movable =
            is_movable || (share->is_writable && path_within(path, slice_of(share->inner), &below) && below.len);
    const char *target = arena_printf(arena, ROOT_FS_FOLDER "%.*s", SLICE_ARGS(path));
    return !is_movable ||
           (pin_folders(plan, path_parent(path), err) && (mount(target, target, NULL, MS_BIND | MS_REC, NULL) == 0 ||
                                                          fail_errno(err, "mounting %.*s", SLICE_ARGS(path))));
}

/* The whole view is mounted only for as long as it takes to clone the shares' parts of it. */
static bool take_viewed(struct mounts *mounts, int control, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const struct shares *shares = &mounts->plan->shares;
    if (!fs_make_folders(AT_FDCWD, VIEW_FOLDER, 0755, err) || !view_mount(mounts->view_device, VIEW_FOLDER, err) ||
        !wire_send_fd(control, mounts->view_device, &(char){0}, 1, err))
        return false;
    fs_close(&mounts->view_device);
    for (size_t i = 0; i < shares->count; i++) {
        if (!shares->items[i].is_viewed)
            continue;
        mounts->trees[i] =
            clone_share(&(struct share){.host = arena_printf(arena, VIEW_FOLDER "%s", shares->items[i].host)});
        if (mounts->trees[i] < 0)
            return fail_errno(err, "mounting %s", shares->items[i].host);
    }
    return umount2(VIEW_FOLDER, MNT_DETACH) == 0 || fail_errno(err, "mounting the project");
}

bool mounts_place(struct mounts *mounts, int control, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const struct jail_plan *plan = mounts->plan;
    if (plan->view && !take_viewed(mounts, control, err))
        return false;
    for (size_t i = 0; i < plan->shares.count; i++)
        if (!attach(mounts->trees[i], plan->shares.items[i].inner, plan->shares.items[i].is_writable, err))
            return false;
    if (plan->hidden.count && !(fs_make_folders(AT_FDCWD, ROOT_FS_FOLDER EMPTY_FOLDER, 0755, err) &&
                                fs_create_file(AT_FDCWD, ROOT_FS_FOLDER EMPTY_FILE, SLICE(""), 0600, err)))
        return false;
    LIST_EACH (path, &plan->hidden) {
        struct stat status;
        if (stat(arena_printf(arena, ROOT_FS_FOLDER "%s", *path), &status) == 0 &&
            !(pin_folders(plan, path_parent(slice_of(*path)), err) &&
              attach_path(S_ISDIR(status.st_mode) ? ROOT_FS_FOLDER EMPTY_FOLDER : ROOT_FS_FOLDER EMPTY_FILE, *path,
                          err)))
            return false;
    }
    return (!plan->programs.count || place_programs(mounts, err)) &&
           (!plan->seals_bundle || attach_path(ROOT_FS_FOLDER MOUNTS_BUNDLE, plan->bundle_folder, err));
}
