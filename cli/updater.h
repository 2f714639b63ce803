/* What `list` and `update` share: it compares installed skills with what their registry has now. */
#pragma once

#include "cli/command.h"
#include "client/verify.h"

struct updater {
    struct invocation *invocation;
    struct registry *registry;
    struct verifier *verifier;
    struct verified_log verified_log; /* with no keys when there is no registry */
};

/* Where an install's releases are. */
struct install_source {
    struct registry *registry; /* NULL if there is none to ask */
    struct verified_log *verified_log;
};

MUST_CHECK bool updater_open(struct invocation *invocation, struct updater *u, struct error *err);
void updater_close(struct updater *updater);

/* The registry that signed the install. With --registry, no other than that one is asked. */
struct install_source updater_find_source(struct updater *u, const struct verification *v);
/* The release to update to, or NULL. It is never a lower version, and is a prerelease only if the installed one is. A
 * pinned install gets no newer version, and none gets one that was yanked. The same version counts if it has been
 * signed anew. */
MUST_CHECK bool updater_find_successor(struct updater *u, struct arena *arena, const struct verification *v,
                                       const struct release **out, struct error *err);
