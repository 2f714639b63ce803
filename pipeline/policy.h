/* The operator's policy file: severities, and the hosts, capabilities and tags that are allowed or denied,
 * and who must review. */
#pragma once

#include "lib/skill/report.h"

struct policy;

MUST_CHECK bool policy_read(struct arena *arena, const char *path, const struct policy **out, struct error *err);
void policy_apply(const struct policy *policy, struct arena *arena, struct report *report);

/* Makes a report an error if it lacks a stage that the policy requires. These two take a NULL policy. */
void policy_check_stages(const struct policy *policy, struct arena *arena, struct report *report);
bool policy_requires_model(const struct policy *policy);

/* What a registry asks of a review. These take a NULL policy as an empty one. */
bool policy_denies(const struct policy *policy, const struct capability *capability);
bool policy_denies_tag(const struct policy *policy, const char *tag);
bool policy_allows_self_review(const struct policy *policy, bool unless_it_says);
size_t policy_approvals(const struct policy *policy, enum verdict verdict);
/* Of its file. */
const struct digest *policy_digest(const struct policy *policy);
