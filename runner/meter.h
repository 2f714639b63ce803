/* What each skill has used on each UTC day, and the user's caps on that. The counts are a small file that every run
 * maps, so runs side by side share one cap, and a run that is killed loses no count. */
#pragma once

#include "lib/base/amount.h"
#include "sandbox/net/relay.h"

enum meter_kind { METER_RUNS, METER_CPU, METER_REQUESTS, METER_BYTES, METER_KINDS };
#define METER_NO_CAP UINT64_MAX

extern const struct meter_terms {
    const char *name, *words;
    enum amount_unit unit;
    uint64_t scale; /* counts to a unit */
} meter_terms[METER_KINDS];

/* `skill` is OWNER/SLUG. Caps are in units. */
MUST_CHECK bool meter_caps(const char *skill, uint64_t caps[METER_KINDS], struct error *err);
MUST_CHECK bool meter_set_caps(const char *skill, const uint64_t caps[METER_KINDS], struct error *err);

/* Counts a run, and gives the gauges for it, which last as long as the process. ERROR_QUOTA if its runs or its CPU time
 * are used up. */
MUST_CHECK bool meter_start(const char *skill, struct gauge gauges[METER_KINDS], struct error *err);
MUST_CHECK bool meter_fail(const char *skill, enum meter_kind kind, const struct gauge *gauge, struct error *err);

struct reading {
    const char *day, *skill;
    uint64_t counts[METER_KINDS];
};
struct readings LIST_OF(struct reading);
/* Oldest first. */
MUST_CHECK bool meter_read(struct arena *arena, struct readings *out, struct error *err);
