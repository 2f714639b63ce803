/* The model stage, in a helper. It runs in a child of its own, which alone is given the keys, so no parser or sandbox
 * that the helper forks later has seen one. */
#pragma once

#include "pipeline/helpers.h"

/* `socket` leads to the pipeline. A failure shows in the report's `model`. */
void opinion_seek(const struct counsel *counsel, int socket, struct arena *arena, struct consultation matter,
                  struct report *report);
