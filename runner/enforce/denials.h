/* Says which capability a real run lacked, once for each. What the host does not have either is no denial. */
#pragma once

#include "runner/enforce/run_mounts.h"

struct denials {
    const struct run_mounts *run_mounts;
    struct map told;
    struct strings strays; /* written where nothing is kept */
};

/* A trace's listener. */
void denials_notice(const struct event *event, void *denials);
/* At the end: the strays that are still there and, if it `failed`, the variables that it names and did not get. */
void denials_finish(struct denials *denials, int disk, bool failed);
