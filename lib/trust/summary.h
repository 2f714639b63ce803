/* What a new client needs of a log, so that it need not read all of it. A summary is signed by the registry's key. It
 * names a tree, and commits to that tree's notes: the entries that take something back or change the keys, and the
 * later ones about the same releases. Whoever reads the whole log can check it. */
#pragma once

#include "lib/skill/digest.h"
#include "lib/trust/keylist.h"
#include "lib/trust/merkle.h"

struct log_note {
    uint64_t position;
    const char *entry;
};
struct log_notes LIST_OF(struct log_note);

struct summary {
    uint64_t size;
    struct merkle_hash root;
    struct digest notes; /* a chain of hashes over them; zeroed before the first */
};

void summary_add_note(struct summary *summary, const struct log_note *note);
struct slice summary_sign(struct arena *arena, const char *origin, const struct summary *summary,
                          const struct secret_key *key);
/* Passes only if a listed registry key that is not revoked signed it. */
MUST_CHECK bool summary_verify(struct slice text, const struct keylist *keys, struct summary *out, struct error *err);
