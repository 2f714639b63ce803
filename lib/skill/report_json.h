/* A report as JSON, schema 1: what users get, what the registry stores, and what crosses between processes. */
#pragma once

#include "lib/base/json.h"
#include "lib/skill/report.h"

/* The caller owns the result. */
json_t *report_to_json(const struct report *report);
const char *report_format(struct arena *arena, const struct report *report);

/* Trusts nothing in `text`: the verdict is worked out again from the findings. */
MUST_CHECK bool report_parse(struct arena *arena, struct slice text, struct report *out, struct error *err);
