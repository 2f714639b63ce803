#include "runner/schedule.h"

#include "api/shape.h"
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/scratch.h"
#include "lib/base/user.h"
#include "runner/cron.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

#define FOLDER "skillvet/schedules"
#define FIELD(name, member, kind, traits) \
    { \
        name, offsetof(struct schedule, member), FIELD_##kind, traits, NULL, NULL \
    }

enum { FORMAT = 1, LOGS_KEPT = 20, GRACE_MS = 3000, PAUSE_MS = 10, CLOCK_SLACK_SECONDS = 60 };

static const struct field fields[] = {
    FIELD("skill", skill, TEXT, 0),
    FIELD("target", target, TEXT, 0),
    FIELD("registry", registry, TEXT, 0),
    FIELD("digest", digest, DIGEST, 0),
    FIELD("command", request.command, TEXT, IS_LIST),
    FIELD("workspace", request.workspace, TEXT, MAY_LACK),
    FIELD("folder", request.folder, TEXT, MAY_LACK),
    FIELD("write", request.writes, FLAG, 0),
    FIELD("template", request.template, TEXT, MAY_LACK),
    FIELD("timeout", request.seconds, NUMBER, 0),
    FIELD("memory", request.memory, NUMBER, 0),
    FIELD("key_file", request.access.key_file, TEXT, MAY_LACK),
    FIELD("every", every, NUMBER, 0),
    FIELD("cron", cron, TEXT, MAY_LACK),
    FIELD("next", next, NUMBER, 0),
    FIELD("stopped", stopped, TEXT, MAY_LACK),
    FIELD("last_time", last_time, TEXT, MAY_LACK),
    FIELD("last_result", last_result, TEXT, MAY_LACK),
    FIELD("runs", runs, NUMBER, 0),
};
static const struct shape shape = {"Schedule", sizeof(struct schedule), fields, COUNT_OF(fields)};

static bool path_of(struct arena *arena, const char *id, const char *name, const char **out, struct error *err)
{
    return (slice_only(slice_of(id), SET_ALNUM) || fail(err, ERROR_NOT_FOUND, "there is no schedule '%s'", id)) &&
           user_path(arena, USER_DATA, arena_printf(arena, FOLDER "/%s/%s", id, name), out, err);
}

static bool save(const struct schedule *schedule, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    json_auto_t *json = shape_to_json(arena, &shape, schedule);
    const char *path;
    json_object_set_new(json, "format", json_integer(FORMAT));
    return path_of(arena, schedule->id, "schedule.json", &path, err) &&
           fs_replace_file(path, slice_of(json_format(arena, json)), 0600, err);
}

static bool load(struct arena *arena, const char *id, struct schedule *out, struct error *err)
{
    json_auto_t *json = NULL;
    const char *path;
    *out = (struct schedule){.id = id};
    return path_of(arena, id, "schedule.json", &path, err) &&
           (fs_exists(path) || fail(err, ERROR_NOT_FOUND, "there is no schedule '%s'", id)) &&
           json_load_ours(path, FORMAT, "the schedule", &json, err) &&
           (shape_read(arena, &shape, SLICE(""), json, out, err) || wrap(err, "%s", path));
}

static bool move_on(struct schedule *s, uint64_t now, struct error *err)
{
    struct cron cron;
    if (s->cron && !cron_parse(s->cron, &cron, err))
        return false;
    s->next = s->cron    ? (uint64_t)cron_next(&cron, (int64_t)now)
              : s->every ? now - (now - s->next) % s->every + s->every
                         : 0;
    return true;
}

/* Later than its timetable could have put it from now. */
static bool is_ahead(const struct schedule *s, uint64_t now)
{
    struct cron cron;
    struct error unusable;
    uint64_t soon = now + CLOCK_SLACK_SECONDS;
    if (s->cron)
        return cron_parse(s->cron, &cron, &unusable) && s->next > (uint64_t)cron_next(&cron, (int64_t)soon);
    return s->next > soon + s->every;
}

bool schedule_needs_turn(const struct schedule *s)
{
    uint64_t now = (uint64_t)time(NULL);
    return !s->stopped && s->next && (s->next <= now || is_ahead(s, now));
}

bool schedule_add(struct arena *arena, const struct verified_install *verified_install, struct schedule *s,
                  struct error *err)
{
    struct digest random = digest_random();
    const char *logs;
    s->id = arena_printf(arena, "%.8s", random.hex);
    s->skill = name_format(arena, &verified_install->attestation.name);
    s->target = verified_install->script ? path_join(arena, verified_install->folder, verified_install->script->path)
                                         : verified_install->folder;
    s->digest = verified_install->attestation.digest;
    s->next = (uint64_t)time(NULL);
    if (s->request.access.key_file)
        s->request.access.key_file = fs_real_path(arena, s->request.access.key_file);
    return (!s->cron || move_on(s, s->next, err)) && path_of(arena, s->id, "logs", &logs, err) &&
           fs_make_folders(AT_FDCWD, logs, 0700, err) && save(s, err);
}

static pid_t lock_holder(const char *path)
{
    AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);
    struct flock lock = {.l_type = F_WRLCK};
    return fd >= 0 && fcntl(fd, F_GETLK, &lock) == 0 && lock.l_type != F_UNLCK ? lock.l_pid : 0;
}

bool schedule_get(struct arena *arena, const char *id, struct schedule *out, struct error *err)
{
    const char *lock;
    if (!path_of(arena, id, "lock", &lock, err))
        return false;
    pid_t running = lock_holder(lock); /* first, so that one which has just ended shows its result */
    bool loaded = load(arena, id, out, err);
    out->running = running;
    return loaded;
}

bool schedule_list(struct arena *arena, struct schedules *out, struct error *err)
{
    struct fs_entries entries;
    const char *folder;
    *out = (struct schedules){0};
    if (!user_path(arena, USER_DATA, FOLDER, &folder, err) || !fs_list_path(arena, folder, &entries, err))
        return false;
    LIST_EACH (entry, &entries) {
        struct schedule schedule = {0};
        if (schedule_get(arena, entry->name, &schedule, err))
            LIST_PUSH(arena, out, schedule);
        else if (err->kind != ERROR_NOT_FOUND) /* one that is damaged holds up no other */
            LIST_PUSH(arena, out, {entry->name, "?", "?", .stopped = arena_text(arena, err->message)});
    }
    return true;
}

bool schedule_remove(const char *id, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_SCRATCH bin = {0};
    const char *folder;
    if (!path_of(arena, id, "", &folder, err) ||
        !(fs_exists(folder) || fail(err, ERROR_NOT_FOUND, "there is no schedule '%s'", id)) ||
        !scratch_make(arena, path_join(arena, folder, ".."), &bin, err))
        return false;
    bin.path = fs_real_path(arena, bin.path);
    if (!fs_move(folder, path_join(arena, bin.path, "old")))
        return fail_errno(err, "removing %s", folder);
    pid_t running;
    for (int waited = 0; (running = lock_holder(path_join(arena, bin.path, "old/lock"))) > 0; waited += PAUSE_MS) {
        if (!waited || waited >= GRACE_MS)
            kill(running, waited ? SIGKILL : SIGTERM);
        clock_sleep(PAUSE_MS);
    }
    return true;
}

bool schedule_logs(struct arena *arena, const char *id, struct strings *out, struct error *err)
{
    struct fs_entries entries;
    const char *folder;
    *out = (struct strings){0};
    if (!path_of(arena, id, "logs", &folder, err) || !fs_list_path(arena, folder, &entries, err))
        return false;
    LIST_EACH (entry, &entries)
        LIST_PUSH(arena, out, path_join(arena, folder, entry->name));
    return true;
}

void turn_close(struct turn *turn)
{
    fs_close(&turn->log);
    fs_close(&turn->lock);
}

bool turn_begin(struct arena *arena, const char *id, struct turn *out, struct error *err)
{
    struct schedule *s = &out->schedule;
    struct strings logs;
    const char *path;
    uint64_t now = (uint64_t)time(NULL);
    *out = (struct turn){.lock = -1, .log = -1};
    if (!path_of(arena, id, "lock", &path, err))
        return false;
    out->lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (out->lock < 0)
        return fail_errno(err, "opening %s", path);
    if (fcntl(out->lock, F_SETLK, &(struct flock){.l_type = F_WRLCK}) != 0)
        return true;
    if (!load(arena, id, s, err))
        return false;
    if (!schedule_needs_turn(s))
        return true;
    if (s->next > now && s->cron)
        return move_on(s, now, err) && save(s, err);
    s->next = MIN(s->next, now);
    /* Saved first, so a run that takes the machine down is not started again at once. */
    s->last_time = clock_format(arena, (int64_t)now);
    s->last_result = NULL;
    s->runs++;
    if (!move_on(s, now, err) || !save(s, err) || !schedule_logs(arena, id, &logs, err) ||
        !path_of(arena, id, arena_printf(arena, "logs/%08" PRIu64 "_%s", s->runs, s->last_time), &path, err))
        return false;
    for (size_t i = 0; i + LOGS_KEPT <= logs.count; i++)
        unlink(logs.items[i]);
    out->log = open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0600);
    return out->log >= 0 || fail_errno(err, "writing %s", path);
}

bool turn_end(struct turn *turn, const char *result, bool stops, struct error *err)
{
    turn->schedule.last_result = result;
    turn->schedule.stopped = stops ? result : NULL;
    return save(&turn->schedule, err);
}
