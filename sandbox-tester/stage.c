#include "sandbox-tester/stage.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"
#include "sandbox-tester/resolver.h"

#include <sys/mount.h>
#include <sys/stat.h>
#include <sys/statfs.h>

static const struct {
    const char *path, *text;
} system_files[] = {
    {"etc/passwd", "root:x:0:0:root:/root:/bin/bash\nuser:x:1000:1000:user:" JAIL_HOME ":/bin/bash\n"},
    {"etc/group", "root:x:0:\nuser:x:1000:\n"},
    {"etc/hostname", "workstation\n"},
    {"etc/hosts", "127.0.0.1 localhost workstation\n::1 localhost\n"},
    {"etc/resolv.conf", "nameserver " RESOLVER_ADDRESS "\n"},
    {"etc/nsswitch.conf", "passwd: files\ngroup: files\nhosts: files dns\n"},
};

static bool write_files(const struct jail_plan *plan, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int root = -1, skill = -1;
    const char *folder = path_join(arena, "home", plan->folder);
    if (!fs_open(AT_FDCWD, STAGE_ROOT, O_DIRECTORY, &root, err) || !fs_make_folders(root, folder, 0755, err) ||
        !fs_make_folders(root, "tmp", 0755, err) || !fs_make_folders(root, "shm", 0755, err))
        return false;
    for (size_t i = 0; i < COUNT_OF(system_files); i++)
        if (!fs_create_file(root, system_files[i].path, slice_of(system_files[i].text), 0644, err))
            return false;
    LIST_EACH (file, &plan->home)
        if (!fs_create_file(root, path_join(arena, "home", file->path), file->bytes, 0600, err))
            return false;
    return !plan->bundle || (fs_open(root, folder, O_DIRECTORY, &skill, err) && bundle_write(plan->bundle, skill, err));
}

/* The command's allowance comes on top of what is there already. Unlike bubblewrap's --size, this bounds the number
 * of files too. */
static bool bound_growth(struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct statfs usage;
    if (statfs(STAGE_ROOT, &usage) != 0)
        return fail_errno(err, "measuring the sandbox's disk");
    size_t bytes = (usage.f_blocks - usage.f_bfree) * (size_t)usage.f_bsize + LIMIT_RUN_DISK;
    size_t files = usage.f_files - usage.f_ffree + LIMIT_RUN_FILES;
    const char *options = arena_printf(arena, "size=%zu,nr_inodes=%zu", bytes, files);
    return mount(NULL, STAGE_ROOT, NULL, MS_REMOUNT | MS_NOSUID | MS_NODEV, options) == 0 ||
           fail_errno(err, "limiting the sandbox's disk");
}

bool stage_build(const struct jail_plan *plan, struct error *err)
{
    umask(022);
    if (mount(NULL, "/", NULL, MS_REC | MS_PRIVATE, NULL) != 0 ||
        mount("tmpfs", STAGE_ROOT, "tmpfs", MS_NOSUID | MS_NODEV, "mode=0755") != 0)
        return fail_errno(err, "mounting in the user namespace");
    /* bubblewrap looks its child up in /proc, by the number that it has in this PID namespace. */
    if (mount("proc", "/proc", "proc", MS_NOSUID | MS_NODEV | MS_NOEXEC, NULL) != 0)
        return fail_errno(err, "mounting /proc in the user namespace");
    return write_files(plan, err) && bound_growth(err);
}
