/* skillvet.lock: the releases that a folder of skills should hold, and how each is installed. */
#pragma once

#include "client/install_settings.h"
#include "client/verify.h"

#define LOCK_FILE "skillvet.lock"

struct locked_skill {
    const char *name;     /* OWNER/SLUG@VERSION */
    const char *registry; /* a URL, as a hint for people; NULL for a folder */
    struct public_key root;
    struct digest digest;
    struct capabilities capabilities, denied;
    bool is_confined, is_pinned;
    struct name parsed; /* only from reading */
};

struct lock_file {
    struct LIST_OF(struct locked_skill) skills;
    struct strings unsigned_folders; /* the user's own, which are left alone */
};

MUST_CHECK bool lock_file_parse(struct arena *arena, struct slice text, struct lock_file *out, struct error *err);
MUST_CHECK bool lock_file_read(struct arena *arena, struct lock_file *out, struct error *err);
MUST_CHECK bool lock_file_write(const struct lock_file *file, struct error *err);

/* How an install differs from what is locked, or NULL. One that is confined or narrowed further is no difference. */
const char *lock_file_compare(struct arena *arena, const struct locked_skill *locked, const struct verification *held,
                              const struct install_settings *settings);
/* One of `offered` that the lock does not grant, or NULL. */
const char *lock_file_excess(struct arena *arena, const struct locked_skill *locked,
                             const struct capabilities *offered);
