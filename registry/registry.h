/* The registry: submissions, their review, and the signed releases that come of it. Each change is one transaction,
 * so a call that fails leaves the registry as it was. Results live in the caller's arena. */
#pragma once

#include "lib/skill/bundle.h"
#include "lib/skill/name.h"
#include "lib/skill/report.h"
#include "lib/trust/key.h"

#define STATE_FAILED "failed"
#define STATE_BLOCKED "blocked"
#define STATE_IN_REVIEW "in-review"
#define STATE_CHANGES_REQUESTED "changes-requested"
#define STATE_REJECTED "rejected"
#define STATE_WITHDRAWN "withdrawn"
#define STATE_SUPERSEDED "superseded"
#define STATE_PUBLISHED "published"
#define STATE_NAMES "vetting failed blocked in-review changes-requested rejected withdrawn superseded published revoked"

struct registry;

/* A folder that holds no registry opens as an empty one, and stays untouched until registry_create(). */
MUST_CHECK bool registry_open(const char *location, struct registry **out, struct error *err);
void registry_close(struct registry *registry);
DEFINE_CLEANUP(registry_cleanup, struct registry *, registry_close)
#define AUTO_REGISTRY CLEANUP(registry_cleanup) struct registry

bool registry_exists(const struct registry *registry);
/* Makes the folder, the database and the keys, unless they are there. */
MUST_CHECK bool registry_create(struct registry *registry, struct error *err);
/* An absolute path. Links in it are not resolved, so a pin for it also covers a link put in its place. */
const char *registry_location(const struct registry *registry);

/* ---- Submissions ---- */

struct submission {
    const char *id, *state, *verdict;
    struct name name;
    struct digest digest, report;
    const char *description, *submitter, *submitted;
    const char *replaces; /* from registry_submit(): the id of one that it superseded, or NULL */
};
struct submissions LIST_OF(struct submission);

struct audit_entry {
    const char *time, *actor, *action;
    const char *reason; /* may be NULL */
};
struct audit_trail LIST_OF(struct audit_entry);

struct submit_request {
    const struct bundle *bundle;
    const struct report *report;
    const char *submitter;
    const char *version; /* NULL for the manifest's, or else the next free one */
};

/* `*is_new` is false when the same content was there already; that submission is then the result. */
MUST_CHECK bool registry_submit(struct registry *registry, struct arena *arena, const struct submit_request *request,
                                struct submission *out, bool *is_new, struct error *err);

MUST_CHECK bool registry_submission(struct registry *registry, struct arena *arena, const char *id,
                                    struct submission *out, struct error *err);
/* Oldest first. */
MUST_CHECK bool registry_in_state(struct registry *registry, struct arena *arena, const char *state,
                                  struct submissions *out, struct error *err);
MUST_CHECK bool registry_submitted_by(struct registry *registry, struct arena *arena, const char *submitter,
                                      struct submissions *out, struct error *err);
MUST_CHECK bool registry_history(struct registry *registry, struct arena *arena, const char *id,
                                 struct audit_trail *out, struct error *err);

/* Both check what they read against the hash that names it. */
MUST_CHECK bool registry_report(struct registry *registry, struct arena *arena, const struct submission *submission,
                                struct report *out, struct error *err);
MUST_CHECK bool registry_bundle(struct registry *registry, struct arena *arena, const struct digest *digest,
                                const struct bundle **out, struct error *err);

/* ---- Review ---- */

enum action { ACTION_APPROVE, ACTION_REJECT, ACTION_REQUEST_CHANGES, ACTION_APPEAL, ACTION_WITHDRAW };

struct action_request {
    enum action action;
    const char *id, *actor;
    const char *reason;              /* may be NULL */
    struct capabilities allow, deny; /* edits to the report's list, on approval */
};

/* Approval signs and publishes. `*out` is the submission in its new state. */
MUST_CHECK bool registry_act(struct registry *registry, struct arena *arena, const struct action_request *request,
                             struct submission *out, struct error *err);

/* ---- Releases ---- */

/* The registry's word. Only the attestation, once verified, is proof. */
struct release {
    struct name name;
    struct digest digest;
    const char *description, *published, *submission;
    struct slice attestation;
};
struct releases LIST_OF(struct release);

/* The skill's releases, or only the version that `name` gives; never none. The first is the one to install: the
 * highest version, prereleases last. A bare slug that several owners have is an error. */
MUST_CHECK bool registry_releases(struct registry *registry, struct arena *arena, const struct name *name,
                                  struct releases *out, struct error *err);
/* The first release of each skill that matches all of `words`, best match first. */
MUST_CHECK bool registry_search(struct registry *registry, struct arena *arena, const struct strings *words,
                                struct releases *out, struct error *err);

/* The root key that the registry claims, and the key list that it signed. */
MUST_CHECK bool registry_trust(struct registry *registry, struct arena *arena, struct public_key *root,
                               struct slice *keylist, struct error *err);
