/* Everything that vetting learned of one skill, and what it did not get to see. */
#pragma once

#include "lib/skill/capability.h"
#include "lib/skill/dependency.h"
#include "lib/skill/digest.h"
#include "lib/skill/finding.h"
#include "lib/skill/origin.h"
#include "lib/skill/passage.h"
#include "lib/skill/run.h"
#include "lib/skill/unasked.h"

/* A file that was not read, run or kept, and why. */
struct gap {
    const char *file, *reason;
};
struct gaps LIST_OF(struct gap);

/* What one language model said of the skill as a whole. */
struct opinion {
    const char *route, *model, *summary;
    bool does_what_it_says;
    size_t dropped; /* passages that it named, and that the skill does not have */
};

struct model_coverage {
    bool was_asked;
    const char *failure; /* why no model read all of it, or NULL */
    size_t tokens;
    struct LIST_OF(struct opinion) opinions;
};

#define REPORT_HELD_BACK "held back as local state"

struct report {
    const char *source, *name;
    const char *version, *description; /* may be NULL */
    struct digest digest;              /* zeroed when no bundle could be made */
    struct digest rules;
    const char *error; /* why it could not be vetted, or NULL */
    /* Whether each stage finished. It is not set for the import; for the model, use report_has_stage(). */
    bool has_run[STAGE_COUNT];
    struct findings findings;
    struct passages passages; /* worst first */
    const char *classifier;   /* "built-in", or NULL under --no-classifier */
    struct capabilities capabilities;
    struct unasked_list unasked;
    size_t files, scripts;
    struct gaps unread, not_run, left_out;
    struct gaps patterns_only; /* code in a language whose flows are not followed */
    struct runs runs;
    const char *template; /* the packages that the sandbox had, or NULL */
    struct digest template_digest;
    struct strings host_programs; /* that the sandbox used, each with its date */
    struct dependencies dependencies;
    struct package_lock lock; /* what those were resolved to, if they were */
    struct gaps unresolved;   /* the ones that could not be; `file` is the package */
    struct origin origin;
    struct model_coverage model;
};

enum verdict report_verdict(const struct report *report);

/* A source as others may see it: a URL or a hub's name as it is, and of a path on this machine only the last part. */
const char *report_public_source(struct arena *arena, const char *source);
/* The report as a registry keeps it. */
struct report report_without_local_paths(struct arena *arena, const struct report *report);

bool report_has_stage(const struct report *report, enum stage stage);
/* One line for each opinion, and for a failure. Each says that it is a model's. */
struct strings report_opinions(struct arena *arena, const struct report *report);

#define REPORT_TAGS "outside-code agent-secrets moves-money third-party-upload runs-unasked prose-only"
/* What a reviewer should know of the skill that is no malware, in that order. */
struct strings report_tags(struct arena *arena, const struct report *report);

/* Records a capability. A value that is no capability's is passed over; a full list shows as a finding. */
void report_add_capability(struct arena *arena, struct report *report, enum capability_kind kind, struct slice value,
                           unsigned evidence, struct citation source);
