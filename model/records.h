/* What is kept of the calls to models, in the user's data folder: their answers, and the tokens that they took. Losing
 * either costs only money, so a failure to write is passed over. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"
#include "lib/skill/digest.h"

/* NULL if there is none. */
const char *records_answer(struct arena *arena, const struct digest *key);
void records_keep_answer(const struct digest *key, const char *answer);

struct spending {
    const char *day, *model;
    uint64_t calls, tokens;
};
struct spendings LIST_OF(struct spending);

void records_count_call(const char *model, uint64_t tokens);
/* Oldest first. */
MUST_CHECK bool records_spendings(struct arena *arena, struct spendings *out, struct error *err);
