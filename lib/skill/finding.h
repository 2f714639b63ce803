/* One thing that a reviewer should know, and where it is. A finding carries its own words, so a stored report
 * reads the same after the rules change. */
#pragma once

#include "lib/base/list.h"
#include "lib/skill/rule.h"

struct place {
    const char *file;
    size_t line, column; /* from 1, in code points */
    const char *excerpt;
    size_t mark_start, mark_end; /* the excerpt's offending part, in code points from 0 */
};

/* One link of the chain that leads to a finding. */
struct step {
    const char *file;
    size_t line;
    const char *note;
};
struct steps LIST_OF(struct step);

struct finding {
    const char *rule;
    enum severity severity;
    enum stage stage;
    struct place place;
    const char *message, *why, *fix;
    const char *host; /* the remote host that it is about, or NULL */
    struct steps path;
    const char *accepted; /* the baseline's reason, which keeps it out of the verdict; or NULL */
};
struct findings LIST_OF(struct finding);

/* A finding with the rule's own severity and words. A `detail` is appended to the message. */
struct finding finding_make(struct arena *arena, const struct rule *rule, struct place place, const char *detail);

/* The place of bytes `start` to `end` of a file's `text`. A BOM and the kind of line end change nothing. */
struct place place_in_text(struct arena *arena, const char *file, struct slice text, size_t start, size_t end);
/* A whole file, with `excerpt` standing for it. */
struct place place_of_file(const char *file, const char *excerpt);

/* Worst first, then by place. */
void findings_sort(struct findings *findings);

/* "FILE:LINE: NOTE", or the note alone when it has no line. */
const char *step_format(struct arena *arena, const struct step *step);

enum { FINGERPRINT_LEN = 24 };
/* Names a finding by what it says and not by its line, so it lasts until the offending text itself changes. */
const char *finding_fingerprint(struct arena *arena, const char *skill, const struct finding *finding);
