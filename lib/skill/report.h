/* Everything that vetting learned of one skill, and what it did not get to see. */
#pragma once

#include "lib/skill/capability.h"
#include "lib/skill/digest.h"
#include "lib/skill/finding.h"
#include "lib/skill/origin.h"
#include "lib/skill/run.h"

/* A file that was not read, run or kept, and why. */
struct gap {
    const char *file, *reason;
};
struct gaps LIST_OF(struct gap);

#define REPORT_HELD_BACK "held back as local state"

struct report {
    const char *source, *name;
    const char *version, *description; /* may be NULL */
    struct digest digest;              /* zeroed when no bundle could be made */
    struct digest rules;
    const char *error;       /* why it could not be vetted, or NULL */
    bool scanned, sandboxed; /* the stages that ran to their end */
    struct findings findings;
    struct capabilities capabilities;
    size_t files, scripts;
    struct gaps unread, not_run, left_out;
    struct runs runs;
    const char *template; /* the packages that the sandbox had, or NULL */
    struct digest template_digest;
    struct origin origin;
};

enum verdict report_verdict(const struct report *report);

#define REPORT_TAGS "outside-code agent-secrets moves-money third-party-upload prose-only"
/* What a reviewer should know of the skill that is no malware, in that order. */
struct strings report_tags(struct arena *arena, const struct report *report);

/* Records a capability. A value that is no capability's is passed over; a full list shows as a finding. */
void report_add_capability(struct arena *arena, struct report *report, enum capability_kind kind, struct slice value,
                           unsigned evidence);
