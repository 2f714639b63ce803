/* Gathers one skill's files, from any container, by one set of rules: that is what makes the digest the same from a
 * folder, an archive and a commit. Paths are relative to the skill's folder. */
#pragma once

#include "importer/candidate.h"
#include "importer/ignore.h"
#include "lib/base/map.h"

struct collector {
    struct arena *arena;
    struct import_options options;
    struct candidate candidate;
    struct ignore_rules ignore;
    struct map omitted;
    size_t entries, bytes;
    /* Where an ignore file may come after what it names, and undo an earlier one, each applies only at the end. Once
     * the root's have all come, the root's own entries are certain. */
    bool is_unordered, has_root_rules;
};

/* Whether to read this file or enter this folder. If not, the omission has been recorded. */
bool collector_wants(struct collector *collector, const char *path, bool is_folder);
/* How many more bytes the skill may hold. */
size_t collector_room(const struct collector *collector);
/* The error for a file that has more bytes than that. */
MUST_CHECK bool collector_overflow(struct error *err);

/* Each borrows its arguments, and fails on a limit or an unsafe path. */
MUST_CHECK bool collector_add_file(struct collector *collector, const char *path, struct slice bytes,
                                   struct error *err);
MUST_CHECK bool collector_add_omission(struct collector *collector, struct omission omission, struct error *err);

/* Applies ignore files that arrived after the files they name. */
void collector_finish(struct collector *collector);
