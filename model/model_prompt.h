/* A skill as the data that a model is sent. */
#pragma once

#include "lib/skill/bundle.h"
#include "lib/skill/report.h"
#include "lib/skill/usage.h"

/* All of `exhibits`, in parts of about `bytes` that overlap a little. Each is marked off by its own hash, which no text
 * can hold, and starts with what the scan found. */
struct strings briefing_make(struct arena *arena, const struct bundle *bundle, const struct exhibits *exhibits,
                             const struct report *report, size_t bytes);
