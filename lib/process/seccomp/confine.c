/* Confinement on Linux: seccomp, and Landlock where the kernel has it. */
#include "lib/process/confine_system.h"

#include "lib/base/fs.h"
#include "lib/process/seccomp/syscall_filter.h"

#include <linux/landlock.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <unistd.h>

#define COMPUTE_CALLS \
    "read write pread64 lseek dup close sendto brk mmap munmap mremap mprotect madvise futex getrandom getpid gettid " \
    "clock_gettime gettimeofday time rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack sched_yield exit " \
    "exit_group restart_syscall"
#define READ_CALLS \
    "open openat stat lstat fstat newfstatat statx access faccessat faccessat2 readlink readlinkat getdents64 " \
    "getcwd fcntl getuid geteuid getgid getegid getppid getpgid getsid sysinfo"
#define FETCH_CALLS \
    "mkdir mkdirat rename renameat renameat2 link linkat unlink unlinkat rmdir pwrite64 ftruncate fsync " \
    "connect getsockname getpeername getsockopt setsockopt shutdown sendmsg sendmmsg recvfrom recvmsg socketpair " \
    "poll ppoll select pselect6 pipe pipe2 eventfd2 readv writev uname set_robust_list rseq clock_nanosleep"

static const struct syscall_rule compute_rules[] = {
    {.names = COMPUTE_CALLS},
    {.names = "open openat", .action = SYSCALL_DENY},
    /* glibc's fstat(). */
    {.names = "fstat"},
    {.names = "newfstatat", .argument = 3, .mask = AT_EMPTY_PATH, .value = AT_EMPTY_PATH},
};

static const struct syscall_rule serve_rules[] = {
    {.names = COMPUTE_CALLS " recvmsg recvfrom poll ppoll shutdown setsockopt"},
    {.names = "open openat", .action = SYSCALL_DENY},
};

static const struct syscall_rule read_rules[] = {
    {.names = COMPUTE_CALLS " " READ_CALLS},
};

static const struct syscall_rule fetch_rules[] = {
    {.names = COMPUTE_CALLS " " READ_CALLS " " FETCH_CALLS},
    /* No Unix sockets: those reach the user's SSH agent and session bus. */
    {.names = "socket", .mask = UINT32_MAX, .value = AF_INET},
    {.names = "socket", .mask = UINT32_MAX, .value = AF_INET6},
    {.names = "ioctl", .argument = 1, .mask = UINT32_MAX, .value = FIONREAD},
    /* libcurl resolves names on a thread. */
    {.names = "clone", .mask = CLONE_THREAD, .value = CLONE_THREAD},
};

static struct profile {
    const struct syscall_rule *rules;
    size_t count;
    struct arena *arena; /* lives as long as the process */
    struct slice program;
} profiles[] = {
    [CONFINE_COMPUTE] = {.rules = compute_rules, .count = COUNT_OF(compute_rules)},
    [CONFINE_SERVE] = {.rules = serve_rules, .count = COUNT_OF(serve_rules)},
    [CONFINE_READ] = {.rules = read_rules, .count = COUNT_OF(read_rules)},
    [CONFINE_FETCH] = {.rules = fetch_rules, .count = COUNT_OF(fetch_rules)},
};

const char confine_mechanism[] = "seccomp and Landlock";

bool confine_prepare(enum confine_profile profile, struct error *err)
{
    struct profile *p = &profiles[profile];
    if (!p->arena)
        p->arena = arena_open();
    return p->program.len || syscall_filter_compile(p->arena, p->rules, p->count, &p->program, err);
}

bool confine_keeps_to_folder(void)
{
    /* Remembered, because the filter refuses this call. */
    static long version;
    if (!version)
        version = syscall(SYS_landlock_create_ruleset, NULL, 0, LANDLOCK_CREATE_RULESET_VERSION);
    return version > 0;
}

static bool allow_path(int ruleset, const char *path, uint64_t access, struct error *err)
{
    AUTO_CLOSE int fd = path ? open(path, O_PATH | O_CLOEXEC) : -1;
    struct landlock_path_beneath_attr rule = {.allowed_access = access, .parent_fd = fd};
    return fd < 0 || syscall(SYS_landlock_add_rule, ruleset, LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0 ||
           fail_errno(err, "Landlock rule for %s", path);
}

static bool restrict_files(const struct confinement *confinement, struct error *err)
{
    static const char *const system_folders[] = {"/usr", "/lib", "/etc/ssl/certs", "/etc/pki"};
    static const char *const system_files[] = {"/etc/resolv.conf", "/etc/hosts",           "/etc/nsswitch.conf",
                                               "/etc/host.conf",   "/etc/gai.conf",        "/etc/services",
                                               "/etc/ld.so.cache", "/etc/ssl/openssl.cnf", "/dev/urandom"};
    const uint64_t reading = LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
    const uint64_t everything = (LANDLOCK_ACCESS_FS_MAKE_SYM << 1) - 1;
    if (!confine_keeps_to_folder())
        return true;
    struct landlock_ruleset_attr handled = {.handled_access_fs = everything};
    AUTO_CLOSE int ruleset = (int)syscall(SYS_landlock_create_ruleset, &handled, sizeof handled, 0);
    if (ruleset < 0)
        return fail_errno(err, "starting Landlock");
    bool fetches = confinement->profile == CONFINE_FETCH;
    for (size_t i = 0; fetches && i < COUNT_OF(system_folders); i++)
        if (!allow_path(ruleset, system_folders[i], reading, err))
            return false;
    for (size_t i = 0; fetches && i < COUNT_OF(system_files); i++)
        if (!allow_path(ruleset, system_files[i], LANDLOCK_ACCESS_FS_READ_FILE, err))
            return false;
    return allow_path(ruleset, fetches ? getenv("SSL_CERT_FILE") : NULL, LANDLOCK_ACCESS_FS_READ_FILE, err) &&
           allow_path(ruleset, confinement->folder, fetches ? everything : reading, err) &&
           (syscall(SYS_landlock_restrict_self, ruleset, 0) == 0 || fail_errno(err, "applying Landlock"));
}

bool confine_apply(const struct confinement *confinement, struct error *err)
{
#ifndef __SANITIZE_ADDRESS__ /* which reserves terabytes of address space */
    if (!confine_lower_limit(RLIMIT_AS, confinement->memory, err))
        return false;
#endif
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) != 0)
        return fail_errno(err, "giving up new privileges");
    return confine_prepare(confinement->profile, err) && restrict_files(confinement, err) &&
           syscall_filter_load(profiles[confinement->profile].program, err);
}
