/* Says which capability a real run lacked, once for each. What the host does not have either is no denial. */
#pragma once

#include "lib/base/map.h"
#include "runner/enforce/last_run.h"
#include "runner/enforce/run_mounts.h"
#include "sandbox/net/loopback.h"

#include <pthread.h>

struct denials {
    const struct run_mounts *run_mounts;
    /* The FUSE thread also reports denials, so a lock guards these three. */
    pthread_mutex_t lock;
    struct arena *arena;
    struct map seen;
    struct denials_told told;
    struct map used_scripts;    /* by their paths in the bundle */
    struct ports refused_ports; /* of the host's loopback; the run may yet start a server of its own there */
    struct ports own_ports;
    unsigned open_port; /* the last that the host can reach, or 0 */
};

/* One line, unless it was said before. `capability` would allow it, and may be NULL. */
void denials_say(struct denials *denials, const char *line, const char *capability);
/* The same for `why` alone. */
void denials_record(struct denials *denials, const char *line, const char *capability);
/* A host's path as a capability names it. */
const char *denials_name_path(const struct denials *denials, struct arena *arena, const char *path);

/* A trace's listener. */
void denials_notice(const struct event *event, void *denials);
/* A view's question, which this answers from the guard. */
bool denials_allow(const char *path, enum view_use use, void *denials);

/* ---- aftermath.c ---- */
/* What shows only before the command starts, or once it has ended. */
void aftermath_foresee(struct denials *denials);
void aftermath_tell(struct denials *denials, int disk, int exit);
