/* Reads the YAML files that are named on the command line. Nothing inside a skill is ever read as one. */
#pragma once

#include "lib/base/yaml.h"
#include "lib/skill/digest.h"

MUST_CHECK bool settings_read(struct arena *arena, const char *path, const struct node **out, struct digest *digest,
                              struct error *err);

/* A mistyped key would otherwise turn a restriction off in silence. `map` may be NULL or empty. */
MUST_CHECK bool settings_check_keys(const struct node *map, const char *known, struct error *err);
