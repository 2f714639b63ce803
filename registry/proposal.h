/* The statement that a reviewer is about to sign. A remote reviewer and the server each work it out for themselves. */
#pragma once

#include "lib/trust/attestation.h"
#include "registry/registry.h"

/* Sets the background's `approvers` and `approved` from its `draft` and `signed_as`, as far as the signatures on those
 * are good. */
void proposal_read_draft(struct arena *arena, const struct keylist *keys, const struct report *report,
                         struct background *background);

/* `*list`, which starts empty, becomes `base` with the request's `allow` and `deny` applied. */
MUST_CHECK bool proposal_edit(struct arena *arena, const struct action_request *request,
                              const struct capabilities *base, struct capabilities *list, struct error *err);

struct proposal_basis {
    const struct submission *submission;
    const struct report *report;
    const struct background *background;
    const struct keylist *keys;
    const char *time;
};

struct proposal {
    struct attestation attestation;
    struct envelope envelope; /* with the signatures of earlier reviewers */
    bool completes;           /* one more is the last that it needs */
};

MUST_CHECK bool proposal_make(struct arena *arena, const struct proposal_basis *basis,
                              const struct action_request *request, struct proposal *out, struct error *err);
