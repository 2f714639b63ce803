/* How releases, installs and the results of verifying them are shown. A release is shown only by what was signed. */
#pragma once

#include "cli/command.h"
#include "client/install.h"

/* The fields that every object about a release has. The caller owns the result. */
json_t *release_name_to_json(struct arena *arena, const struct name *name, const struct digest *digest);
json_t *release_to_json(struct arena *arena, const struct attestation *attestation);

json_t *release_verification_to_json(struct arena *arena, const char *folder, const struct verification *verification);

/* Warns of each skill that loads under the same name, and gives them as an array. */
json_t *release_warn_of_shadows(struct invocation *invocation, const struct installed *installed);

const char *release_reviewers(struct arena *arena, const struct attestation *attestation);
/* Who approved it, and for what. */
void release_print_approval(const struct invocation *invocation, const struct attestation *attestation);

/* Turns an error that is a failed verification into a complaint and EXIT_FINDINGS. Returns whether it was one. */
bool release_take_failed_check(struct invocation *invocation, const struct error *err);
/* Builds the packages of its signed lock, and warns of what the user should know. */
void release_finish_install(struct invocation *invocation, const struct installed *installed);

/* Shows what `offered` may do that `held` may not, and gives those capabilities. */
struct strings release_show_gains(const struct invocation *invocation, struct arena *arena,
                                  const struct attestation *held, const struct attestation *offered);
