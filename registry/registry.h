/* The registry: submissions, their review, and the signed releases that come of it, in a folder or behind a server's
 * URL; client/open.h opens either. Each change is one transaction, so a call that fails leaves the registry as it was.
 * Results live in the caller's arena. A server takes no caller's word for who they are: there, each `actor` and
 * `submitter` is the token's user. */
#pragma once

#include "lib/skill/bundle.h"
#include "lib/skill/name.h"
#include "lib/skill/report.h"
#include "lib/trust/keylist.h"
#include "lib/trust/merkle.h"
#include "lib/trust/summary.h"
#include "pipeline/policy.h"
#include "registry/state.h"

/* In place of a verdict, while a submission is being vetted. */
#define VERDICT_PENDING "pending"

struct registry;

bool registry_is_url(const char *location);
/* What the caller may see of a folder. At a URL its token decides. */
enum registry_rights { RIGHTS_STRANGER, RIGHTS_OPERATOR };
void registry_close(struct registry *registry);
DEFINE_CLEANUP(registry_cleanup, struct registry *, registry_close)
#define AUTO_REGISTRY CLEANUP(registry_cleanup) struct registry

/* Who this is, to the registry. */
MUST_CHECK bool registry_user(struct registry *registry, const char **out, struct error *err);

bool registry_is_remote(const struct registry *registry);
bool registry_exists(const struct registry *registry);
/* Makes the folder, the database and the keys, unless they are there. */
MUST_CHECK bool registry_create(struct registry *registry, struct error *err);
/* A URL, or an absolute path. Links in it are not resolved, so a pin for it also covers a link put in its place. */
const char *registry_location(const struct registry *registry);

/* From now on a folder reads as it is at this moment, whatever others write, and can no longer be changed. */
MUST_CHECK bool registry_hold_still(struct registry *registry, struct error *err);

/* The policy file of the registry at `location`, or NULL; a server applies its own. It needs no open registry,
 * so a pipeline can start first. */
MUST_CHECK bool registry_policy(struct arena *arena, const char *location, const struct policy **out,
                                struct error *err);

/* Makes the new folder `target` a registry as this one was at one moment. Others may go on using this one. */
MUST_CHECK bool registry_backup(struct registry *registry, const char *target, struct error *err);

struct registry_problem {
    const char *part; /* contents, keys or policy */
    const char *detail;
    const char *fix; /* NULL if it takes a backup */
    bool is_warning;
};
struct registry_problems LIST_OF(struct registry_problem);
/* Reads all of a folder's database, stored bundles, keys and policy, and adds what is damaged or missing. */
MUST_CHECK bool registry_check(struct registry *registry, struct arena *arena, struct registry_problems *problems,
                               struct error *err);

/* ---- Submissions ---- */

struct submission {
    const char *id, *verdict;
    enum state state;
    struct name name;
    struct digest digest, report; /* the latest report */
    const char *description, *submitter, *submitted;
    struct strings tags;
    const char *family;   /* the id of the first of its near-copies, or its own */
    const char *claimant; /* the reviewer who has it now, or NULL */
    bool waits;           /* for a reviewer: it is in review, or is published and a rescan or a user has queued it */
    bool is_unverified;   /* its owner is only what an import claims */
    bool was_released;    /* so its name and version are taken for good, whatever its state */
    const char *replaces; /* from registry_submit(): the id of one that it superseded, or NULL */
    const char *alias;    /* what the log calls it if it is private; else NULL */
    const char *keeper;   /* who may submit under its name */
    bool is_granted;      /* to them, by a transfer */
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
    /* For an import, to which content that has been decided on is simply the same. */
    bool imports;
    const char *upstream_owner; /* NULL for the submitter */
    const char *slug;           /* NULL for the skill's own name */
    const char *key;            /* to remember the report under; may be NULL */
    const char *marks;          /* words to remember the submission under; may be NULL */
    bool dry_run;               /* give the result, and change nothing; needs no bundle */
    const char *owner;          /* of a name that was transferred to the submitter; else NULL */
    bool is_private;
    bool asks_model; /* of a server */
    bool
        follows; /* an upstream, which may change a skill without raising its version; it then gets the next free one */
};

/* `*is_new` is false when the same content was there already; that submission is then the result. A server
 * vets the bundle itself, later, and takes from the report only its names and what the import left out. */
MUST_CHECK bool registry_submit(struct registry *registry, struct arena *arena, const struct submit_request *request,
                                struct submission *out, bool *is_new, struct error *err);

/* What a key or a mark was remembered as: a report's JSON, a submission's id, or NULL. */
MUST_CHECK bool registry_find_mark(struct registry *registry, struct arena *arena, const char *key, const char **out,
                                   struct error *err);

MUST_CHECK bool registry_submission(struct registry *registry, struct arena *arena, const char *id,
                                    struct submission *out, struct error *err);
MUST_CHECK bool registry_submitted_by(struct registry *registry, struct arena *arena, const char *submitter,
                                      struct submissions *out, struct error *err);
/* The newest `limit`. */
MUST_CHECK bool registry_owned_by(struct registry *registry, struct arena *arena, const char *owner, size_t limit,
                                  struct submissions *out, struct error *err);
MUST_CHECK bool registry_history(struct registry *registry, struct arena *arena, const char *id,
                                 struct audit_trail *out, struct error *err);

/* Both check what they read against the hash that names it. */
MUST_CHECK bool registry_report(struct registry *registry, struct arena *arena, const struct submission *submission,
                                struct report *out, struct error *err);
MUST_CHECK bool registry_bundle(struct registry *registry, struct arena *arena, const struct digest *digest,
                                const struct bundle **out, struct error *err);

/* ---- The queue ---- */

/* NULL takes any. */
struct queue_filter {
    enum state state; /* STATE_IN_REVIEW also takes what a rescan has queued */
    const char *verdict, *tag, *owner, *family;
    const char *rule; /* an id, or the start of one and a star */
    size_t limit;
};

/* Most pressing first: each step of risk counts as much as two days of waiting. `*total` is without the limit. */
MUST_CHECK bool registry_queue(struct registry *registry, struct arena *arena, const struct queue_filter *filter,
                               struct submissions *out, size_t *total, struct error *err);

enum { CLAIM_MINUTES = 15 };
/* Keeps other reviewers from deciding for that long. ERROR_REFUSED if one of them has it, or it no longer waits. */
MUST_CHECK bool registry_claim(struct registry *registry, const char *id, const char *reviewer, struct error *err);
MUST_CHECK bool registry_unclaim(struct registry *registry, const char *id, const char *reviewer, struct error *err);

enum baseline_kind { BASELINE_NONE, BASELINE_RELEASE, BASELINE_EARLIER, BASELINE_COPY, BASELINE_BEFORE_RESCAN };

/* What a reviewer should know that is not in the report. */
struct background {
    size_t published, rejected, blocked, revoked; /* the owner's other submissions */
    struct strings namesakes;                     /* other owners who have this slug */
    size_t copies;                                /* others of its family */
    enum baseline_kind baseline_kind;
    struct submission baseline; /* what to compare it with */
    unsigned likeness;          /* to that, in percent */
    size_t approvals_needed;
    const char *signed_as;        /* the attestation that it is published with, or NULL */
    const char *draft;            /* the attestation that they are signing, or NULL */
    struct strings approvers;     /* so far */
    struct capabilities approved; /* what it is published with, or else what they signed, or else the report's */
};

MUST_CHECK bool registry_background(struct registry *registry, struct arena *arena, const struct submission *submission,
                                    const struct report *report, struct background *out, struct error *err);

/* ---- Decisions ---- */

enum action { ACTION_APPROVE, ACTION_REJECT, ACTION_REQUEST_CHANGES, ACTION_AMEND, ACTION_APPEAL, ACTION_WITHDRAW };

struct action_request {
    enum action action;
    const char *id, *actor;
    const char *reason;                 /* may be NULL */
    struct capabilities allow, deny;    /* on approval or amendment: edits to the background's `approved` */
    const struct capabilities *exactly; /* or else the whole list to sign; may be NULL */
    bool dry_run;                       /* give the result, and change nothing */
    const struct submission *seen; /* as the reviewer saw it, or NULL; approval is of that name, content and report */
    const struct capabilities *seen_capabilities; /* the list that `allow` and `deny` edit, as they saw it; or NULL */
    const char *envelope;                         /* in a server: the attestation as the reviewer signed it */
};

/* Approval signs, and the last one that is needed publishes. For a release that waits again, approval keeps it and
 * rejection revokes it. An amendment signs a release anew. `*out` is the submission in its new state; after an
 * amendment it `waits` if that needs another reviewer. */
MUST_CHECK bool registry_act(struct registry *registry, struct arena *arena, const struct action_request *request,
                             struct submission *out, struct error *err);

struct revoke_request {
    struct name name; /* without a version, all of them; without a slug, the owner is banned too */
    const char *actor, *reason;
    bool dry_run;
};

/* A ban also rejects the owner's open submissions. `*out` is all that changed, in their new states. */
MUST_CHECK bool registry_revoke(struct registry *registry, struct arena *arena, const struct revoke_request *request,
                                struct submissions *out, struct error *err);
MUST_CHECK bool registry_unban(struct registry *registry, const char *owner, const char *actor, struct error *err);

/* Takes a new scan of a release, and queues the release if that has `*worse` findings than its latest report. */
MUST_CHECK bool registry_recheck(struct registry *registry, struct arena *arena, const char *id,
                                 const struct report *scan, const char *actor, struct findings *worse,
                                 struct error *err);

/* A user's word that a release does harm, or else that it needs the `wanted` capabilities. */
struct complaint {
    struct name name;
    const char *actor, *reason;
    struct capabilities wanted;
};
/* Queues the release for review. Each user reports a release once, and makes a few requests at most. */
MUST_CHECK bool registry_complain(struct registry *registry, struct arena *arena, const struct complaint *complaint,
                                  struct submission *out, struct error *err);

/* ---- Releases ---- */

/* The registry's word. Only the attestation and the log, once verified, are proof. */
struct release {
    struct name name;
    struct digest digest;
    const char *description, *published, *submission;
    struct slice attestation;
    uint64_t log_index;
    const char *withdrawn; /* why it cannot be installed, or NULL */
    const char *alias;     /* what the log calls it if it is private; else NULL */
    uint64_t number;       /* for paging */
    const char *yanked;    /* why its owner wants no new installs of it, or NULL */

    /* Only from a folder, and the last only from a search or the catalogue. */
    const char *withdrawn_at;
    bool is_revoked; /* for good, and not only back in review */
    const char *verdict;
};
struct releases LIST_OF(struct release);

/* To follow a release's name, with its `yanked`. */
#define RELEASE_YANKED "was yanked by its owner: %s"

/* The skill's releases that can be installed, or only the version that `name` gives; never none. The first is the one
 * to install: the highest version, with prereleases and then yanked ones last. A bare slug that several owners have is
 * an error. */
MUST_CHECK bool registry_releases(struct registry *registry, struct arena *arena, const struct name *name,
                                  struct releases *out, struct error *err);
/* All of a slug's, withdrawn ones too, in the order to install them. */
MUST_CHECK bool registry_releases_named(struct registry *registry, struct arena *arena, const struct name *name,
                                        struct releases *out, struct error *err);
/* Withdrawn ones too. With a NULL `digest`, every release. */
MUST_CHECK bool registry_releases_of(struct registry *registry, struct arena *arena, const struct digest *digest,
                                     struct releases *out, struct error *err);
enum { SEARCH_RESULTS = 200 }; /* at most */
#define SEARCH_NEWEST "*"      /* as the words, for the newest skills */
/* The first release of the skills that match `words` best, in that order, without attestations. */
MUST_CHECK bool registry_search(struct registry *registry, struct arena *arena, const char *words, size_t limit,
                                struct releases *out, struct error *err);

/* The last release of each skill that `words` names, if none of its releases can be installed. */
MUST_CHECK bool registry_search_gone(struct registry *registry, struct arena *arena, const char *words,
                                     struct releases *out, struct error *err);

struct yank_request {
    struct name name;
    const char *actor, *reason; /* the reason may be NULL */
    bool undoes;
};
/* Keeps new installs from getting a release, and leaves those that have it alone. It is for the name's keeper or an
 * admin, and is not in the log. */
MUST_CHECK bool registry_yank(struct registry *registry, struct arena *arena, const struct yank_request *request,
                              struct submission *out, struct error *err);

/* ---- Keys ---- */

/* Where secret keys are that the registry's folder does not hold, and how to ask for a passphrase. Any may be NULL. */
struct key_sources {
    const char *root_file, *reviewer_file;
    passphrase_source *ask;
};
void registry_use_keys(struct registry *registry, const struct key_sources *sources);
/* Asks now for the passphrases that this reviewer's decisions would ask for. A server's new reviewer gets a key on
 * their own machine, and the server lists it. */
MUST_CHECK bool registry_unlock(struct registry *registry, const char *reviewer, struct error *err);

/* From now on, whatever reads its keys fails if it claims another root. */
void registry_expect_root(struct registry *registry, const struct public_key *root);
/* The root key that the registry claims, and the key list that it signed. */
MUST_CHECK bool registry_trust(struct registry *registry, struct arena *arena, struct public_key *root,
                               struct slice *keylist, struct error *err);

enum key_change { KEY_ADD, KEY_ROTATE, KEY_REVOKE };

struct key_request {
    enum key_change change;
    const char *name;                /* for KEY_REVOKE also a key's id */
    const char *role;                /* for KEY_ADD */
    const struct public_key *public; /* of a key that its holder keeps; NULL to make one here */
    bool protect;                    /* put a new key under a passphrase */
    const char *actor, *reason;
};

/* `*recalled` is the releases that went back to review. */
MUST_CHECK bool registry_change_key(struct registry *registry, struct arena *arena, const struct key_request *request,
                                    struct submissions *recalled, struct error *err);
/* Sets, changes or, with an empty one, removes the passphrase of a key in the registry's folder; NULL is the root. */
MUST_CHECK bool registry_protect_key(struct registry *registry, const char *name, struct error *err);

/* ---- The log ---- */

MUST_CHECK bool registry_checkpoint(struct registry *registry, struct arena *arena, struct slice *out,
                                    struct error *err);
/* The entries from `start` up to `end`, or as many of them as it has or cares to give at once. */
MUST_CHECK bool registry_log(struct registry *registry, struct arena *arena, uint64_t start, uint64_t end,
                             struct strings *out, struct error *err);
MUST_CHECK bool registry_prove(struct registry *registry, struct arena *arena, uint64_t index, uint64_t size,
                               struct merkle_hashes *out, struct error *err);

struct log_summary {
    struct slice envelope;     /* see lib/trust/summary.h */
    struct merkle_hashes edge; /* of the tree that it is about, lowest first */
    struct log_notes notes;    /* from `start` on, as many as it cares to give at once */
};
/* ERROR_NOT_FOUND if it has none. */
MUST_CHECK bool registry_log_summary(struct registry *registry, struct arena *arena, uint64_t start,
                                     struct log_summary *out, struct error *err);
