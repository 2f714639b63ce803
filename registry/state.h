/* The states of a submission. The moves that are allowed between them are the database's table `transitions`, which a
 * trigger enforces. */
#pragma once

#include "lib/base/slice.h"

/* clang-format off */
#define EACH_STATE(each) \
    each(STATE_VETTING, "vetting") \
    each(STATE_FAILED, "failed") \
    each(STATE_BLOCKED, "blocked") \
    each(STATE_IN_REVIEW, "in-review") \
    each(STATE_CHANGES_REQUESTED, "changes-requested") \
    each(STATE_REJECTED, "rejected") \
    each(STATE_WITHDRAWN, "withdrawn") \
    each(STATE_SUPERSEDED, "superseded") \
    each(STATE_PUBLISHED, "published") \
    each(STATE_REVOKED, "revoked")
/* clang-format on */

#define STATE_CONSTANT(constant, name) constant,
enum state { EACH_STATE(STATE_CONSTANT) };
/* All of their names, with spaces between them. */
#define STATE_WORD(constant, name) " " name
#define STATE_NAMES (&EACH_STATE(STATE_WORD)[1])

const char *state_name(enum state state);
/* False, with STATE_FAILED, for a name that is no state's. */
bool state_parse(const char *name, enum state *out);

/* For sets of states, as in state_in(state, STATES(BLOCKED) | STATES(REVOKED)). */
#define STATES(name) (1U << STATE_##name)
static inline bool state_in(enum state state, unsigned set)
{
    return set >> state & 1;
}
