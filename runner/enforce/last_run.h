/* What the last run was refused, kept for `why`: once for each skill, and once for the very last run. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"

struct denial {
    const char *line;       /* as the run was told; it may hold the skill's own text */
    const char *capability; /* that would allow it, or NULL if none can */
};
struct denials_told LIST_OF(struct denial);

struct last_run {
    const char *name, *time; /* OWNER/SLUG@VERSION */
    struct denials_told denials;
};

/* A run with no denial leaves no record. One that cannot be saved is only a hint that is lost. */
void last_run_save(const struct last_run *run);
/* `slug` may be NULL, for any skill's. Without a record, `out->name` is NULL. */
MUST_CHECK bool last_run_load(struct arena *arena, const char *slug, struct last_run *out, struct error *err);
