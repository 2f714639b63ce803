/* Opens a registry. This is the one place that chooses between a folder and a server. */
#pragma once

#include "registry/registry.h"

/* `*out` is set even on failure, and must be closed. A folder that holds no registry opens as an empty one. */
MUST_CHECK bool registry_open(const char *location, enum registry_rights rights, struct registry **out,
                              struct error *err);
