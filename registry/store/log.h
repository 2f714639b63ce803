/* Writing to the registry's append-only log of publications, revocations and key lists. */
#pragma once

#include "lib/trust/entry.h"
#include "lib/trust/summary.h"
#include "registry/registry.h"

/* Adds any number of entries under one new checkpoint, inside one transaction. Start it with only its `registry`. */
struct log_writer {
    struct registry *registry;
    bool has_added;
    struct frontier frontier;
    struct summary summary;
};
MUST_CHECK bool log_add(struct log_writer *log, const struct log_entry *entry, struct error *err);
/* Signs the checkpoint, if anything was added. */
MUST_CHECK bool log_finish(struct log_writer *log, struct error *err);

/* Both, for one entry. `index` may be NULL. */
MUST_CHECK bool log_append(struct registry *registry, const struct log_entry *entry, uint64_t *index,
                           struct error *err);
/* Signs the checkpoint anew if it is older than that, or dated in the future, and makes a summary if there is none. It
 * makes its own transaction. */
MUST_CHECK bool log_freshen(struct registry *registry, int64_t seconds, struct error *err);
