/* Whether a local skill is a release that the registry has already, so that no copy of it need be queued. */
#pragma once

#include "cli/commands/import/result.h"

/* If it is, sets the result's submission. A release's own files that were held back as local state then no longer are.
 */
MUST_CHECK bool published_recognise(struct registry *registry, struct arena *arena, struct result *result,
                                    struct error *err);
