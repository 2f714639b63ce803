/* One version of a skill from a ClawHub server, checked against what the server says it holds. */
#pragma once

#include "importer/candidate.h"
#include "importer/hub/api.h"

/* Delivers `wanted` with its files added, or with an error; so this fails only when the sink does. An origin without a
 * version is a skill that GitHub holds. */
MUST_CHECK bool hub_download(struct hub_api *api, const struct candidate *wanted, const struct import_options *options,
                             const struct candidate_sink *sink, struct error *err);

/* The mark of something on a hub, by which a later run knows that it has been imported. */
const char *hub_mark(struct arena *arena, const struct hub_api *api, const struct import_options *options,
                     const char *what);
/* If `mark` is known, delivers `wanted` as such and sets `*known`. */
MUST_CHECK bool hub_pass_if_known(const struct candidate *wanted, const char *mark,
                                  const struct import_options *options, const struct candidate_sink *sink, bool *known,
                                  struct error *err);
