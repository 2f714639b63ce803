/* Runs that nobody watches: on a timetable, or once in the background. Each has a folder with its settings, its logs,
 * and a lock that its process holds while it runs. */
#pragma once

#include "runner/run.h"

struct schedule {
    const char *id;
    const char *skill, *target,
        *registry; /* OWNER/SLUG@VERSION; the path of the install or script; where it is checked */
    struct digest digest;
    struct run_request request;
    uint64_t every;                      /* seconds, or 0 */
    const char *cron;                    /* or NULL; with neither, it runs once */
    uint64_t next;                       /* Unix seconds; 0 for never */
    const char *stopped;                 /* why it will not run again, or NULL */
    const char *last_time, *last_result; /* may be NULL */
    uint64_t runs;
    pid_t running; /* or 0 */
};
struct schedules LIST_OF(struct schedule);

/* Gives it an id and its first time. */
MUST_CHECK bool schedule_add(struct arena *arena, const struct verified_install *verified_install,
                             struct schedule *schedule, struct error *err);
MUST_CHECK bool schedule_get(struct arena *arena, const char *id, struct schedule *out, struct error *err);
MUST_CHECK bool schedule_list(struct arena *arena, struct schedules *out, struct error *err);
/* Whether a tick has anything to do for it: a run is due, or its next time was set while the clock was ahead. */
bool schedule_needs_turn(const struct schedule *schedule);
/* Ends its run first, if it has one. */
MUST_CHECK bool schedule_remove(const char *id, struct error *err);
/* The paths of the logs that are kept, oldest first. */
MUST_CHECK bool schedule_logs(struct arena *arena, const char *id, struct strings *out, struct error *err);

/* ---- For the process that runs one. It must not call the others for that schedule, which would drop its lock. ---- */

struct turn {
    struct schedule schedule;
    int lock, log; /* `log` is -1 if it is not due, or is running already */
};
void turn_close(struct turn *turn);

/* However many times were missed, it is due once. */
MUST_CHECK bool turn_begin(struct arena *arena, const char *id, struct turn *out, struct error *err);
MUST_CHECK bool turn_end(struct turn *turn, const char *result, bool stops, struct error *err);
