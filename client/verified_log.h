/* What this user has verified of a registry's log, kept from one command to the next under its root key. A proof of
 * inclusion does not show that nothing was revoked later, so every new entry is read. Only the first reading of a long
 * log starts from its summary. */
#pragma once

#include "client/log_state.h"
#include "lib/base/map.h"
#include "lib/trust/attestation.h"
#include "lib/trust/checkpoint.h"
#include "lib/trust/entry.h"
#include "registry/registry.h"

struct verified_log {
    struct arena *arena;
    struct public_key root;
    struct log_head head;
    struct keylist keys;
    struct withdrawals unsaved; /* read by this process, whether or not they could be saved */
    struct map unsaved_by_name;
    struct checkpoint checkpoint; /* only after verified_log_update() */
    struct slice note;            /* the same, as it was signed */
};

/* As it was last saved, or empty. */
MUST_CHECK bool verified_log_load(struct arena *arena, const struct public_key *root, struct verified_log *out,
                                  struct error *err);
/* Reads on to the registry's checkpoint, and saves that if the disk allows. A rollback, a fork or an edit is
 * ERROR_UNTRUSTED. */
MUST_CHECK bool verified_log_update(struct verified_log *verified_log, struct registry *registry, struct error *err);
/* Both, under the registry's pinned root. The first use of a registry pins it. */
MUST_CHECK bool verified_log_open(struct arena *arena, struct registry *registry, struct verified_log *out,
                                  struct error *err);
/* Accepts the log as it is now, after a restore. What was revoked stays revoked for this user. */
MUST_CHECK bool verified_log_start_over(struct verified_log *verified_log, struct registry *registry,
                                        struct error *err);

/* `*out` is NULL if the release stands. `alias` is NULL unless it is private. */
MUST_CHECK bool verified_log_withdrawal(const struct verified_log *verified_log, const struct name *name,
                                        const char *alias, const struct withdrawal **out, struct error *err);

/* Fails with ERROR_UNTRUSTED if a later amendment took something away. */
MUST_CHECK bool verified_log_check_amendments(const struct verified_log *verified_log,
                                              const struct attestation *attestation, struct error *err);
/* What the signatures say of `release`, once the log has it and all agree with the registry's row. Else
 * ERROR_UNTRUSTED. */
MUST_CHECK bool verified_log_check_release(const struct verified_log *verified_log, struct arena *arena,
                                           struct registry *registry, const struct release *release,
                                           struct attestation *out, struct error *err);

/* The same for a release that may have been published since the verified log was updated. It remembers that the log has
 * it.
 */
MUST_CHECK bool verified_log_accept_release(struct verified_log *verified_log, struct arena *arena,
                                            struct registry *registry, const struct release *release,
                                            struct attestation *out, struct error *err);
/* Fails with ERROR_UNTRUSTED if the log lacks an install's publication. With a NULL `registry` it goes by what was
 * found before. */
MUST_CHECK bool verified_log_check_installed(struct verified_log *verified_log, struct registry *registry,
                                             const struct attestation *attestation, struct error *err);

typedef bool verified_log_visitor(uint64_t index, const struct log_entry *entry, void *context, struct error *err);
/* Every entry from the first. Whether they are the ones that were signed is known only when this returns. */
MUST_CHECK bool verified_log_walk(const struct verified_log *verified_log, struct registry *registry,
                                  verified_log_visitor *visit, void *context, struct error *err);
