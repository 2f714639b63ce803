#include "sandbox/root_fs.h"

#include "lib/base/fs.h"
#include "sandbox/net/resolver.h"

#include "lib/base/path.h"
#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <unistd.h>

static const struct {
    const char *path, *text;
} system_files[] = {
    {"/tmp/", ""},
    {"/var/", ""},
    {"/run/shm/", ""},
    {"/etc/group", "root:x:0:\nuser:x:1000:\n"},
    {"/etc/hostname", "workstation\n"},
    {"/etc/hosts", "127.0.0.1 localhost workstation\n::1 localhost\n"},
    {"/etc/resolv.conf", "nameserver " RESOLVER_ADDRESS "\n"},
    {"/etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files dns\n"},
};

static bool write_file(int root, const struct file *file, struct error *err)
{
    if (slice_ends(slice_of(file->path), "/"))
        return fs_make_folders(root, file->path + 1, 0755, err);
    return fs_create_file(root, file->path + 1, file->bytes, slice_starts(file->bytes, "#!") ? 0700 : 0600, err);
}

/* Last, so that nothing is written through one: out here they lead to the host's files. */
static bool write_links(const struct jail_plan *plan, int root, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    if (symlinkat("/tmp", root, "var/tmp") != 0)
        return fail_errno(err, "creating /var/tmp");
    LIST_EACH (link, &plan->links)
        if (!fs_make_folders(root, path_join(arena, ".", arena_string(arena, path_parent(slice_of(link->path + 1)))),
                             0755, err) ||
            symlinkat(arena_string(arena, link->bytes), root, link->path + 1) != 0)
            return fail_errno(err, "creating %s", link->path);
    return true;
}

static bool write_files(const struct jail_plan *plan, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int root = -1, skill = -1;
    struct error left_out;
    if (!fs_open(AT_FDCWD, ROOT_FS_FOLDER, O_DIRECTORY, &root, err))
        return false;
    for (size_t i = 0; i < COUNT_OF(system_files); i++)
        if (!write_file(root, &(struct file){system_files[i].path, slice_of(system_files[i].text)}, err))
            return false;
    const char *users =
        arena_printf(arena, "root:x:0:0:root:/root:/bin/bash\nuser:x:1000:1000:user:%s:/bin/bash\n", jail_home(plan));
    if (!write_file(root, &(struct file){"/etc/passwd", slice_of(users)}, err) ||
        !fs_make_folders(root, jail_home(plan) + 1, 0755, err))
        return false;
    const char *folder = plan->seals_bundle ? MOUNTS_BUNDLE : plan->bundle_folder;
    if (plan->bundle &&
        !(fs_make_folders(root, folder + 1, 0755, err) && fs_open(root, folder + 1, O_DIRECTORY, &skill, err) &&
          bundle_write(plan->bundle, skill, err)))
        return false;
    LIST_EACH (file, &plan->files)
        if (!write_file(root, file, err))
            return false;
    LIST_EACH (file, &plan->extras)
        if (jail_takes_extra(slice_of(file->path)) && !write_file(root, file, &left_out))
            continue;
    return write_links(plan, root, err);
}

/* bubblewrap makes it read-only. */
static bool mount_template(int template, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    return fs_make_folders(AT_FDCWD, ROOT_FS_FOLDER JAIL_TEMPLATE, 0755, err) &&
           (mount(arena_printf(arena, "/proc/self/fd/%d", template), ROOT_FS_FOLDER JAIL_TEMPLATE, NULL, MS_BIND,
                  NULL) == 0 ||
            fail_errno(err, "mounting the template"));
}

/* The command's allowance comes on top of what is there already. Unlike bubblewrap's --size, this bounds the number
 * of files too. */
static bool bound_growth(const struct allowance *allowance, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct statfs usage;
    if (statfs(ROOT_FS_FOLDER, &usage) != 0)
        return fail_errno(err, "measuring the sandbox's disk");
    size_t bytes = (usage.f_blocks - usage.f_bfree) * (size_t)usage.f_bsize + allowance->disk;
    size_t files = usage.f_files - usage.f_ffree + allowance->files;
    const char *options = arena_printf(arena, "size=%zu,nr_inodes=%zu", bytes, files);
    return mount(NULL, ROOT_FS_FOLDER, NULL, MS_REMOUNT | MS_NOSUID | MS_NODEV, options) == 0 ||
           fail_errno(err, "limiting the sandbox's disk");
}

bool root_fs_build(const struct jail_plan *plan, int template, struct mounts *mounts, int control, struct error *err)
{
    umask(022);
    if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0 ||
        mount("tmpfs", ROOT_FS_FOLDER, "tmpfs", MS_NOSUID | MS_NODEV, "mode=0755") != 0)
        return fail_errno(err, "mounting in the user namespace");
    /* bubblewrap looks its child up in /proc, by the number that it has in this PID namespace. */
    if (mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL) != 0)
        return fail_errno(err, "mounting /proc in the user namespace");
    return write_files(plan, err) && (template == -1 || mount_template(template, err)) &&
           mounts_place(mounts, control, err) && bound_growth(&plan->allowance, err);
}
