/* Skills in git repositories. Nothing is checked out, so no hook, filter or attribute applies.
 * Apart from git_prepare(), call these only in a confined child. */
#pragma once

#include "importer/candidate.h"

/* Loads the library and its certificates, and turns off the user's git configuration. */
MUST_CHECK bool git_prepare(struct error *err);

/* Makes a bare clone in the empty `folder`. */
MUST_CHECK bool git_fetch(const char *url, const char *folder, struct error *err);

/* Reads the folder `path` (empty for all) of commit `ref` (empty for HEAD) of the repository in `folder`. */
MUST_CHECK bool git_deliver(const char *folder, const char *ref, const char *path, const struct import_options *options,
                            const struct candidate_sink *sink, struct error *err);
