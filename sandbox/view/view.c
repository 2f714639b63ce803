#include "sandbox/view/view.h"

#include "lib/base/arena.h"
#include "lib/base/fs.h"
#include "sandbox/view/operations.h"

#include <errno.h>
#include <fcntl.h>
#include <fuse3/fuse_lowlevel.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/mount.h>
#include <unistd.h>

struct view_server {
    struct arena *arena;
    struct view_source source;
    struct fuse *fuse;
    int stop;
    pthread_t thread;
    bool is_serving;
};

bool view_probe(struct error *err)
{
    return access(VIEW_DEVICE, R_OK | W_OK) == 0 || fail_errno(err, "a project is shown through " VIEW_DEVICE);
}

bool view_mount(int device, const char *target, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *options =
        arena_printf(arena, "fd=%d,rootmode=40000,user_id=%u,group_id=%u", device, getuid(), getgid());
    return mount("view", target, "fuse", MS_NOSUID | MS_NODEV, options) == 0 || fail_errno(err, "mounting the project");
}

static void *serve(void *context)
{
    const struct view_server *view = context;
    struct fuse_session *session = fuse_get_session(view->fuse);
    struct pollfd waits[] = {{fuse_session_fd(session), POLLIN, 0}, {view->stop, POLLIN, 0}};
    struct fuse_buf request = {0};
    while (!fuse_session_exited(session) && !waits[1].revents) {
        poll(waits, COUNT_OF(waits), -1);
        int got = fuse_session_receive_buf(session, &request);
        if (got > 0)
            fuse_session_process_buf(session, &request);
        else if (got != -EINTR && got != -EAGAIN)
            break;
    }
    free(request.mem);
    return NULL;
}

/* The end of a sandbox cuts the connection, which libfuse would complain of. */
static void ignore_message(enum fuse_log_level level, const char *format, va_list arguments)
{
    (void)level, (void)format, (void)arguments;
}

bool view_start(const struct view_plan *plan, int device, struct view_server **out, struct error *err)
{
    AUTO_CLOSE int owned = device;
    struct arena *arena = arena_open();
    struct view_server *view = *out = ARENA_NEW(arena, struct view_server);
    char name[] = "skillvet", *words[] = {name, NULL};
    struct fuse_args arguments = FUSE_ARGS_INIT(1, words);
    *view = (struct view_server){arena, {plan, -1}, .stop = eventfd(0, EFD_CLOEXEC)};
    if (!fs_open(AT_FDCWD, plan->root, O_PATH | O_DIRECTORY, &view->source.root, err))
        return false;
    fuse_set_log_func(ignore_message);
    view->fuse = fuse_new(&arguments, &view_operations, sizeof view_operations, &view->source);
    fuse_opt_free_args(&arguments);
    /* This name tells libfuse that the descriptor is mounted already. */
    if (!view->fuse || view->stop < 0 || fcntl(device, F_SETFL, O_NONBLOCK) != 0 ||
        fuse_mount(view->fuse, arena_printf(arena, "/dev/fd/%d", device)) != 0)
        return fail(err, ERROR_SYSTEM, "libfuse could not serve the project");
    owned = -1; /* NOLINT(clang-analyzer-deadcode.DeadStores): libfuse has it now, and the cleanup reads this */
    view->is_serving = pthread_create(&view->thread, NULL, serve, view) == 0;
    return view->is_serving || fail(err, ERROR_SYSTEM, "no thread could be started to serve the project");
}

void view_stop(struct view_server *view)
{
    if (view->is_serving && eventfd_write(view->stop, 1) == 0)
        pthread_join(view->thread, NULL);
    if (view->fuse)
        fuse_destroy(view->fuse);
    fs_close(&view->stop);
    fs_close(&view->source.root);
    arena_close(view->arena);
}
