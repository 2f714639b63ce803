/* Finds the skills on a ClawHub server. */
#pragma once

#include "importer/candidate.h"

/* `which` is what follows "clawhub:": nothing, OWNER/ or [OWNER/]SLUG[@VERSION]. A skill that cannot be had is
 * delivered with an error; this fails if the server's list cannot, or the sink does. */
MUST_CHECK bool hub_crawl(const char *which, const struct import_options *options, const struct candidate_sink *sink,
                          struct error *err);
