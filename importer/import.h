/* Any source to bundles, in two steps so that the second can run for many skills at once. Both fork confined
 * children or read hostile folders: call them from a process that holds no key or database. */
#pragma once

#include "importer/candidate.h"
#include "lib/skill/report.h"

/* Delivers each skill of `source`. A source that cannot be read, or holds no skill, is delivered as one candidate
 * with an error, so this fails only when the sink does. */
MUST_CHECK bool import_find(const char *source, const struct import_options *options, const struct candidate_sink *sink,
                            struct error *err);

/* Makes the bundle and starts `report` with what the import saw. `candidate` gains its files if they were unread. */
MUST_CHECK bool import_bundle(struct arena *arena, struct candidate *candidate, const struct import_options *options,
                              const struct bundle **out, struct report *report, struct error *err);
/* The same again, after the candidate's files have changed. */
MUST_CHECK bool import_rebundle(struct arena *arena, const struct candidate *candidate, const struct bundle **out,
                                struct report *report, struct error *err);

/* The same for files that someone sent, which pass the rules that a folder's do. It parses none of them. */
MUST_CHECK bool import_files(struct arena *arena, const struct files *files, const struct bundle **out,
                             struct report *report, struct error *err);

/* Delivers the skills of an archive in memory, each with its folder there as its source. */
MUST_CHECK bool import_unpack(struct slice archive, const struct candidate_sink *sink, struct error *err);
