#include "runner/enforce/front.h"

#include "lib/base/fs.h"
#include "lib/process/child.h"

#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PIPE_BYTES = 64 * 1024 };

/* One read takes all that a pipe holds. */
static void pass_on(int from, int to)
{
    char bytes[PIPE_BYTES];
    struct error gone;
    ssize_t got = read(from, bytes, sizeof bytes);
    if (got > 0 && to >= 0 && !fs_write_all(to, (struct slice){bytes, (size_t)got}, &gone))
        return;
}

static _Noreturn void stand_in_front(pid_t supervisor, int signals, int status_pipe, const int outputs[2])
{
    struct pollfd waits[] = {
        {outputs[0], POLLIN, 0}, {outputs[1], POLLIN, 0}, {signals, POLLIN, 0}, {status_pipe, POLLIN, 0}};
    while (!waits[3].revents) {
        struct signalfd_siginfo signal;
        poll(waits, COUNT_OF(waits), -1);
        pass_on(outputs[0], STDOUT_FILENO);
        pass_on(outputs[1], STDERR_FILENO);
        if (read(signals, &signal, sizeof signal) == sizeof signal && signal.ssi_signo != SIGCHLD)
            kill(supervisor, (int)signal.ssi_signo);
    }
    int status;
    if (read(status_pipe, &status, sizeof status) == sizeof status)
        _exit(status);
    waitpid(supervisor, &status, 0);
    _exit(WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status));
}

bool front_start(int signals, struct front *out, struct error *err)
{
    int status[2], pipes[2][2];
    pid_t supervisor;
    if (!system_pipe(status) || !system_pipe(pipes[0]) || !system_pipe(pipes[1]))
        return fail_errno(err, "creating a pipe");
    *out = (struct front){status[1], {pipes[0][0], pipes[1][0]}};
    fcntl(out->outputs[0], F_SETFL, O_NONBLOCK);
    fcntl(out->outputs[1], F_SETFL, O_NONBLOCK);
    if (!child_fork(&supervisor, err))
        return false;
    if (supervisor) {
        close(status[1]);
        stand_in_front(supervisor, signals, status[0], out->outputs);
    }
    close(status[0]);
    return (setsid() > 0 && dup2(pipes[0][1], STDOUT_FILENO) >= 0 && dup2(pipes[1][1], STDERR_FILENO) >= 0) ||
           fail_errno(err, "detaching from the terminal");
}

static void *drop_output(void *context)
{
    const int *outputs = context;
    while (poll((struct pollfd[]){{outputs[0], POLLIN, 0}, {outputs[1], POLLIN, 0}}, 2, -1) > 0) {
        pass_on(outputs[0], -1);
        pass_on(outputs[1], -1);
    }
    return NULL;
}

void front_release(const struct front *front, int status)
{
    static int outputs[2];
    pthread_t thread;
    prctl(PR_SET_PDEATHSIG, 0);
    /* The pipe breaks once the front has passed on the last of the output, and gone. */
    if (write(front->status, &status, sizeof status) == sizeof status)
        poll(&(struct pollfd){front->status, 0, 0}, 1, -1);
    memcpy(outputs, front->outputs, sizeof outputs);
    if (pthread_create(&thread, NULL, drop_output, outputs) == 0)
        pthread_detach(thread);
}
