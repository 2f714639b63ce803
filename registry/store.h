/* A registry in a folder: what the files of registry/ share. Whatever writes is called inside a transaction. */
#pragma once

#include "lib/trust/attestation.h"
#include "lib/trust/entry.h"
#include "registry/db.h"
#include "registry/registry.h"

#define STORE_DATABASE "registry.db"
#define STORE_POLICY "policy.yaml"

#define SETTING_SELF_REVIEW "self-review"
#define SETTING_ROOT_KEY "root-key"
#define SETTING_CHECKPOINT "checkpoint"

struct open_key {
    const char *path;
    struct secret_key *key;
};

struct registry {
    struct arena *arena;
    const char *folder;
    const char *named; /* absolute, but with its links as the user gave them */
    struct db *db;
    bool exists;
    struct key_sources sources;
    struct LIST_OF(struct open_key) keys; /* so that a passphrase is asked for once */
};

/* ---- store.c ---- */

MUST_CHECK bool store_audit(struct registry *registry, const char *id, const struct audit_entry *entry,
                            struct error *err);
/* Moves a submission to `state`, which ends any claim, rescan or first approval, and writes the audit trail. */
MUST_CHECK bool store_move(struct registry *registry, const char *id, const char *state,
                           const struct audit_entry *entry, struct error *err);
/* For a query that gives one number; 0 if it gives no row. */
MUST_CHECK bool store_count(struct registry *registry, enum query query, struct values values, size_t *out,
                            struct error *err);

/* ---- submissions.c ---- */

/* For a query that gives rows of `submission_summaries`. */
MUST_CHECK bool submissions_select(struct registry *registry, struct arena *arena, enum query query,
                                   struct values values, struct submissions *out, struct error *err);
struct submission submissions_from_row(struct arena *arena, const struct row *row);
MUST_CHECK bool submissions_store_report(struct registry *registry, const struct report *report, const char *json,
                                         struct error *err);

/* ---- imports.c ---- */

/* Keeps imported and local names apart. `earlier` is the submissions of its name. */
MUST_CHECK bool imports_check_owner(struct registry *registry, const struct submission *new,
                                    const struct submissions *earlier, struct error *err);
/* Stores the request's key and marks. `id` is NULL if it was refused. */
MUST_CHECK bool imports_remember(struct registry *registry, const struct submit_request *request, const char *json,
                                 const char *id, struct error *err);

/* ---- queue.c ---- */

/* Sets its place in the queue and what it can be filtered by. */
MUST_CHECK bool queue_file(struct registry *registry, const struct submission *submission, const struct report *report,
                           struct error *err);
MUST_CHECK bool queue_check_unclaimed(const struct submission *submission, const char *reviewer, struct error *err);

/* ---- copies.c ---- */

/* Records a new submission's sketch, and sets its family. */
MUST_CHECK bool copies_file(struct registry *registry, struct arena *arena, struct submission *submission,
                            const struct bundle *bundle, struct error *err);
/* The most alike under another name, a release before any other. `*likeness` is 0 if none is a copy. */
MUST_CHECK bool copies_nearest(struct registry *registry, struct arena *arena, const struct submission *submission,
                               struct submission *out, unsigned *likeness, struct error *err);

/* ---- approval.c ---- */

/* Fills in the background's last three members. */
MUST_CHECK bool approval_status(struct registry *registry, struct arena *arena, const struct submission *submission,
                                const struct report *report, struct background *out, struct error *err);
/* Signs. If that completes it, publishes and sets `submission->state`. */
MUST_CHECK bool approval_add(struct registry *registry, struct arena *arena, const struct action_request *request,
                             const struct audit_entry *entry, struct submission *submission, struct error *err);

/* ---- revocation.c ---- */

/* Takes a release back, as ENTRY_REVOKE or ENTRY_RECALL, and sets `submission->state`. */
MUST_CHECK bool revocation_add(struct registry *registry, const char *type, const struct audit_entry *entry,
                               struct submission *submission, struct error *err);

/* ---- log.c ---- */

/* Signs a new checkpoint too. `index` may be NULL. */
MUST_CHECK bool log_append(struct registry *registry, const struct log_entry *entry, uint64_t *index,
                           struct error *err);
