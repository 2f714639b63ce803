/* Installs a release: nothing is written until the signatures, name, version and digest have all passed. */
#pragma once

#include "lib/trust/attestation.h"
#include "registry/registry.h"

/* What the signatures say of `release`, once they agree with what the registry says. Else ERROR_UNTRUSTED. */
MUST_CHECK bool install_check_release(struct arena *arena, struct registry *registry, const struct release *release,
                                      struct attestation *out, struct slice *keylist, struct error *err);

struct install_request {
    struct name name;
    const char *parent; /* the skill goes to PARENT/SLUG */
    bool force;         /* replace a folder that is not an untouched install of the same skill */
};

struct installed {
    struct attestation attestation;
    const char *folder;
};

/* The folder appears, or is replaced, in one step. */
MUST_CHECK bool install_release(struct arena *arena, struct registry *registry, const struct install_request *request,
                                struct installed *out, struct error *err);
