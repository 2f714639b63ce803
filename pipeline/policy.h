/* The operator's policy file: severities, and the hosts, capabilities and tags that are allowed or denied. */
#pragma once

#include "lib/skill/report.h"

struct policy;

MUST_CHECK bool policy_read(struct arena *arena, const char *path, const struct policy **out, struct error *err);
void policy_apply(const struct policy *policy, struct arena *arena, struct report *report);
