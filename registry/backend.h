/* What stands behind registry.h. A registry is either a folder (registry/store/) or a server (client/remote/), and each
 * fills in one table of functions. client/open.c chooses between them. */
#pragma once

#include "registry/admin.h"
#include "registry/tenants.h"

/* A backend has one function for each of these, with the signature and the contract of registry_NAME(). */
/* clang-format off */
#define REGISTRY_CALLS(each) \
    each(user) each(hold_still) each(submit) each(find_mark) each(submission) each(submitted_by) \
    each(owned_by) each(history) each(bundle) each(queue) each(background) each(act) \
    each(revoke) each(unban) each(recheck) each(complain) each(releases_named) each(releases_of) \
    each(search) each(unlock) each(trust) each(change_key) each(checkpoint) each(log) \
    each(prove) each(accounts) each(change_account) each(transfer) each(tiers) each(set_tier) \
    each(usage) each(yank) each(log_summary) each(audit_page) each(upstreams) each(change_upstream) \
    each(webhooks) each(change_webhook) each(close)
/* clang-format on */

/* And these three, which registry.c builds on. */
typedef bool backend_claim(struct registry *registry, const char *id, const char *reviewer, bool holds,
                           struct error *err);
/* The stored JSON of one of a submission's reports, unchecked. */
typedef bool backend_report_text(struct registry *registry, struct arena *arena, const char *id,
                                 const struct digest *hash, const char **out, struct error *err);
/* Up to RELEASES_A_PAGE releases that come after the one with that number. */
typedef bool backend_releases_page(struct registry *registry, struct arena *arena, uint64_t after, struct releases *out,
                                   struct error *err);
enum { RELEASES_A_PAGE = 500 };

struct registry_backend {
#define MEMBER(name) __typeof__(registry_##name) *(name);
    REGISTRY_CALLS(MEMBER)
#undef MEMBER
    backend_claim *claim;
    backend_report_text *report_text;
    backend_releases_page *releases_page;
};
/* Expands to the name of every member, for a backend's initializer. */
#define BACKEND_MEMBERS(each) REGISTRY_CALLS(each) each(claim) each(report_text) each(releases_page)

struct registry {
    struct arena *arena;
    const struct registry_backend *backend;
    const char *named; /* a URL, or an absolute path with its links as the user gave them */
    bool exists;
    const struct public_key *pinned_root; /* the only root that it may claim, or NULL */
    struct key_sources sources;
    struct LIST_OF(struct secret_key *) keys; /* those that are open, so that a passphrase is asked for once */

    /* Only for a folder */
    const char *folder;
    struct db *db;
    const struct account *viewer;        /* whom a server is answering; never NULL, and at first a stranger */
    bool is_operator;                    /* whoever has the folder: no viewer's role or caps apply */
    const struct registry *key_holder;   /* whose open keys a server's thread may use, or NULL */
    bool has_news;                       /* something was done to a submission */
    void (*announce)(struct registry *); /* is then called as it closes; may be NULL */

    /* Only for a server */
    struct api_client *api;
};

#define REGISTRY_POLICY "policy.yaml"
extern const struct account registry_stranger;

/* An empty registry in an arena of its own, for a backend to fill in. */
struct registry *registry_new(const struct registry_backend *backend);
/* Fails at a server, for what would make secret keys travel. */
MUST_CHECK bool registry_check_local(const struct registry *registry, const char *what, struct error *err);
