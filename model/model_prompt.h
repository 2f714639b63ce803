/* A skill as the data that a model is sent. */
#pragma once

#include "lib/skill/bundle.h"
#include "lib/skill/report.h"
#include "lib/skill/usage.h"

/* All of `redacted_texts`, in parts of about `bytes` that overlap a little. Each is marked off by its own hash, which
 * no text can hold, and starts with what the scan found. */
struct strings model_prompt_make(struct arena *arena, const struct bundle *bundle,
                                 const struct redacted_texts *redacted_texts, const struct report *report,
                                 size_t bytes);
