/* Files that a ClawHub client sends one by one before it names their skill. They are the viewer's own, count against
 * their storage, and expire. */
#pragma once

#include "registry/store/store.h"

MUST_CHECK bool uploads_announce(struct registry *registry, struct arena *arena, const struct digest *digest,
                                 size_t size, const char **ticket, struct error *err);
/* Only the bytes that were announced are taken. */
MUST_CHECK bool uploads_put(struct registry *registry, const char *ticket, struct slice bytes, struct error *err);
/* `*files` comes with a path for each of `tickets`.  */
MUST_CHECK bool uploads_take(struct registry *registry, struct arena *arena, const struct strings *tickets,
                             struct files *files, struct error *err);
/* Used ones count as their submission's storage, and no longer as their own. They stay a little longer, since a client
 * may ask again. */
MUST_CHECK bool uploads_mark(struct registry *registry, const struct strings *tickets, bool is_used, struct error *err);
MUST_CHECK bool uploads_expire(struct registry *registry, struct error *err);
