/* Whether OpenClaw may install a folder, or the dependencies of an installed skill. A refusal is an error. */
#pragma once

#include "lib/trust/attestation.h"
#include "registry/registry.h"

/* The digests that a folder could have as a release, likeliest first. */
struct gate_digests LIST_OF(struct digest);

/* It reads a hostile folder, so call it before any key is open. One that `is_installed` may have local state. */
MUST_CHECK bool gate_read_folder(struct arena *arena, const char *folder, bool is_installed, struct gate_digests *out,
                                 struct error *err);
/* Passes if one of them is published. */
MUST_CHECK bool gate_check(struct arena *arena, struct registry *registry, const struct gate_digests *digests,
                           struct attestation *out, struct error *err);
/* For a folder with our own receipt: passes if the release is not withdrawn, and none of its files was changed. */
MUST_CHECK bool gate_check_install(struct arena *arena, struct registry *registry, const char *folder,
                                   struct attestation *out, struct error *err);

/* For a folder that another client installed: `*out` is the release that it holds if that was withdrawn, or NULL. */
void gate_find_withdrawn(struct arena *arena, struct registry *registry, const char *folder,
                         const struct release **out);
