#include "sandbox/bubblewrap.h"

#include "lib/base/buffer.h"
#include "lib/base/fs.h"
#include "lib/process/confine.h"

#include "sandbox/root_fs.h"

#include <unistd.h>

/* The network namespace is already the sandbox's own. The nested user namespace has no rights over it. */
#define ISOLATION \
    "--unshare-user --unshare-pid --unshare-ipc --unshare-uts --unshare-cgroup-try --disable-userns " \
    "--die-with-parent --new-session --cap-drop ALL --hostname workstation --clearenv"
#define ENVIRONMENT \
    "--setenv PATH " JAIL_PATH " --setenv USER user --setenv LOGNAME user " \
    "--setenv SSL_CERT_FILE " JAIL_CERTIFICATES " --setenv REQUESTS_CA_BUNDLE " JAIL_CERTIFICATES " " \
    "--setenv SHELL /bin/bash --setenv LANG C.UTF-8 --setenv TERM dumb --setenv PYTHONDONTWRITEBYTECODE 1"
#define MOUNTS \
    "--bind " ROOT_FS_FOLDER " / --proc /proc --remount-ro /proc --dev /dev --bind " ROOT_FS_FOLDER \
    "/run/shm /dev/shm " \
    "--remount-ro /dev --bind " ROOT_FS_FOLDER "/tmp /tmp"
/* What programs need of the host's /etc. None of it is private. */
#define HOST_CONFIGURATION \
    "/etc/alternatives /etc/ld.so.cache /etc/ssl/openssl.cnf /etc/services /etc/protocols /etc/os-release"

bool bubblewrap_find(struct arena *arena, const char **path, struct error *err)
{
    const char *folders = getenv("PATH");
    *path = fs_find_program(arena, folders ? folders : JAIL_PATH, "bwrap");
    return *path || fail(err, ERROR_NOT_FOUND, "bubblewrap (bwrap) is not on PATH");
}

static void add(struct buffer *options, const char *option)
{
    buffer_add(options, (struct slice){option, strlen(option) + 1});
}

static void add_words(struct buffer *options, const char *words)
{
    for (struct slice rest = slice_of(words), word; slice_next_word(&rest, " ", &word);)
        add(options, arena_string(options->arena, word));
}

/* Each is a link into /usr on most systems, and a folder on the rest. */
static void add_host_paths(struct buffer *options, const char *paths, bool keep_links)
{
    for (struct slice rest = slice_of(paths), word; slice_next_word(&rest, " ", &word);) {
        const char *path = arena_string(options->arena, word);
        const char *target = keep_links ? fs_read_link(options->arena, AT_FDCWD, path) : NULL;
        add(options, target ? "--symlink" : "--ro-bind-try");
        add(options, target ? target : path);
        add(options, path);
    }
}

static void add_variables(struct buffer *options, const struct strings *variables)
{
    LIST_EACH (variable, variables) {
        struct slice name, value;
        slice_cut(slice_of(*variable), '=', &name, &value);
        add(options, "--setenv");
        add(options, arena_string(options->arena, name));
        add(options, arena_string(options->arena, value));
    }
}

static bool inheritable_file(struct slice bytes, int *fd, struct error *err)
{
    return fs_memory_file(bytes, fd, err) && (fcntl(*fd, F_SETFD, 0) == 0 || fail_errno(err, "passing a descriptor"));
}

enum { BUBBLEWRAP_PROCESSES = 2, MOST_DESCRIPTORS = 1024 };

/* Set in the new user namespace, the process limit counts this sandbox alone. RLIMIT_AS would stop Node from
 * starting; the supervisor sums what RLIMIT_DATA misses. */
static bool set_limits(const struct allowance *allowance, struct error *err)
{
    return confine_lower_limit(
               RLIMIT_NPROC, (allowance->processes ? allowance->processes : LIMIT_RUN_PROCESSES) + BUBBLEWRAP_PROCESSES,
               err) &&
           confine_lower_limit(RLIMIT_DATA, 2 * allowance->memory, err) &&
           confine_lower_limit(RLIMIT_NOFILE, MOST_DESCRIPTORS, err) && confine_lower_limit(RLIMIT_CORE, 0, err);
}

bool bubblewrap_exec(const char *path, const struct jail_plan *plan, struct slice filter, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int filter_fd = -1, options_fd = -1;
    if (!inheritable_file(filter, &filter_fd, err))
        return false;
    struct buffer options = {.arena = arena};
    add_words(&options, ISOLATION " " ENVIRONMENT " " MOUNTS);
    add_words(&options, "--setenv HOME");
    add(&options, jail_home(plan));
    add(&options, "--bind");
    add(&options, arena_printf(arena, ROOT_FS_FOLDER "%s", jail_home(plan)));
    add(&options, jail_home(plan));
    add_words(&options, plan->programs.count ? "--symlink usr/bin /bin --ro-bind-try /etc/localtime /etc/localtime"
                                             : "--ro-bind /usr /usr");
    add_host_paths(&options, plan->programs.count ? "/lib /lib64" : "/bin /sbin /lib /lib64", true);
    if (plan->writable_folder)
        add_words(&options,
                  arena_printf(arena, "--bind " ROOT_FS_FOLDER "%s %s", plan->writable_folder, plan->writable_folder));
    add_host_paths(&options, HOST_CONFIGURATION, false);
    add_variables(&options, &plan->environment);
    add_words(&options, plan->template ? "--remount-ro " JAIL_TEMPLATE : "");
    add_words(&options, arena_printf(arena, "--remount-ro / --seccomp %d --chdir", filter_fd));
    add(&options, plan->working_folder);
    /* Options on the command line would be there for the skill to read in /proc/1/cmdline. */
    if (!inheritable_file(buffer_slice(&options), &options_fd, err))
        return false;

    const char *head[] = {"bwrap", "--args", arena_printf(arena, "%d", options_fd), "--"};
    char **argv = arena_alloc(arena, COUNT_OF(head) + plan->command.count + 1, sizeof *argv);
    memcpy(argv, head, sizeof head);
    memcpy(argv + COUNT_OF(head), plan->command.items, plan->command.count * sizeof *argv);
    /* Last, because this copy of skillvet may itself hold more memory than a run is allowed. */
    if (!set_limits(&plan->allowance, err))
        return false;
    execve(path, argv, (char *[]){NULL});
    return fail_errno(err, "starting %s", path);
}
