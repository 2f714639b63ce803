/* Skills in zip and tar archives. Call this only in a confined child. */
#pragma once

#include "importer/candidate.h"

/* `fd` must be seekable: the names are read first, to learn where the skills are. */
MUST_CHECK bool archive_deliver(int fd, const struct import_options *options, const struct candidate_sink *sink,
                                struct error *err);
