/* The state of one skill's scan, shared by the checks, and how they raise findings. */
#pragma once

#include "lib/base/map.h"
#include "lib/skill/bundle.h"
#include "lib/skill/language.h"
#include "lib/skill/report.h"
#include "lib/skill/usage.h"

struct span {
    size_t start, end;
};
struct spans LIST_OF(struct span);

/* `span` with `reach` more on each side, but within `bounds`. */
static inline struct span span_widen(struct span span, size_t reach, struct span bounds)
{
    return (struct span){MAX(bounds.start, span.start > reach ? span.start - reach : 0),
                         MIN(bounds.end, span.end + reach)};
}

static inline bool span_overlaps(struct span a, struct span b)
{
    return a.start < b.end && b.start < a.end;
}

/* Something to read: a file, or what was decoded or unpacked from part of another text. Texts and their bytes live in
 * the scan's arena, as flags point at them. */
struct text {
    const char *file;
    struct slice bytes;
    enum language language;
    const struct text *parent; /* NULL for a file */
    struct span origin;        /* the part of `parent` that it came from */
    const char *wrapping;      /* how, such as "base64" */
    bool is_member;            /* of an archive; `wrapping` is then its path */
    bool is_plain;             /* strings taken out of a binary: text, whatever they start with */
    bool hidden;               /* a person reading the file would not see it */
    bool quoted;               /* it was wrapped inside a quoted example */
    bool gets_event;           /* it is a hook, so its input is what the agent is doing */
    unsigned depth, archives;  /* wrappings around it, and how many of those are archives */
};
struct texts LIST_OF(const struct text *);

/* Its own path: inside its archive, if it is a member of one. */
static inline struct slice text_path(const struct text *text)
{
    return slice_of(text->is_member ? text->wrapping : text->file);
}

struct flag_step {
    const struct text *text;
    size_t offset;
    const char *note;
};
struct flag_steps LIST_OF(struct flag_step);

/* A finding before its line is known and before those with one cause are merged. */
struct flag {
    const struct rule *rule;
    enum severity severity;
    const struct text *text;
    struct span span;
    const char *detail, *host; /* either may be NULL */
    struct flag_steps steps;
    size_t dropped; /* further flags like it, past the bound on their number */
};
struct flags LIST_OF(struct flag);

struct engines {
    struct terms *terms;
    struct signatures *signatures;
    const struct osv *osv;               /* may be NULL */
    const struct classifier *classifier; /* may be NULL */
};

struct scan {
    struct arena *arena;
    const struct engines *engines;
    const struct files *files; /* the main file first */
    size_t files_aside;        /* how many at its end are not in the bundle */
    struct map texts;          /* each file's path to its text */
    const struct text *main;
    struct report *report;
    struct usage *usage; /* NULL when no sandbox will follow */
    struct machine *machine;
    struct classification *classification; /* NULL without the classifier */
    const char *failure;                   /* the limit that ended the scan, or NULL */

    struct flags flags;
    struct flags credentials; /* every one, for redacted_text.c to mask */
    struct map tallies;
    const struct text *last_unread;
    struct digest last_unread_digest;
    struct texts queue; /* inner texts, to be inspected in turn */
    size_t next_queued, unpacked_files, unpacked_bytes, code_bytes, syntax_bytes;

    struct slices domains; /* for hosts.c */
    struct map seen_domains;
    struct map cited;          /* capabilities that have been recorded */
    struct map settings_read;  /* for agent_settings.c */
    struct map hints;          /* for examples.c */
    struct flag offline_claim; /* for claims.c */
    bool declares_persistence, ships_public_key;
    bool sends_data; /* some script makes a request to a remote host */
};

struct text scan_inner_text(const struct text *parent, struct span origin, const char *wrapping, struct slice bytes);
/* Past the limits on depth and number, the file is marked as unread instead. */
void scan_queue(struct scan *scan, struct text inner);
/* Counts what is unpacked against the skill's limits. False, with `failure` set, once past them. */
bool scan_count_unpacked(struct scan *scan, size_t files, size_t bytes);

/* Whether any folder of the skill has a file of this name. */
bool scan_ships(const struct scan *scan, struct slice name);

/* Records a found capability, with the line at `offset` as its source. */
void scan_capability(struct scan *scan, enum capability_kind kind, struct slice value, const struct text *text,
                     size_t offset);

void scan_flag(struct scan *scan, struct flag flag);
/* The same with the rule's own severity. `detail` may be NULL. */
void scan_flag_rule(struct scan *scan, const char *rule, const struct text *text, struct span span, const char *detail);
/* Lists the text's file as not understood, and raises `rule` on it. */
void scan_unread(struct scan *scan, const char *rule, const struct text *text, const char *reason);

/* The bytes of that line, from 1. */
struct span scan_span_of_line(const struct text *text, size_t line);
/* The line of its file, from 1. For an inner text it is where that was wrapped. */
size_t scan_line_of(const struct text *text, size_t offset);

/* Turns the flags into the report's findings. */
void scan_finish(struct scan *scan);
