/* What this user has verified of one registry's log, as it is kept from one command to the next: a small SQLite
 * database for each root key, so that a look-up takes no longer as the log grows. */
#pragma once

#include "lib/trust/entry.h"
#include "lib/trust/key.h"
#include "lib/trust/merkle.h"

struct log_head {
    struct frontier frontier;
    struct slice keylist; /* as it was signed; empty if nothing has been read */
};

/* The last entry on a release that was revoked, recalled, or amended to do less. A publication undoes a recall. */
struct withdrawal {
    struct log_entry entry;
    uint64_t position;
};
struct withdrawals LIST_OF(struct withdrawal *);

struct log_state;

/* Nothing is created until something is saved. Keep it open only briefly, and not across a fork. */
MUST_CHECK bool log_state_open(struct arena *arena, const struct public_key *root, struct log_state **out,
                               struct error *err);
void log_state_close(struct log_state *state);
DEFINE_CLEANUP(log_state_cleanup, struct log_state *, log_state_close)
#define AUTO_LOG_STATE CLEANUP(log_state_cleanup) struct log_state

/* `*unsaved` is the withdrawals from a file of format 1, which the next save moves into the database. */
MUST_CHECK bool log_state_head(struct log_state *state, struct arena *arena, struct log_head *out,
                               struct withdrawals *unsaved, struct error *err);
/* `*out` is NULL if there is none. */
MUST_CHECK bool log_state_withdrawal(struct log_state *state, struct arena *arena, const char *name,
                                     struct withdrawal **out, struct error *err);
/* Does nothing if another process has saved a later head, unless it `starts_over`. That also forgets the statements. */
MUST_CHECK bool log_state_save(struct log_state *state, const struct log_head *head, const struct withdrawals *changed,
                               bool starts_over, struct error *err);
/* Deletes all of it. */
MUST_CHECK bool log_state_discard(const struct public_key *root, struct error *err);

struct statement_state {
    bool is_found;
    uint64_t missing_at; /* the size of the log that lacked it, or 0 */
};
MUST_CHECK bool log_state_statement(struct log_state *state, const struct digest *statement,
                                    struct statement_state *out, struct error *err);
MUST_CHECK bool log_state_put_statement(struct log_state *state, const struct digest *statement,
                                        struct statement_state value, struct error *err);
