/* Skills in local folders. */
#pragma once

#include "importer/collector.h"

/* Delivers each skill at or below `path` with its folder still `unread`, so that many can be read at once.
 * A link is followed only when it leads straight to a skill's folder. */
MUST_CHECK bool folder_find_skills(const char *path, const struct candidate_sink *sink, struct error *err);

/* The same as OpenClaw searches: not deep, not in dot folders, and through every link. */
MUST_CHECK bool folder_find_installed(const char *path, const struct candidate_sink *sink, struct error *err);

/* Reads one skill's folder. No link inside it is followed. */
MUST_CHECK bool folder_read(struct collector *collector, const char *path, struct error *err);

/* Delivers the main file at `path` as a skill of that one file. */
MUST_CHECK bool folder_take_lone_file(const char *path, const struct candidate_sink *sink, struct error *err);

/* Whether the search for skills passes over a folder of this name. */
bool folder_is_skipped(struct slice name);
