/* The model stage: a second opinion, which can only add to a report. */
#pragma once

#include "lib/skill/bundle.h"
#include "lib/skill/report.h"
#include "lib/skill/usage.h"
#include "model/model_list.h"

#define MODEL_STAGE_NO_CAP UINT64_MAX

/* Processes that are forked from here on share its budget, and what it learns of outages. It holds no key. */
struct model_stage;
MUST_CHECK bool model_stage_open(struct arena *arena, const struct model_list *model_list, uint64_t most_tokens,
                                 struct model_stage **out, struct error *err);
const struct model_list *model_stage_models(const struct model_stage *model_stage);
/* Of all that its answers depend on, apart from the skill. */
struct digest model_stage_digest(const struct model_stage *model_stage);

struct model_input {
    const struct bundle *bundle;
    struct redacted_texts redacted_texts;
    struct strings keys;  /* one for each model of the list; empty for none */
    uint64_t most_tokens; /* for this skill */
    bool skips_cache;
};

/* Sets the report's `model`, and adds findings. */
void model_stage_run(const struct model_stage *model_stage, struct arena *arena, const struct model_input *input,
                     struct report *report);
