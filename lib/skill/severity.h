/* How bad a finding is, which stage raised it, and the verdict that the worst finding gives a skill. */
#pragma once

#include "lib/base/attributes.h"
#include "lib/base/slice.h"

enum severity { SEVERITY_INFO, SEVERITY_LOW, SEVERITY_MEDIUM, SEVERITY_HIGH, SEVERITY_CRITICAL };
enum verdict { VERDICT_CLEAN, VERDICT_SUSPICIOUS, VERDICT_MALICIOUS, VERDICT_ERROR };
enum stage { STAGE_IMPORT, STAGE_SCAN, STAGE_PROSE, STAGE_SANDBOX, STAGE_MODEL, STAGE_COUNT };

const char *severity_name(enum severity severity);
const char *verdict_name(enum verdict verdict);
const char *stage_name(enum stage stage);

MUST_CHECK bool severity_parse(struct slice text, enum severity *out);
MUST_CHECK bool verdict_parse(struct slice text, enum verdict *out);
MUST_CHECK bool stage_parse(struct slice text, enum stage *out);

enum verdict severity_verdict(enum severity severity);
