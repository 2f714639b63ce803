#include "lib/process/seccomp/syscall_filter.h"

#include "lib/base/fs.h"

#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <seccomp.h>
#include <sys/prctl.h>
#include <unistd.h>

DEFINE_CLEANUP(filter_cleanup, scmp_filter_ctx, seccomp_release)

int syscall_filter_number(const char *name)
{
    return seccomp_syscall_resolve_name(name);
}

static bool add_rule(struct arena *arena, scmp_filter_ctx filter, const struct syscall_rule *rule, struct error *err)
{
    static const uint32_t actions[] = {
        [SYSCALL_ALLOW] = SCMP_ACT_ALLOW,
        [SYSCALL_TRACE] = SCMP_ACT_TRACE(0),
        [SYSCALL_DENY] = SCMP_ACT_ERRNO(EACCES),
        [SYSCALL_IGNORE] = SCMP_ACT_ERRNO(0),
    };
    struct scmp_arg_cmp condition = {rule->argument, SCMP_CMP_MASKED_EQ, rule->mask, rule->value};
    for (struct slice rest = slice_of(rule->names), name; slice_next_word(&rest, " ", &name);) {
        int number = syscall_filter_number(arena_string(arena, name));
        if (number >= 0 && seccomp_rule_add_array(filter, actions[rule->action], number, rule->mask != 0, &condition))
            return fail(err, ERROR_SYSTEM, "libseccomp refused the rule for %.*s", SLICE_ARGS(name));
    }
    return true;
}

bool syscall_filter_compile(struct arena *arena, const struct syscall_rule *rules, size_t count, struct slice *program,
                            struct error *err)
{
    CLEANUP(filter_cleanup) scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(ENOSYS));
    if (!filter || seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS)) != 0)
        return fail(err, ERROR_SYSTEM, "libseccomp could not start a filter");
    for (size_t i = 0; i < count; i++)
        if (!add_rule(arena, filter, &rules[i], err))
            return false;
    AUTO_CLOSE int fd = -1;
    if (!fs_memory_file(SLICE(""), &fd, err))
        return false;
    if (seccomp_export_bpf(filter, fd) != 0 || lseek(fd, 0, SEEK_SET) != 0)
        return fail(err, ERROR_SYSTEM, "libseccomp could not compile the filter");
    return fs_read_all(arena, fd, BPF_MAXINSNS * sizeof(struct sock_filter), program, err);
}

bool syscall_filter_load(struct slice program, struct error *err)
{
    struct sock_fprog loaded = {.len = (unsigned short)(program.len / sizeof(struct sock_filter))};
    memcpy(&loaded.filter, &program.ptr, sizeof program.ptr); /* the field is not const, but the kernel only reads */
    return prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &loaded) == 0 || fail_errno(err, "loading the seccomp filter");
}
