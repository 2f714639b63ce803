#include "runner/background.h"

#include "client/open.h"
#include "lib/base/fs.h"
#include "lib/process/wire.h"

#include <signal.h>
#include <stdio.h>
#include <unistd.h>

static bool obtain(struct arena *arena, const struct schedule *schedule, struct verified_install *verified_install,
                   struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    return registry_open(schedule->registry, RIGHTS_OPERATOR, &registry, err) &&
           verified_install_open(arena, registry, "", schedule->target, verified_install, err) &&
           (digest_equal(&verified_install->attestation.digest, &schedule->digest) ||
            fail(err, ERROR_UNTRUSTED, "it was made for %s, and the install is now %s; add it again", schedule->skill,
                 name_format(arena, &verified_install->attestation.name)));
}

/* Any other failure may have passed by the next turn. */
static bool is_lasting(const struct schedule *schedule, const struct error *err)
{
    return err->kind == ERROR_UNTRUSTED || !fs_exists(schedule->target);
}

bool background_may_start(const struct schedule *schedule, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct verified_install verified_install;
    return obtain(arena, schedule, &verified_install, err) || !is_lasting(schedule, err);
}

bool background_recheck(const struct schedule *schedule, struct error *err)
{
    if (background_may_start(schedule, err))
        return true;
    kill(schedule->running, SIGKILL);
    return false;
}

static bool take_turn(const char *id, struct runner *prepared, const struct vault_access *access, int *ready)
{
    AUTO_ARENA *arena = arena_open();
    CLEANUP(turn_close) struct turn turn = {.lock = -1, .log = -1};
    AUTO_RUNNER own = {.mask.held.arena = arena};
    struct runner *runner = prepared ? prepared : &own;
    struct verified_install verified_install;
    struct error err;
    int status = 0;
    bool began = turn_begin(arena, id, &turn, &err);
    if (!began)
        (void)dprintf(STDERR_FILENO, "skillvet: the schedule %s: %s\n", id, err.message);
    AUTO_CLOSE int null = open("/dev/null", O_RDWR | O_CLOEXEC);
    if (!began || turn.log < 0 || dup2(null, STDIN_FILENO) < 0 || dup2(null, STDOUT_FILENO) < 0 ||
        dup2(turn.log, STDERR_FILENO) < 0)
        return began && turn.log < 0;
    fs_close(ready);
    struct run_request request = turn.schedule.request;
    request.access = request.access.key_file || prepared ? request.access : *access;
    bool is_permitted = prepared || obtain(arena, &turn.schedule, &verified_install, &err),
         stops = !is_permitted && is_lasting(&turn.schedule, &err);
    bool is_ready = prepared || (is_permitted && runner_open(arena, &verified_install, &request, &own, &err));
    runner->log = turn.log;
    bool ran = is_ready && runner_run(runner, &status, &err);
    const char *result = ran ? arena_printf(arena, "exit %d", status) : arena_text(arena, err.message);
    runner_tell(result, runner);
    return turn_end(&turn, result, stops, &err) && ran && !status;
}

bool background_start(const char *id, struct runner *prepared, const struct vault_access *access, pid_t *pid,
                      struct error *err)
{
    AUTO_CLOSE int ours = -1, theirs = -1;
    (void)fflush(NULL);
    if (!wire_pair(&ours, &theirs, err))
        return false;
    *pid = fork();
    if (*pid < 0)
        return fail_errno(err, "starting a process");
    if (*pid == 0) {
        fs_close_others(&theirs, 1);
        _exit(setsid() > 0 && take_turn(id, prepared, access, &theirs) ? EXIT_SUCCESS : EXIT_FAILURE);
    }
    fs_close(&theirs);
    return read(ours, &(char){0}, 1) == 0 || fail_errno(err, "starting the run");
}
