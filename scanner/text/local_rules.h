/* The operator's own rules, from the folder given to --rules, as YARA source. docs/rules.md has the form. */
#pragma once

#include "lib/base/map.h"
#include "lib/skill/bundle.h"

struct local_rules {
    struct files sources; /* each .yar file, and a rule for each line of each indicator list */
    struct map hashes;    /* a SHA-256 in hex, to the name of its list */
    struct digest digest;
};

MUST_CHECK bool local_rules_read(struct arena *arena, const char *folder, struct local_rules *out, struct error *err);
