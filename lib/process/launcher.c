#include "lib/process/launcher.h"

#include "lib/base/build.h"
#include "lib/base/fs.h"
#include "lib/process/child.h"
#include "lib/process/wire.h"

#include <errno.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

static _Noreturn void serve(int parent, const void *context)
{
    struct error err;
    launcher_helper *helper;
    fs_close_others(&parent, 1);
    for (int socket = -1; wire_receive_fd(parent, &socket, &helper, sizeof helper, &err); fs_close(&socket)) {
        pid_t pid;
        if (!BUILD_IS_FULL && !wire_send(parent, SLICE(""), &err))
            break;
        if (child_fork(&pid, &err) && pid == 0) {
            close(parent);
            helper(socket, context);
            _exit(EXIT_SUCCESS);
        }
        while (waitpid(-1, NULL, WNOHANG) > 0)
            continue;
    }
    while (wait(NULL) > 0)
        continue;
    _exit(EXIT_SUCCESS);
}

bool launcher_open(struct launcher *launcher, const void *context, struct error *err)
{
    AUTO_CLOSE int theirs = -1;
    *launcher = (struct launcher){-1, -1};
    (void)fflush(NULL);
    if (!wire_pair(&launcher->socket, &theirs, err) || !child_fork(&launcher->pid, err))
        return false;
    if (launcher->pid == 0)
        serve(theirs, context);
    return true;
}

void launcher_close(struct launcher *launcher)
{
    fs_close(&launcher->socket);
    if (launcher->pid > 0)
        (void)UNINTERRUPTED(waitpid(launcher->pid, NULL, 0));
    launcher->pid = -1;
}

void launcher_abort(struct launcher *launcher)
{
    fs_close(&launcher->socket);
    child_kill(&launcher->pid);
}

bool launcher_start(const struct launcher *launcher, launcher_helper *helper, int *socket, struct error *err)
{
    AUTO_CLOSE int theirs = -1;
    if (!wire_pair(socket, &theirs, err) || !wire_send_fd(launcher->socket, theirs, &helper, sizeof helper, err))
        return false;
    /* macOS can lose a socket that its sender closes while it is on its way, so the portable build waits for it to
     * arrive. */
    AUTO_ARENA *arena = arena_open();
    return BUILD_IS_FULL || wire_receive(arena, launcher->socket, 0, WIRE_FOREVER, &(struct slice){0}, err);
}
