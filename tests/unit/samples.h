/* A rule's sample as a skill. */
#pragma once

#include "tests/unit/support.h"

/* The main file comes first. A sample of the form "NAME -> TARGET" adds nothing here. */
struct files sample_files(struct fixture *f, const struct rule_sample *sample);
