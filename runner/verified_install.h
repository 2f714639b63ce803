/* An install that has just been verified, with the very bytes that were checked. */
#pragma once

#include "client/install_settings.h"
#include "client/verify.h"

struct verified_install {
    const char *folder;    /* without links */
    const char *registry;  /* the location of the one that was asked */
    const char *skill;     /* OWNER/SLUG */
    const char *scope;     /* of its secrets */
    const char *old_scope; /* the same in a vault of format 1 */
    struct attestation attestation;
    struct install_settings settings;
    const struct bundle *bundle; /* with the data files that were added beside it */
    const struct file *script;   /* the one that was named in place of the skill, or NULL */
    bool log_was_read;
};

/* `name` is a NAME in the folder `parent`, or a path from / or . to an install or one of its scripts. A revoked or
 * changed one is ERROR_UNTRUSTED. */
MUST_CHECK bool verified_install_open(struct arena *arena, struct registry *registry, const char *parent,
                                      const char *name, struct verified_install *out, struct error *err);

/* Only `skill` and `scope`, of an install or else of what is published; and an install's `attestation`. */
MUST_CHECK bool verified_install_identify(struct arena *arena, struct registry *registry, const char *parent,
                                          const char *name, struct verified_install *out, struct error *err);
