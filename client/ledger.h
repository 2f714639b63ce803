/* What this user has verified of a registry's log, kept from one command to the next under its root key. A proof of
 * inclusion does not show that nothing was revoked later, so every new entry is read. */
#pragma once

#include "lib/base/map.h"
#include "lib/trust/attestation.h"
#include "lib/trust/checkpoint.h"
#include "lib/trust/entry.h"
#include "registry/registry.h"

struct ledger {
    struct arena *arena;
    struct public_key root;
    struct slice keylist; /* the newest that was seen, as it was signed; empty if none was */
    struct keylist keys;
    struct frontier frontier;
    struct map withdrawn;         /* OWNER/SLUG@VERSION to its struct log_entry */
    struct strings names;         /* all that were ever put there */
    struct checkpoint checkpoint; /* only after ledger_update() */
    struct slice note;            /* the same, as it was signed */
};

/* As it was last saved, or empty. */
MUST_CHECK bool ledger_recall(struct arena *arena, const struct public_key *root, struct ledger *out,
                              struct error *err);
/* Reads on to the registry's checkpoint, and saves that. A rollback, a fork or an edit is ERROR_UNTRUSTED. */
MUST_CHECK bool ledger_update(struct ledger *ledger, struct registry *registry, struct error *err);
/* Both, under the registry's pinned root. The first use of a registry pins it. */
MUST_CHECK bool ledger_open(struct arena *arena, struct registry *registry, struct ledger *out, struct error *err);
/* Accepts the log as it is now, after a restore. What was revoked stays revoked for this user. */
MUST_CHECK bool ledger_start_over(struct ledger *ledger, struct registry *registry, struct error *err);

/* Words to follow the name, or NULL if it stands. `alias` is NULL unless it is private. */
const char *ledger_withdrawal(const struct ledger *ledger, const struct name *name, const char *alias);

/* What the signatures say of `release`, once the log has it and all agree with the registry's row. Else
 * ERROR_UNTRUSTED. */
MUST_CHECK bool ledger_check_release(const struct ledger *ledger, struct arena *arena, struct registry *registry,
                                     const struct release *release, struct attestation *out, struct error *err);

typedef bool ledger_visitor(uint64_t index, const struct log_entry *entry, void *context, struct error *err);
/* Every entry from the first. Whether they are the ones that were signed is known only when this returns. */
MUST_CHECK bool ledger_walk(const struct ledger *ledger, struct registry *registry, ledger_visitor *visit,
                            void *context, struct error *err);
