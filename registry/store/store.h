/* A registry in a folder: what the files of registry/store/ share. Whatever writes is called inside a transaction. */
#pragma once

#include "lib/trust/attestation.h"
#include "lib/trust/entry.h"
#include "registry/backend.h"
#include "registry/db.h"
#include "registry/store/log.h"

#define STORE_DATABASE "registry.db"
/* Each backup has this file, and a server removes it as it starts. */
#define STORE_BACKUP_MARK "backup-time"

#define SETTING_SELF_REVIEW "self-review"
#define SETTING_ROOT_KEY "root-key"
#define SETTING_CHECKPOINT "checkpoint"
#define SETTING_SUMMARY "summary"

/* The folder's backend. Each function is in the file for its subject. */
#define DECLARE(name) __typeof__(*((struct registry_backend *)0)->name) store_##name;
BACKEND_MEMBERS(DECLARE)
#undef DECLARE

/* ---- store.c ---- */

/* A folder that holds no registry opens as an empty one, and stays untouched until registry_create(). */
MUST_CHECK bool store_open(const char *folder, enum registry_rights rights, struct registry **out, struct error *err);

/* The tenant who must not see others' submissions, empty for a stranger; NULL for a reviewer. A query that gives
 * releases or skills takes this as ?1. */
const char *store_tenant(const struct registry *registry);
/* Gives it just that user's rights. NULL is a stranger. */
void store_view_as(struct registry *registry, const struct account *viewer);
/* For a server: fails once a backup has been put in the folder's place, or copied over it. */
MUST_CHECK bool store_check_in_place(const struct registry *registry, struct error *err);

MUST_CHECK bool store_audit(struct registry *registry, const char *id, const struct audit_entry *entry,
                            struct error *err);
/* Moves a submission to `state`, which ends any claim, rescan or first approval, and writes the audit trail. */
MUST_CHECK bool store_move(struct registry *registry, const char *id, enum state state, const struct audit_entry *entry,
                           struct error *err);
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

/* ---- intake.c ---- */

enum state intake_first_state(enum verdict verdict);
/* Gives a submission that was queued for vetting its report, and the state that follows. */
MUST_CHECK bool intake_settle(struct registry *registry, struct submission *submission, struct report *report,
                              struct error *err);

/* ---- names.c ---- */

/* Whether the submitter may use this name; sets who keeps it. `earlier` is the name's submissions. */
MUST_CHECK bool names_check_keeper(struct registry *registry, struct arena *arena, struct submission *new,
                                   const struct submissions *earlier, struct error *err);
/* All of a name's releases are private, or none. Sets the alias. */
MUST_CHECK bool names_settle_privacy(struct arena *arena, struct submission *new, bool wanted,
                                     const struct submissions *earlier, struct error *err);

/* ---- bans.c ---- */

/* Fails if that owner or user is banned. */
MUST_CHECK bool bans_check(struct registry *registry, const char *name, struct error *err);
MUST_CHECK bool bans_add(struct registry *registry, const char *owner, const struct audit_entry *entry,
                         struct error *err);

/* ---- quotas.c ---- */

struct grant {
    uint64_t sandbox_ms, model_tokens;
};
/* Counts a submission of `bytes` against the viewer's caps, and says what its job may use. */
MUST_CHECK bool quotas_reserve(struct registry *registry, size_t bytes, bool asks_model, struct grant *out,
                               struct error *err);
/* The same, counting nothing. */
MUST_CHECK bool quotas_check(struct registry *registry, size_t bytes, bool asks_model, struct grant *out,
                             struct error *err);
MUST_CHECK bool quotas_store(struct registry *registry, size_t bytes, struct error *err);
MUST_CHECK bool quotas_check_storage(struct registry *registry, size_t bytes, struct error *err);
MUST_CHECK bool quotas_charge(struct registry *registry, const char *user, const struct grant *used, struct error *err);

/* ---- releases.c ---- */

struct release releases_from_row(const struct row *row);
/* The newest public ones. */
MUST_CHECK bool releases_withdrawn(struct registry *registry, struct arena *arena, size_t limit, struct releases *out,
                                   struct error *err);

/* ---- skills.c ---- */

/* After a change to one of the name's releases. */
MUST_CHECK bool skills_refresh(struct registry *registry, const struct name *name, struct error *err);
MUST_CHECK bool skills_refresh_all(struct registry *registry, struct error *err);
struct release skills_from_row(const struct row *row);

struct skills_range {
    const char *owner;  /* only theirs; or NULL */
    const char *prefix; /* and then only slugs that start with this */
    uint64_t before;    /* the number of the last one so far, or 0 */
    size_t limit;
};
/* Newest first. */
MUST_CHECK bool skills_page(struct registry *registry, struct arena *arena, const struct skills_range *range,
                            struct releases *out, struct error *err);

/* ---- imports.c ---- */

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

/* Fills in the background's last four members. */
MUST_CHECK bool approval_status(struct registry *registry, struct arena *arena, const struct submission *submission,
                                const struct report *report, struct background *out, struct error *err);
/* Signs. If that completes it, publishes and sets `submission->state`. */
MUST_CHECK bool approval_add(struct registry *registry, struct arena *arena, const struct action_request *request,
                             const struct audit_entry *entry, struct submission *submission, struct error *err);
/* The self-review rule also applies to keeping a release after a rescan. */
MUST_CHECK bool approval_check_self_review(struct registry *registry, struct arena *arena, const char *actor,
                                           const struct submission *submission, struct error *err);

/* ---- revocation.c ---- */

/* Takes a release back, as ENTRY_REVOKE or ENTRY_RECALL, and sets `submission->state`. */
MUST_CHECK bool revocation_add(struct log_writer *log, const char *type, const struct audit_entry *entry,
                               struct submission *submission, struct error *err);
