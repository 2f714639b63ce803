/* What `install` leaves in a skill's folder so that it can be verified with no registry at hand. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"
#include "lib/base/slice.h"

struct receipt {
    struct slice attestation, keylist, listing;
    bool pinned;      /* the user named this version, so `update` leaves it */
    bool is_confined; /* see shims.h; only from reading */
};

MUST_CHECK bool receipt_write(int folder, const struct receipt *receipt, struct error *err);
/* Checks nothing. */
MUST_CHECK bool receipt_read(struct arena *arena, int folder, struct receipt *out, struct error *err);
bool receipt_owns_path(const char *path);
