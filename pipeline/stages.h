/* One skill's way through import, scan, sandbox, model, policy and baseline, in a worker. */
#pragma once

#include "pipeline/helpers.h"

/* The JSON of an earlier report under `key`, or NULL. */
typedef const char *stages_recall(struct arena *arena, const char *key, void *context);

/* Fills in `*out`. A failure is the report's error. `recall` may be NULL, and gets
 * `&socket`, which leads to the pipeline. */
void stages_run(const struct helper_context *worker, struct arena *arena, struct candidate *candidate,
                stages_recall *recall, int socket, struct vetted *out);
