/* The state of one skill's scan, shared by the checks, and how they raise findings. */
#pragma once

#include "lib/base/map.h"
#include "lib/skill/bundle.h"
#include "lib/skill/language.h"
#include "lib/skill/report.h"

/* Something to read: a file, or what was decoded or unpacked from part of another text. */
struct text {
    const char *file;
    struct slice bytes;
    enum language language;
    const struct text *parent; /* NULL for a file */
    size_t start, end;         /* the part of `parent` that it came from */
    const char *wrapping;      /* how, such as "base64" */
    bool hidden;               /* a person reading the file would not see it */
};

struct span {
    size_t start, end;
};
struct spans LIST_OF(struct span);

/* A finding before its line is known and before those with one cause are merged. */
struct flag {
    const struct rule *rule;
    enum severity severity;
    const struct text *text;
    struct span span;
    const char *detail;
    struct steps path;
};
struct flags LIST_OF(struct flag);

struct engines {
    struct terms *terms;
    struct signatures *signatures;
};

struct scan {
    struct arena *arena;
    const struct engines *engines;
    const struct files *files; /* the main file first */
    struct report *report;
    struct flags flags;
    struct map tallies;
};

/* A text for a whole file. Texts live in the scan's arena, as flags point at them. */
const struct text *scan_file_text(struct scan *scan, const char *path, struct slice bytes);

void scan_flag(struct scan *scan, struct flag flag);
/* The same with the rule's own severity. `detail` may be NULL. */
void scan_flag_rule(struct scan *scan, const char *rule, const struct text *text, struct span span, const char *detail);
/* Lists the text's file as not understood, and raises `rule` on it. */
void scan_unread(struct scan *scan, const char *rule, const struct text *text, const char *reason);

/* Turns the flags into the report's findings. */
void scan_finish(struct scan *scan);
