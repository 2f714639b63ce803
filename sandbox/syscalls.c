#include "sandbox/syscalls.h"

#include "lib/process/seccomp/syscall_filter.h"
#include "sandbox/observe.h"

#include <fcntl.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/socket.h>

#define NEW_NAMESPACES \
    (CLONE_NEWNS | CLONE_NEWCGROUP | CLONE_NEWUTS | CLONE_NEWIPC | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET)
#define REQUEST(number) \
    { \
        .names = "ioctl", .argument = 1, .mask = UINT32_MAX, .value = (number) \
    }
#define FAMILY(number) \
    { \
        .names = "socket socketpair", .mask = UINT32_MAX, .value = (number) \
    }

/* seccomp can test masked bits only for equality, so "any other option" is a rule for each bit that can differ. */
#define PRCTL_DIFFERING_AT(bit) \
    { \
        .names = "prctl", .mask = 1U << (bit), .value = ~(unsigned)PR_SET_DUMPABLE & 1U << (bit) \
    }

/* Left out on purpose: io_uring and openat2 (they open files unseen), clone3 (its flags cannot be filtered), ptrace
 * and process_vm, keyrings (the session's keys are inherited), memfd and System V memory (no limit counts them),
 * mounts, namespaces, bpf, perf and userfaultfd. */
static const struct syscall_rule allowed[] = {
    {.names = "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek close close_range dup "
              "dup2 dup3 fcntl flock fsync fdatasync sync_file_range ftruncate fallocate fadvise64 readahead sendfile "
              "splice tee copy_file_range pipe pipe2"},
    {.names = "fstat statfs fstatfs readlink readlinkat "
              "getdents getdents64 getcwd fchdir umask fchmod chown fchown lchown fchownat utime utimes "
              "futimesat utimensat getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr inotify_init "
              "inotify_init1 inotify_add_watch inotify_rm_watch"},
    {.names = "brk mmap munmap mremap mprotect madvise mincore msync mlock munlock membarrier pkey_alloc pkey_free "
              "pkey_mprotect get_mempolicy"},
    {.names = "fork vfork wait4 waitid exit exit_group kill tkill tgkill pidfd_open pidfd_send_signal getpid getppid "
              "gettid getpgid getpgrp setpgid getsid setsid set_tid_address set_robust_list rseq futex arch_prctl "
              "getrlimit setrlimit prlimit64 getrusage getpriority setpriority times uname sysinfo getrandom "
              "getcpu"},
    {.names = "getuid geteuid getgid getegid getgroups getresuid getresgid setuid setgid setreuid setregid setresuid "
              "setresgid setfsuid setfsgid capget capset"},
    {.names = "sched_yield sched_getaffinity sched_setaffinity sched_getparam sched_getscheduler "
              "sched_get_priority_max sched_get_priority_min"},
    {.names = "rt_sigaction rt_sigprocmask rt_sigreturn rt_sigsuspend rt_sigpending rt_sigtimedwait rt_sigqueueinfo "
              "sigaltstack signalfd signalfd4 pause restart_syscall"},
    {.names = "clock_gettime clock_getres gettimeofday time alarm getitimer setitimer "
              "timer_create timer_settime timer_gettime timer_getoverrun timer_delete timerfd_create timerfd_settime "
              "timerfd_gettime"},
    {.names = "poll ppoll select pselect6 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2 "
              "eventfd eventfd2"},
    {.names = "accept accept4 getsockname getpeername getsockopt setsockopt shutdown recvfrom recvmsg "
              "recvmmsg"},
    /* With this flag they are fstat() as a rule, and far too common to stop for. */
    {.names = "newfstatat", .argument = 3, .mask = AT_EMPTY_PATH, .value = AT_EMPTY_PATH},
    {.names = "newfstatat", .action = SYSCALL_TRACE, .argument = 3, .mask = AT_EMPTY_PATH, .value = 0},
    {.names = "statx", .argument = 2, .mask = AT_EMPTY_PATH, .value = AT_EMPTY_PATH},
    {.names = "statx", .action = SYSCALL_TRACE, .argument = 2, .mask = AT_EMPTY_PATH, .value = 0},
    /* A process that is not dumpable hides its descriptors from a tracer that is not root. gpg and ssh-agent ask for
     * that, and stop if they are refused. */
    {.names = "prctl", .action = SYSCALL_IGNORE, .mask = UINT32_MAX, .value = PR_SET_DUMPABLE},
    PRCTL_DIFFERING_AT(0),
    PRCTL_DIFFERING_AT(1),
    PRCTL_DIFFERING_AT(2),
    PRCTL_DIFFERING_AT(3),
    PRCTL_DIFFERING_AT(4),
    PRCTL_DIFFERING_AT(5),
    PRCTL_DIFFERING_AT(6),
    PRCTL_DIFFERING_AT(7),
    /* CLONE_UNTRACED would start a process that the tracer never sees. */
    {.names = "clone", .mask = NEW_NAMESPACES | CLONE_UNTRACED, .value = 0},
    FAMILY(AF_UNIX),
    FAMILY(AF_INET),
    FAMILY(AF_INET6),
    FAMILY(AF_NETLINK),
    REQUEST(TCGETS),
    REQUEST(TCSETS),
    REQUEST(TCSETSW),
    REQUEST(TCSETSF),
    REQUEST(TIOCGWINSZ),
    REQUEST(TIOCGPGRP),
    REQUEST(FIONREAD),
    REQUEST(FIONBIO),
    REQUEST(FIOCLEX),
    REQUEST(FIONCLEX),
    REQUEST(SIOCGIFINDEX),
    REQUEST(SIOCGIFNAME),
    REQUEST(SIOCGIFCONF),
    REQUEST(SIOCGIFFLAGS),
};

bool syscalls_filter(struct slice *program, struct error *err)
{
    static struct arena *arena;
    static struct slice compiled;
    if (!arena)
        arena = arena_open();
    if (!compiled.len) {
        struct syscall_rule rules[COUNT_OF(allowed) + 1] = {
            {.names = observe_call_names(arena), .action = SYSCALL_TRACE}};
        memcpy(&rules[1], allowed, sizeof allowed);
        if (!syscall_filter_compile(arena, rules, COUNT_OF(rules), &compiled, err))
            return false;
    }
    *program = compiled;
    return true;
}
