/* What a view answers to each of the kernel's requests. */
#pragma once

#include "sandbox/view/view.h"

#define FUSE_USE_VERSION 31
#include <fuse3/fuse.h>

/* FUSE's private data. */
struct view_source {
    const struct view_plan *plan;
    int root;
};

extern const struct fuse_operations view_operations;
