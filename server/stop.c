#include "server/stop.h"

#include <poll.h>
#include <signal.h>
#include <sys/signalfd.h>

bool stop_watch(int *fd, struct error *err)
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    sigaddset(&signals, SIGINT);
    if (signal(SIGPIPE, SIG_IGN) == SIG_ERR || sigprocmask(SIG_BLOCK, &signals, NULL) != 0)
        return fail_errno(err, "blocking signals");
    *fd = signalfd(-1, &signals, SFD_CLOEXEC);
    return *fd >= 0 || fail_errno(err, "watching for signals");
}

bool stop_is_requested(int fd, int milliseconds)
{
    return poll(&(struct pollfd){fd, POLLIN, 0}, 1, milliseconds) > 0;
}
