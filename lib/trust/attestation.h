/* What a release's signatures vouch for: an in-toto Statement (v1) about a bundle's listing, in a DSSE envelope.
 * Each reviewer signs it, and then the registry. docs/formats.md has the fields. */
#pragma once

#include "lib/skill/capability.h"
#include "lib/skill/dependency.h"
#include "lib/skill/digest.h"
#include "lib/skill/name.h"
#include "lib/trust/envelope.h"
#include "lib/trust/keylist.h"

struct attestation {
    const char *origin;
    struct name name;
    struct digest digest, report, rules;
    struct capabilities capabilities;
    struct package_lock lock;
    const char *source, *reviewer, *time; /* `reviewer` is the first to sign */
    bool self_reviewed;
    const char *loads_as;    /* the frontmatter's name */
    const char *imported_by; /* if the owner is only what an import claims; else NULL */
    size_t approvals;        /* how many reviewers must sign */
    const char *alias;       /* what the log calls a private release; else NULL */

    size_t amendment; /* 0 for the first list of capabilities, and one more for each new one */
    size_t narrowed;  /* the last amendment that took something away, or 0 */
    /* Only from reading one. */
    struct strings reviewers; /* whose signatures are good */
    struct digest statement;
};

/* With no signature yet. */
struct envelope attestation_draft(struct arena *arena, const struct attestation *attestation);

/* Asks for no signature, so it is for the registry's own drafts. `*envelope` keeps only reviewers' good ones. */
MUST_CHECK bool attestation_read(struct arena *arena, struct slice text, const struct keylist *keys,
                                 struct envelope *envelope, struct attestation *out, struct error *err);
/* For one that was read: whether the reviewer that it names has signed, and as many as it asks for. */
bool attestation_is_approved(const struct attestation *attestation);
/* Passes only with the signatures of a listed registry key, the reviewer that it names, and as many reviewers as it
 * asks for. A revoked key's counts for nothing. */
MUST_CHECK bool attestation_verify(struct arena *arena, struct slice text, const struct keylist *keys,
                                   struct attestation *out, struct error *err);
