/* Approving: what the policy asks for, the signatures, and the release. */
#include "registry/keyring.h"

/* The statement that the first of two reviewers signed, as long as that signature is still good. */
struct draft {
    struct envelope envelope;
    struct attestation attestation;
};

static bool read_draft(struct registry *registry, struct arena *arena, const char *id, const struct keylist *keys,
                       struct draft *out, struct error *err)
{
    const char *text;
    struct error spoiled;
    if (!db_select_one(registry->db, arena, SQL_DRAFT_GET, VALUES(id), &text, err))
        return false;
    if (!text || !attestation_read(arena, slice_of(text), keys, &out->envelope, &out->attestation, &spoiled) ||
        !out->attestation.reviewers.count)
        *out = (struct draft){0};
    return true;
}

bool approval_status(struct registry *registry, struct arena *arena, const struct submission *submission,
                     const struct report *report, struct background *out, struct error *err)
{
    const struct policy *policy;
    struct keylist keys;
    struct draft draft;
    if (!registry_policy(arena, registry->folder, &policy, err) || !keyring_list(registry, arena, &keys, err) ||
        !read_draft(registry, arena, submission->id, &keys, &draft, err))
        return false;
    out->approvals_needed = policy_approvals(policy, report_verdict(report));
    out->approvers = draft.attestation.reviewers;
    out->approved = out->approvers.count ? draft.attestation.capabilities : report->capabilities;
    return true;
}

static bool check_reviewer(struct registry *registry, struct arena *arena, const struct policy *policy,
                           const char *actor, const struct submission *submission, size_t needed, struct error *err)
{
    const char *setting;
    if (strcmp(actor, submission->submitter) != 0)
        return true;
    if (needed > 1)
        return fail(err, ERROR_REFUSED, "it needs %zu approvals, and %s's own does not count", needed, actor);
    return db_select_one(registry->db, arena, SQL_SETTING_GET, VALUES(SETTING_SELF_REVIEW), &setting, err) &&
           (policy_allows_self_review(policy, slice_is(slice_of(setting), "allowed")) ||
            fail(err, ERROR_REFUSED, "this registry does not let %s approve their own submission", actor));
}

static bool edit_capabilities(struct arena *arena, const struct action_request *request,
                              const struct capabilities *base, struct capabilities *list, struct error *err)
{
    LIST_EACH (capability, base)
        capabilities_add(arena, list, *capability);
    LIST_EACH (capability, &request->allow)
        if (!capabilities_add(arena, list, *capability))
            return fail(err, ERROR_LIMIT, "it has too many capabilities to allow another");
    /* A typing slip here would otherwise approve what the reviewer meant to deny. */
    LIST_EACH (capability, &request->deny)
        if (!capabilities_remove(list, capability))
            return fail(err, ERROR_REFUSED, "it has no capability %s to deny", capability_format(arena, capability));
    return true;
}

static bool check_policy(struct arena *arena, const struct policy *policy, const struct report *report,
                         const struct capabilities *approved, struct error *err)
{
    struct strings tags = report_tags(arena, report);
    LIST_EACH (tag, &tags)
        if (policy_denies_tag(policy, *tag))
            return fail(err, ERROR_REFUSED, "the registry's policy denies the tag %s", *tag);
    LIST_EACH (capability, approved)
        if (policy_denies(policy, capability))
            return fail(err, ERROR_REFUSED, "the registry's policy denies %s; leave it out with --deny",
                        capability_format(arena, capability));
    return true;
}

/* A reviewer signs only what they saw, so a second one who changes the list starts a new statement. */
static bool can_join(const struct draft *draft, const struct attestation *wanted)
{
    const struct attestation *first = &draft->attestation;
    bool same = first->reviewers.count && digest_equal(&first->report, &wanted->report) &&
                digest_equal(&first->digest, &wanted->digest) && first->approvals == wanted->approvals &&
                first->capabilities.count == wanted->capabilities.count;
    LIST_EACH (capability, &wanted->capabilities)
        same = same && capabilities_find(&first->capabilities, capability);
    return same;
}

/* `text` has all of its signatures. */
static bool publish(struct registry *registry, struct arena *arena, struct slice text, const struct keylist *keys,
                    const struct audit_entry *entry, struct submission *submission, struct error *err)
{
    const struct name *name = &submission->name;
    struct attestation verified;
    uint64_t index;
    /* A release is for good, so one that no client could verify must not be made. */
    if (!attestation_verify(arena, text, keys, &verified, err))
        return false;
    struct log_entry leaf = {
        ENTRY_PUBLISH,      entry->time, entry->actor, name_format(arena, name), submission->digest,
        verified.statement, 0,           NULL};
    submission->state = STATE_PUBLISHED;
    submission->waits = false;
    return (submission->was_released ||
            db_run(registry->db, SQL_RELEASE_ADD,
                   VALUES(name->owner, name->slug, name->version, digest_format(arena, &submission->digest),
                          submission->id, entry->time),
                   err)) &&
           log_append(registry, &leaf, &index, err) &&
           db_run(registry->db, SQL_ATTESTATION_ADD, VALUES(submission->id, text.ptr, db_number(arena, index)), err) &&
           store_move(registry, submission->id, STATE_PUBLISHED, entry, err);
}

static bool sign(struct registry *registry, struct arena *arena, const struct action_request *request,
                 const struct audit_entry *entry, struct attestation *wanted, struct submission *submission,
                 struct error *err)
{
    struct keylist keys;
    struct draft draft;
    const struct secret_key *key;
    if (!keyring_list(registry, arena, &keys, err) || !read_draft(registry, arena, submission->id, &keys, &draft, err))
        return false;
    wanted->origin = keys.origin;
    if (!can_join(&draft, wanted))
        draft = (struct draft){.envelope = attestation_draft(arena, wanted)};
    LIST_EACH (reviewer, &draft.attestation.reviewers)
        if (strcmp(*reviewer, entry->actor) == 0)
            return fail(err, ERROR_REFUSED, "%s has approved it already; it waits for another reviewer", entry->actor);
    bool completes = draft.attestation.reviewers.count + 1 >= wanted->approvals;
    if (request->dry_run) {
        submission->state = completes ? STATE_PUBLISHED : submission->state;
        submission->waits = !completes;
        return true;
    }
    if (!keyring_signer(registry, arena, &keys, ROLE_REVIEWER, entry->actor, &key, err))
        return false;
    envelope_sign(arena, &draft.envelope, key);
    if (!completes)
        return db_run(registry->db, SQL_DRAFT_PUT, VALUES(submission->id, envelope_format(arena, &draft.envelope).ptr),
                      err) &&
               store_audit(registry, submission->id, entry, err);
    if (!keyring_signer(registry, arena, &keys, ROLE_REGISTRY, ROLE_REGISTRY, &key, err))
        return false;
    envelope_sign(arena, &draft.envelope, key);
    return publish(registry, arena, envelope_format(arena, &draft.envelope), &keys, entry, submission, err);
}

bool approval_add(struct registry *registry, struct arena *arena, const struct action_request *request,
                  const struct audit_entry *entry, struct submission *submission, struct error *err)
{
    struct report report;
    struct background status;
    const struct policy *policy;
    const struct bundle *intact;
    if (!registry_report(registry, arena, submission, &report, err))
        return false;
    enum verdict verdict = report_verdict(&report);
    if (verdict == VERDICT_ERROR || !report.sandboxed)
        return fail(err, ERROR_REFUSED, "it was not fully vetted, so it cannot be approved");
    if (verdict != VERDICT_CLEAN && !entry->reason)
        return fail(err, ERROR_REFUSED, "its verdict is %s, so approving needs a reason; pass --reason TEXT",
                    verdict_name(verdict));
    struct attestation wanted = {
        .name = submission->name,
        .digest = submission->digest,
        .report = submission->report,
        .rules = report.rules,
        .source = report.source,
        .reviewer = entry->actor,
        .time = entry->time,
        .self_reviewed = strcmp(entry->actor, submission->submitter) == 0,
        .loads_as = report.name,
        .imported_by = submission->is_unverified ? submission->submitter : NULL,
    };
    if (!registry_policy(arena, registry->folder, &policy, err) ||
        !approval_status(registry, arena, submission, &report, &status, err))
        return false;
    wanted.approvals = status.approvals_needed;
    return check_reviewer(registry, arena, policy, entry->actor, submission, wanted.approvals, err) &&
           edit_capabilities(arena, request, request->exactly ? request->exactly : &status.approved,
                             &wanted.capabilities, err) &&
           check_policy(arena, policy, &report, &wanted.capabilities, err) &&
           registry_bundle(registry, arena, &submission->digest, &intact, err) &&
           sign(registry, arena, request, entry, &wanted, submission, err);
}
