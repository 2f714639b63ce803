#include "sandbox-tester/jail.h"

#include "lib/base/child.h"
#include "lib/base/fs.h"
#include "lib/base/wire.h"
#include "sandbox-tester/bubblewrap.h"
#include "sandbox-tester/resolver.h"
#include "sandbox-tester/stage.h"
#include "sandbox-tester/syscalls.h"

#include <arpa/inet.h>
#include <grp.h>
#include <net/if.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { INNER_ID = 1000, NOBODY = 65534 };

struct launch {
    const struct jail_plan *plan;
    const char *bubblewrap;
    struct slice filter;
    bool from_root;
    int output, control;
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
    uid_t user = from_root ? NOBODY : geteuid();
    gid_t group = from_root ? NOBODY : getegid();
    return (from_root || write_proc(pid, "setgroups", "deny", err)) &&
           write_proc(pid, "uid_map", arena_printf(arena, "%d %u 1", INNER_ID, user), err) &&
           write_proc(pid, "gid_map", arena_printf(arena, "%d %u 1", INNER_ID, group), err);
}

static bool take_ids(bool from_root, struct error *err)
{
    if ((from_root && setgroups(0, NULL) != 0) || setresgid(INNER_ID, INNER_ID, INNER_ID) != 0 ||
        setresuid(INNER_ID, INNER_ID, INNER_ID) != 0)
        return fail_errno(err, "changing to an unprivileged user");
    return true;
}

static bool start_network(int control, struct error *err)
{
    AUTO_CLOSE int fd = socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0);
    struct ifreq loopback = {.ifr_name = "lo", .ifr_flags = IFF_UP};
    struct sockaddr_in address = {AF_INET, htons(53), {inet_addr(RESOLVER_ADDRESS)}, {0}};
    if (fd < 0 || ioctl(fd, SIOCSIFFLAGS, &loopback) != 0 || bind(fd, (struct sockaddr *)&address, sizeof address) != 0)
        return fail_errno(err, "setting up the network namespace");
    return wire_send_fd(control, fd, &(char){0}, 1, err);
}

static bool reset_process(const struct launch *launch, struct error *err)
{
    sigset_t none;
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    for (int number = 1; number < NSIG; number++)
        (void)signal(number, SIG_DFL);
    int null = open("/dev/null", O_RDONLY);
    if (dup2(launch->output, STDOUT_FILENO) < 0 || dup2(launch->output, STDERR_FILENO) < 0 || null < 0 ||
        dup2(null, STDIN_FILENO) < 0 || setsid() < 0)
        return fail_errno(err, "detaching from the terminal");
    fs_close_others(&launch->control, 1);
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
    return take_ids(launch->from_root, err) && stage_build(launch->plan, err) && start_network(launch->control, err) &&
           bubblewrap_exec(launch->bubblewrap, launch->plan, launch->filter, err);
}

bool jail_open(const struct jail_plan *plan, struct jail *jail, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int output = -1, control = -1;
    struct launch launch = {.plan = plan, .from_root = geteuid() == 0};
    int pipe_ends[2];
    *jail = (struct jail){-1, -1, -1};
    if (!bubblewrap_find(arena, &launch.bubblewrap, err) || !syscalls_filter(&launch.filter, err) ||
        !wire_pair(&jail->control, &control, err))
        return false;
    if (pipe2(pipe_ends, O_CLOEXEC) != 0)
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
    if (launch.from_root && fchown(output, NOBODY, NOBODY) != 0)
        return fail_errno(err, "handing the output pipe to an unprivileged user");
    return map_ids(jail->init, launch.from_root, err);
}

bool jail_release(const struct jail *jail, int *name_server, struct error *err)
{
    struct error failed_start;
    if (send(jail->control, "", 1, MSG_NOSIGNAL) != 1)
        return fail_errno(err, "starting the sandbox");
    if (!wire_receive_fd(jail->control, name_server, &(char){0}, 1, &failed_start))
        *name_server = -1;
    return true;
}

void jail_close(struct jail *jail)
{
    child_kill(&jail->init);
    fs_close(&jail->output);
    fs_close(&jail->control);
}
