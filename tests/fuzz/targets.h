/* One entry point for each parser of outside bytes. A target returns for any input; the sanitizers are the judge. */
#pragma once

#include "lib/base/arena.h"

struct fuzz_target {
    const char *name;
    bool (*run)(struct arena *arena, struct slice input); /* whether the input was accepted */
    struct slice seed;                                    /* one that is */
};

extern const struct fuzz_target fuzz_targets[];
extern const size_t fuzz_target_count;
