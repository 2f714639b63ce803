/* Confinement on macOS. This has been compiled, but never run: confine_prove() checks at each start that it holds. */
#include "lib/process/confine_system.h"

#include "lib/base/fs.h"

#include <mach/mach.h>

/* libSystem has these, but its headers declare only the form that takes no parameters. */
int sandbox_init_with_parameters(const char *profile, uint64_t flags, const char *const parameters[], char **error);
void sandbox_free_error(char *error);

#define COMPUTE "(version 1) (deny default) (allow sysctl-read) (allow signal (target self))"
#define READ COMPUTE "(allow file-read-metadata) (allow file-read* (subpath (param \"FOLDER\")))"
/* Names are resolved by mDNSResponder, and the system's TLS asks trustd. Those are the only services in reach. */
#define FETCH \
    READ "(allow file-write* file-link (subpath (param \"FOLDER\")))" \
         "(allow network-outbound (remote ip) (literal \"/private/var/run/mDNSResponder\"))" \
         "(allow system-socket (require-all (socket-domain AF_SYSTEM) (socket-protocol 2)))" \
         "(allow mach-lookup (global-name \"com.apple.dnssd.service\") (global-name \"com.apple.trustd.agent\")" \
         "  (global-name \"com.apple.system.opendirectoryd.libinfo\")" \
         "  (global-name \"com.apple.SystemConfiguration.configd\")" \
         "  (global-name \"com.apple.SystemConfiguration.DNSConfiguration\"))" \
         "(allow file-read* (subpath \"/System/Library\") (subpath \"/usr/lib\") (subpath \"/private/etc/ssl\")" \
         "  (literal \"/private/etc/hosts\") (literal \"/private/etc/services\")" \
         "  (literal \"/private/var/run/resolv.conf\") (literal \"/dev/urandom\")" \
         "  (literal (param \"CERTIFICATES\"))" \
         "  (regex #\"^/(opt/homebrew|usr/local)/(Cellar|etc/ca-certificates|etc/openssl@3)/\"))"

static const char *const profiles[] = {
    [CONFINE_COMPUTE] = COMPUTE,
    [CONFINE_SERVE] = COMPUTE,
    [CONFINE_READ] = READ,
    [CONFINE_FETCH] = FETCH,
};

const char confine_mechanism[] = "Seatbelt";

bool confine_prepare(enum confine_profile profile, struct error *err)
{
    (void)profile, (void)err;
    return true;
}

bool confine_keeps_to_folder(void)
{
    return true;
}

/* A process starts with hundreds of gigabytes of address space, and macOS refuses a limit below what is in use. */
static bool limit_memory(size_t more, struct error *err)
{
    struct mach_task_basic_info task;
    mach_msg_type_number_t count = MACH_TASK_BASIC_INFO_COUNT;
    if (task_info(mach_task_self(), MACH_TASK_BASIC_INFO, (task_info_t)&task, &count) != KERN_SUCCESS)
        return fail(err, ERROR_SYSTEM, "the size of this process could not be read");
    return confine_lower_limit(RLIMIT_AS, task.virtual_size + more, err);
}

/* Seatbelt compares paths after links are resolved, and /tmp and /var are links. */
static const char *as_parameter(struct arena *arena, const char *path)
{
    return path && *path ? fs_real_path(arena, path) : "/private/var/empty";
}

bool confine_apply(const struct confinement *confinement, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *const parameters[] = {"FOLDER", as_parameter(arena, confinement->folder), "CERTIFICATES",
                                      as_parameter(arena, getenv("SSL_CERT_FILE")), NULL};
    char *cause = NULL;
    if (!limit_memory(confinement->memory, err))
        return false;
    if (sandbox_init_with_parameters(profiles[confinement->profile], 0, parameters, &cause) == 0)
        return true;
    error_set(err, ERROR_SYSTEM, "Seatbelt could not start, as happens inside another sandbox: %s",
              cause ? cause : "it gave no reason");
    sandbox_free_error(cause);
    return false;
}
