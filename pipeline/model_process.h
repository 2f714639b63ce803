/* The model stage, in a worker. It runs in a child of its own, which alone is given the API keys, so no parser or
 * sandbox that the worker forks later has seen one. */
#pragma once

#include "pipeline/helpers.h"

/* `socket` leads to the pipeline. A failure shows in the report's `model`. */
void model_process_run(const struct model_stage *model_stage, int socket, struct arena *arena, struct model_input input,
                       struct report *report);
