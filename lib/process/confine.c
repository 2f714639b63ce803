#include "lib/process/confine.h"

#include "lib/base/fs.h"
#include "lib/process/confine_system.h"

#include <netinet/in.h>
#include <sys/socket.h>

bool confine_lower_limit(int resource, rlim_t value, struct error *err)
{
    struct rlimit limit;
    if (getrlimit((__typeof__(RLIMIT_AS))resource, &limit) != 0)
        return fail_errno(err, "reading a resource limit");
    limit.rlim_cur = limit.rlim_max = MIN(limit.rlim_max, value);
    return setrlimit((__typeof__(RLIMIT_AS))resource, &limit) == 0 || fail_errno(err, "setting a resource limit");
}

/* A call that failed for another reason, such as a lack of descriptors, proves nothing. */
static bool was_refused(int result)
{
    return result < 0 && (errno == EACCES || errno == EPERM || errno == ENOSYS);
}

static bool is_kept_from_files(void)
{
    AUTO_CLOSE int fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
    return was_refused(fd);
}

/* Seatbelt lets a process make a socket, and refuses its use. Connecting a datagram socket sends nothing. */
static bool is_kept_from_network(void)
{
    struct sockaddr_in discard = {.sin_family = AF_INET, .sin_port = htons(9), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    AUTO_CLOSE int fd = socket(AF_INET, SOCK_DGRAM, 0);
    return was_refused(fd < 0 ? fd : connect(fd, (struct sockaddr *)&discard, sizeof discard));
}

bool confine_prove(enum confine_profile profile, struct error *err)
{
    bool has_folder = profile == CONFINE_READ || profile == CONFINE_FETCH;
    if ((!has_folder || confine_keeps_to_folder()) && !is_kept_from_files())
        return fail(err, ERROR_SYSTEM, "confinement has no effect here: a confined process could open a file");
    return profile == CONFINE_FETCH || is_kept_from_network() ||
           fail(err, ERROR_SYSTEM, "confinement has no effect here: a confined process could use the network");
}

bool confine_self(const struct confinement *confinement, struct error *err)
{
    return confine_lower_limit(RLIMIT_CORE, 0, err) && confine_apply(confinement, err) &&
           confine_prove(confinement->profile, err);
}
