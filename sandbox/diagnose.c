#include "sandbox/diagnose.h"

#include "lib/base/fs.h"

static const struct {
    const char *file, *bad_values, *advice;
} settings[] = {
    {"/proc/sys/user/max_user_namespaces", "0 1 2",
     "User namespaces are turned off. As root: sysctl -w user.max_user_namespaces=16384"},
    {"/proc/sys/kernel/unprivileged_userns_clone", "0",
     "Ordinary users may not make user namespaces. As root: sysctl -w kernel.unprivileged_userns_clone=1"},
    {"/proc/sys/kernel/apparmor_restrict_unprivileged_userns", "1",
     "AppArmor restricts user namespaces, as on Ubuntu 24.04. Keep skillvet in /usr, /usr/local or /opt/skillvet. "
     "Then, as "
     "root, copy share/skillvet/apparmor from there to /etc/apparmor.d/skillvet, and run: systemctl reload apparmor"},
    {"/proc/sys/kernel/yama/ptrace_scope", "2 3",
     "Yama forbids tracing. As root: sysctl -w kernel.yama.ptrace_scope=1"},
};

const char *diagnose_sandbox(struct arena *arena, const char *cause)
{
    if (slice_contains(slice_of(cause), "not on PATH") || slice_contains(slice_of(cause), "Unknown option"))
        return "Install bubblewrap 0.8 or newer; on Debian: apt-get install bubblewrap";
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        struct slice value;
        struct error absent;
        if (fs_read_file(arena, AT_FDCWD, settings[i].file, 64, &value, &absent) &&
            slice_among(slice_trim(value), settings[i].bad_values))
            return settings[i].advice;
    }
    if (fs_exists("/.dockerenv") || fs_exists("/run/.containerenv"))
        return "A container's default profile refuses namespaces. Start it with --security-opt seccomp=unconfined "
               "--security-opt apparmor=unconfined --security-opt systempaths=unconfined";
    return "skillvet needs bubblewrap 0.8 or newer, user namespaces and ptrace. Run it outside any chroot, container "
           "or service unit that forbids them; root also needs the account nobody (uid 65534)";
}
