/* The model stage: a second opinion, which can only add to a report. */
#pragma once

#include "lib/skill/bundle.h"
#include "lib/skill/report.h"
#include "lib/skill/usage.h"
#include "model/model_list.h"

#define COUNSEL_NO_CAP UINT64_MAX

/* Processes that are forked from here on share its budget, and what it learns of outages. It holds no key. */
struct counsel;
MUST_CHECK bool counsel_open(struct arena *arena, const struct roster *roster, uint64_t most_tokens,
                             struct counsel **out, struct error *err);
const struct roster *counsel_roster(const struct counsel *counsel);
/* Of all that its answers depend on, apart from the skill. */
struct digest counsel_digest(const struct counsel *counsel);

struct consultation {
    const struct bundle *bundle;
    struct exhibits exhibits;
    struct strings keys;  /* one for each of the roster's models; empty for none */
    uint64_t most_tokens; /* for this skill */
    bool skips_cache;
};

/* Sets the report's `model`, and adds findings. */
void counsel_consult(const struct counsel *counsel, struct arena *arena, const struct consultation *matter,
                     struct report *report);
