#include "sandbox/jail.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/process/child.h"
#include "lib/process/wire.h"
#include "sandbox/bubblewrap.h"
#include "sandbox/namespace.h"
#include "sandbox/root_fs.h"
#include "sandbox/syscalls.h"

#include <grp.h>
#include <linux/magic.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/fsuid.h>
#include <sys/socket.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <unistd.h>

struct launch {
    const struct jail_plan *plan;
    const char *bubblewrap;
    struct slice filter;
    bool from_root;
    int output, control;
    struct mounts *mounts;
};

static bool write_proc(pid_t pid, const char *name, const char *text, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int fd = -1;
    return (fs_open(AT_FDCWD, arena_printf(arena, "/proc/%d/%s", pid, name), O_WRONLY, &fd, err) &&
            fs_write_all(fd, slice_of(text), err)) ||
           wrap(err, "setting the user namespace's %s", name);
}

/* Inside, root's sandbox would still be the host's uid 0 to the kernel's permission checks and process limit. */
static bool map_ids(pid_t pid, bool from_root, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    uid_t user = from_root ? JAIL_NOBODY : geteuid();
    gid_t group = from_root ? JAIL_NOBODY : getegid();
    return (from_root || write_proc(pid, "setgroups", "deny", err)) &&
           write_proc(pid, "uid_map", arena_printf(arena, "%d %u 1", JAIL_USER, user), err) &&
           write_proc(pid, "gid_map", arena_printf(arena, "%d %u 1", JAIL_USER, group), err);
}

static bool take_ids(bool from_root, struct error *err)
{
    if ((from_root && setgroups(0, NULL) != 0) || setresgid(JAIL_USER, JAIL_USER, JAIL_USER) != 0 ||
        setresuid(JAIL_USER, JAIL_USER, JAIL_USER) != 0)
        return fail_errno(err, "changing to an unprivileged user");
    return true;
}

static bool hand_over(int control, int fd, struct error *err)
{
    AUTO_CLOSE int owned = fd;
    return owned < 0 ? fail_errno(err, "opening what the supervisor needs")
                     : wire_send_fd(control, owned, &(char){0}, 1, err);
}

/* A socket stays in the namespace that it was made in, so the supervisor can listen in there from outside. */
static bool equip_supervisor(int control, struct error *err)
{
    for (int i = 0; i < JAIL_PORTS; i++) {
        int both_families = socket(AF_INET6, SOCK_STREAM | SOCK_NONBLOCK, 0);
        if (!hand_over(control, both_families >= 0 ? both_families : socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0),
                       err) ||
            !hand_over(control, socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0), err))
            return false;
    }
    return hand_over(control, open(ROOT_FS_FOLDER, O_DIRECTORY), err);
}

static bool reset_process(const struct launch *launch, struct error *err)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < NSIG; number++)
        (void)signal(number, SIG_DFL);
    int null = open("/dev/null", O_RDONLY);
    if (setsid() < 0 || (!launch->plan->inherits_streams &&
                         (dup2(launch->output, STDOUT_FILENO) < 0 || dup2(launch->output, STDERR_FILENO) < 0 ||
                          null < 0 || dup2(null, STDIN_FILENO) < 0)))
        return fail_errno(err, "detaching from the terminal");
    mounts_close_others(launch->mounts, launch->control);
    return true;
}

static bool enter(const struct launch *launch, struct error *err)
{
    char go;
    if (!reset_process(launch, err))
        return false;
    /* If the supervisor dies before it has attached, this read ends and nothing starts. */
    if (read(launch->control, &go, 1) != 1)
        return fail(err, ERROR_SYSTEM, "the supervisor is gone");
    /* Root's own folders are closed to the user that it is about to become. */
    AUTO_CLOSE int template = -1;
    return (!launch->plan->template || fs_open(AT_FDCWD, launch->plan->template, O_DIRECTORY, &template, err)) &&
           mounts_take(launch->mounts, err) && take_ids(launch->from_root, err) &&
           root_fs_build(launch->plan, template, launch->mounts, launch->control, err) &&
           namespace_route_all_home(err) && equip_supervisor(launch->control, err) &&
           bubblewrap_exec(launch->bubblewrap, launch->plan, launch->filter, err);
}

bool jail_open(const struct jail_plan *plan, struct jail *jail, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int output = -1, control = -1;
    struct launch launch = {.plan = plan, .from_root = geteuid() == 0};
    int pipe_ends[2];
    memset(jail, -1, sizeof *jail);
    jail->view_plan = plan->view;
    jail->view = NULL;
    if (plan->view && !view_probe(err))
        return false;
    if (!bubblewrap_find(arena, &launch.bubblewrap, err) || !syscalls_filter(&launch.filter, err) ||
        !wire_pair(&jail->control, &control, err))
        return false;
    CLEANUP(mounts_cleanup) struct mounts *mounts = launch.mounts = mounts_open(arena, plan);
    if (!system_pipe(pipe_ends))
        return fail_errno(err, "creating a pipe");
    jail->output = pipe_ends[0];
    launch.output = output = pipe_ends[1];
    launch.control = control;

    jail->init =
        (pid_t)syscall(SYS_clone, CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNS | CLONE_NEWNET | SIGCHLD, 0, 0, 0, 0);
    if (jail->init < 0)
        return fail_errno(err, "creating user namespaces");
    if (jail->init == 0) {
        if (!enter(&launch, err))
            (void)dprintf(STDERR_FILENO, "%s\n", err->message);
        _exit(EXIT_FAILURE);
    }
    /* A script that opens /dev/stdout opens the pipe anew, as its own user. */
    if (launch.from_root && fchown(output, JAIL_NOBODY, JAIL_NOBODY) != 0)
        return fail_errno(err, "handing the output pipe to an unprivileged user");
    for (int fd = STDIN_FILENO; launch.from_root && plan->inherits_streams && fd <= STDERR_FILENO; fd++) {
        struct statfs system;
        if (fstatfs(fd, &system) == 0 && system.f_type == PIPEFS_MAGIC && fchown(fd, JAIL_NOBODY, JAIL_NOBODY) != 0)
            return fail_errno(err, "handing a pipe to an unprivileged user");
    }
    return map_ids(jail->init, launch.from_root, err);
}

bool jail_release(struct jail *jail, struct error *err)
{
    struct error failed_start;
    if (send(jail->control, "", 1, MSG_NOSIGNAL) != 1)
        return fail_errno(err, "starting the sandbox");
    /* The sandbox's set-up already looks into the view. */
    int device;
    if (jail->view_plan && wire_receive_fd(jail->control, &device, &(char){0}, 1, &failed_start) &&
        !view_start(jail->view_plan, device, &jail->view, err))
        return false;
    for (int i = 0; i <= 2 * JAIL_PORTS; i++) {
        int *fd = i == 2 * JAIL_PORTS ? &jail->disk : i % 2 ? &jail->datagrams[i / 2] : &jail->streams[i / 2];
        if (!wire_receive_fd(jail->control, fd, &(char){0}, 1, &failed_start))
            break;
    }
    return true;
}

void jail_add_link(const struct jail *jail, const char *path, const char *target)
{
    /* The tmpfs takes files only from a user that its namespace knows. */
    bool from_root = geteuid() == 0;
    setfsgid(from_root ? JAIL_NOBODY : getegid());
    setfsuid(from_root ? JAIL_NOBODY : geteuid());
    int there_already = symlinkat(target, jail->disk, path + 1);
    (void)there_already;
    setfsuid(geteuid());
    setfsgid(getegid());
}

void jail_close(struct jail *jail)
{
    /* First, since a process that waits for the view cannot end. */
    if (jail->view)
        view_stop(jail->view);
    jail->view = NULL;
    child_kill(&jail->init);
    fs_close(&jail->output);
    fs_close(&jail->control);
    fs_close(&jail->disk);
    for (int i = 0; i < JAIL_PORTS; i++) {
        fs_close(&jail->streams[i]);
        fs_close(&jail->datagrams[i]);
    }
}

const char *jail_home(const struct jail_plan *plan)
{
    return plan->home ? plan->home : JAIL_HOME;
}

bool jail_takes_extra(struct slice path)
{
    struct slice rest = path, top, inner;
    if (!slice_take_prefix(&rest, "/") || !slice_next(&rest, '/', &top) || slice_contains(path, "/..") ||
        slice_contains(path, "//") || slice_contains(path, "/./"))
        return false;
    if (slice_among(top, "etc var opt run"))
        return rest.len && !slice_starts(path, "/etc/ld.so") && !slice_starts(path, "/etc/ssl") &&
               !slice_starts(path, "/etc/alternatives") && !path_within(path, SLICE("/var/tmp"), &inner) &&
               !path_within(path, SLICE(JAIL_TEMPLATE), &inner);
    return slice_among(top, "home tmp srv mnt media Users Applications Library") || slice_starts(top, ".");
}

bool jail_has_program(const char *name)
{
    AUTO_ARENA *arena = arena_open();
    const char *path = fs_find_program(arena, JAIL_PATH, name);
    /* A link into a home folder or /opt leads nowhere inside the sandbox. */
    struct slice real = slice_of(path ? fs_real_path(arena, path) : NULL);
    return slice_starts(real, "/usr/") || slice_starts(real, "/bin/");
}
