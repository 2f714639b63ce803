#include "registry/proposal.h"

static bool read_draft(struct arena *arena, const struct keylist *keys, const char *text, struct proposal *out)
{
    struct error spoiled;
    return text && attestation_read(arena, slice_of(text), keys, &out->envelope, &out->attestation, &spoiled) &&
           out->attestation.reviewers.count;
}

void proposal_read_draft(struct arena *arena, const struct keylist *keys, const struct report *report,
                         struct background *background)
{
    struct proposal draft;
    bool is_good = read_draft(arena, keys, background->draft, &draft);
    background->approvers = is_good ? draft.attestation.reviewers : (struct strings){0};
    background->approved = is_good ? draft.attestation.capabilities : report->capabilities;
    if (read_draft(arena, keys, background->signed_as, &draft))
        background->approved = draft.attestation.capabilities;
}

bool proposal_edit(struct arena *arena, const struct action_request *request, const struct capabilities *base,
                   struct capabilities *list, struct error *err)
{
    LIST_EACH (capability, base)
        capabilities_add(arena, list, *capability);
    LIST_EACH (capability, &request->allow)
        if (capability_is_all_loopback(capability))
            return fail(err, ERROR_REFUSED,
                        "%s would open every port of the user's machine; name one, as in network:localhost:8080",
                        capability_format(arena, capability));
    LIST_EACH (capability, &request->allow)
        if (!capabilities_add(arena, list, *capability))
            return fail(err, ERROR_LIMIT, "it has too many capabilities to allow another");
    /* A typing slip here would otherwise approve what the reviewer meant to deny. */
    LIST_EACH (capability, &request->deny)
        if (!capabilities_remove(list, capability))
            return fail(err, ERROR_REFUSED, "it has no capability %s to deny", capability_format(arena, capability));
    LIST_EACH (capability, base)
        if (capability_is_all_loopback(capability))
            capabilities_remove(list, capability);
    LIST_EACH (denied, &request->deny)
        LIST_EACH (kept, list)
            if (capability_undoes_denial(kept, denied))
                return fail(err, ERROR_REFUSED, "%s would still grant %s; deny that too",
                            capability_format(arena, kept), capability_format(arena, denied));
    return true;
}

/* A reviewer signs only what they saw, so a second one who changes anything starts a new statement. */
static bool can_join(struct arena *arena, const struct proposal *draft, struct attestation wanted)
{
    wanted.reviewer = draft->attestation.reviewer;
    wanted.time = draft->attestation.time;
    wanted.self_reviewed = draft->attestation.self_reviewed;
    return slice_equal(attestation_draft(arena, &wanted).payload, draft->envelope.payload);
}

static bool is_as_seen(struct arena *arena, const struct action_request *request, const struct proposal_basis *basis)
{
    const struct submission *seen = request->seen, *now = basis->submission;
    const struct capabilities *offered = &basis->background->approved;
    if (!seen)
        return true;
    bool is_same_skill = digest_equal(&seen->digest, &now->digest) &&
                         strcmp(name_format(arena, &seen->name), name_format(arena, &now->name)) == 0;
    bool is_same_report = !seen->report.hex[0] || digest_equal(&seen->report, &now->report);
    bool adds_capabilities =
        request->seen_capabilities && capabilities_only_in(arena, offered, request->seen_capabilities).count;
    return is_same_skill && is_same_report && !adds_capabilities;
}

/* An install with an earlier attestation must not keep what an amendment took away, so each says when that last was. */
static bool number_amendment(struct arena *arena, const struct proposal_basis *basis, struct attestation *wanted,
                             struct error *err)
{
    struct proposal signed_as;
    if (basis->submission->state != STATE_PUBLISHED)
        return true;
    const struct attestation *before = &signed_as.attestation;
    if (!read_draft(arena, basis->keys, basis->background->signed_as, &signed_as) ||
        !digest_equal(&before->digest, &wanted->digest) ||
        strcmp(name_format(arena, &before->name), name_format(arena, &wanted->name)) != 0)
        return fail(err, ERROR_UNTRUSTED, "the registry does not have the attestation that it is published with");
    wanted->lock = before->lock;
    wanted->amendment = before->amendment + 1;
    wanted->narrowed = before->narrowed;
    LIST_EACH (capability, &before->capabilities)
        if (!capabilities_grant(&wanted->capabilities, capability))
            wanted->narrowed = wanted->amendment;
    return wanted->capabilities.count != before->capabilities.count ||
           capabilities_only_in(arena, &wanted->capabilities, &before->capabilities).count ||
           fail(err, ERROR_REFUSED, "it has just those capabilities already");
}

bool proposal_make(struct arena *arena, const struct proposal_basis *basis, const struct action_request *request,
                   struct proposal *out, struct error *err)
{
    const struct submission *submission = basis->submission;
    struct attestation wanted = {
        .origin = basis->keys->origin,
        .name = submission->name,
        .digest = submission->digest,
        .report = submission->report,
        .rules = basis->report->rules,
        .lock = basis->report->lock,
        .source = basis->report->source,
        .reviewer = request->actor,
        .time = basis->time,
        .self_reviewed = strcmp(request->actor, submission->submitter) == 0,
        .loads_as = basis->report->name,
        .imported_by = submission->is_unverified ? submission->submitter : NULL,
        .approvals = basis->background->approvals_needed,
        .alias = submission->alias,
    };
    if (!is_as_seen(arena, request, basis))
        return fail(err, ERROR_REFUSED, "it is no longer what you were shown; look at it again");
    if (!proposal_edit(arena, request, request->exactly ? request->exactly : &basis->background->approved,
                       &wanted.capabilities, err) ||
        !number_amendment(arena, basis, &wanted, err))
        return false;
    if (!read_draft(arena, basis->keys, basis->background->draft, out) || !can_join(arena, out, wanted))
        *out = (struct proposal){wanted, .envelope = attestation_draft(arena, &wanted)};
    LIST_EACH (reviewer, &out->attestation.reviewers)
        if (strcmp(*reviewer, request->actor) == 0)
            return fail(err, ERROR_REFUSED, "%s has approved it already; it waits for another reviewer", *reviewer);
    out->completes = out->attestation.reviewers.count + 1 >= wanted.approvals;
    return true;
}
