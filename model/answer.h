/* What a model answered. The skill may have dictated every word of it, so all that it can do is add a finding about
 * text that the skill really has. */
#pragma once

#include "lib/skill/report.h"
#include "lib/skill/usage.h"

struct remark {
    const char *file, *quotation, *reason;
    enum severity severity;
    bool is_harm;
};

struct answer {
    const char *summary;
    bool does_what_it_says;
    struct LIST_OF(struct remark) remarks;
};

MUST_CHECK bool answer_parse(struct arena *arena, struct slice text, struct answer *out, struct error *err);
/* Adds a finding for each remark whose quotation is found, and returns how many were not. */
size_t answer_apply(struct arena *arena, const struct answer *answer, const char *model,
                    const struct redacted_texts *redacted_texts, struct report *report);
