/* Approving: what the policy asks for, the signatures, and the release. */
#include "lib/base/clock.h"
#include "registry/proposal.h"
#include "registry/store/keyring.h"

#include <time.h>

enum { CLOCK_SKEW_SECONDS = 600 };

bool approval_status(struct registry *registry, struct arena *arena, const struct submission *submission,
                     const struct report *report, struct background *out, struct error *err)
{
    const struct policy *policy;
    struct keylist keys;
    if (!registry_policy(arena, registry->folder, &policy, err) || !keyring_list(registry, arena, &keys, err) ||
        !db_select_one(registry->db, arena, SQL_DRAFT_GET, VALUES(submission->id), &out->draft, err) ||
        !db_select_one(registry->db, arena, SQL_ATTESTATION_PUBLISHED, VALUES(submission->id), &out->signed_as, err))
        return false;
    out->approvals_needed = policy_approvals(policy, report_verdict(report));
    proposal_read_draft(arena, &keys, report, out);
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
           (policy_allows_self_review(policy, registry->is_operator && slice_is(slice_of(setting), "allowed")) ||
            fail(err, ERROR_REFUSED, "this registry does not let %s approve their own submission", actor));
}

bool approval_check_self_review(struct registry *registry, struct arena *arena, const char *actor,
                                const struct submission *submission, struct error *err)
{
    const struct policy *policy;
    struct report report;
    return registry_policy(arena, registry->folder, &policy, err) &&
           registry_report(registry, arena, submission, &report, err) &&
           check_reviewer(registry, arena, policy, actor, submission, policy_approvals(policy, report_verdict(&report)),
                          err);
}

static bool check_policy(struct arena *arena, const struct policy *policy, const struct report *report,
                         const struct capabilities *approved, struct error *err)
{
    struct strings tags = report_tags(arena, report);
    if (policy_requires_model(policy) && !report_has_stage(report, STAGE_MODEL))
        return fail(
            err, ERROR_REFUSED,
            "the registry's policy requires the model stage, which it has not had; withdraw it and submit it again");
    LIST_EACH (tag, &tags)
        if (policy_denies_tag(policy, *tag))
            return fail(err, ERROR_REFUSED, "the registry's policy denies the tag %s", *tag);
    LIST_EACH (capability, approved)
        if (policy_denies(policy, capability))
            return fail(err, ERROR_REFUSED, "the registry's policy denies %s; leave it out with --deny",
                        capability_format(arena, capability));
    return true;
}

/* `text` has all of its signatures. */
static bool publish(struct registry *registry, struct arena *arena, struct slice text, const struct keylist *keys,
                    const struct audit_entry *entry, struct submission *submission, struct error *err)
{
    bool amends = submission->state == STATE_PUBLISHED;
    const struct name *name = &submission->name;
    struct attestation verified;
    uint64_t index;
    /* A release is for good, so one that no client could verify must not be made. */
    if (!attestation_verify(arena, text, keys, &verified, err))
        return false;
    struct log_entry leaf = {ENTRY_PUBLISH,
                             entry->time,
                             entry->actor,
                             name_format(arena, name),
                             submission->digest,
                             verified.statement,
                             (int64_t)verified.narrowed,
                             amends ? "its capabilities were amended" : NULL};
    entry_conceal(&leaf, submission->alias);
    submission->state = STATE_PUBLISHED;
    submission->waits = false;
    return (submission->was_released ||
            db_run(registry->db, SQL_RELEASE_ADD,
                   VALUES(name->owner, name->slug, name->version, digest_format(arena, &submission->digest),
                          submission->id, entry->time),
                   err)) &&
           log_append(registry, &leaf, &index, err) &&
           db_run(registry->db, SQL_ATTESTATION_ADD, VALUES(submission->id, text.ptr, db_number(arena, index)), err) &&
           (amends ? db_run(registry->db, SQL_AMENDMENT_SETTLE, VALUES(submission->id), err) &&
                         store_audit(registry, submission->id, entry, err)
                   : store_move(registry, submission->id, STATE_PUBLISHED, entry, err)) &&
           skills_refresh(registry, name, err);
}

/* A server has worked out the statement for itself, and takes only the signature from what the reviewer sent. */
static bool take_signature(struct arena *arena, const struct envelope *sent, const struct keylist *keys,
                           const char *actor, struct proposal *proposal, struct error *err)
{
    const struct listed_key *key = keylist_latest(keys, actor);
    const struct envelope_signature *signature =
        key && key->status == KEY_ACTIVE && sent->signatures.count ? envelope_signature_by(sent, &key->key) : NULL;
    if (!signature)
        return fail(err, ERROR_REFUSED, "the approval is not signed with the key that is listed for %s", actor);
    if (!slice_equal(sent->payload, proposal->envelope.payload))
        return fail(err, ERROR_REFUSED, "it changed while you were signing; look at it again");
    if (!proposal->envelope.signatures.count &&
        llabs(clock_parse(proposal->attestation.time) - time(NULL)) > CLOCK_SKEW_SECONDS)
        return fail(err, ERROR_REFUSED, "your clock and the server's differ by more than %d minutes",
                    CLOCK_SKEW_SECONDS / 60);
    LIST_PUSH(arena, &proposal->envelope.signatures, *signature);
    return true;
}

static bool sign_here(struct registry *registry, struct arena *arena, struct keylist *keys, const char *role,
                      const char *name, struct envelope *envelope, struct error *err)
{
    const struct secret_key *key;
    if (!keyring_signer(registry, arena, keys, role, name, &key, err))
        return false;
    envelope_sign(arena, envelope, key);
    return true;
}

static bool check_vetted(const struct report *report, const char *reason, struct error *err)
{
    enum verdict verdict = report_verdict(report);
    if (verdict == VERDICT_ERROR || !report->has_run[STAGE_SANDBOX])
        return fail(err, ERROR_REFUSED, "it was not fully vetted, so it cannot be approved");
    return verdict == VERDICT_CLEAN || reason ||
           fail(err, ERROR_REFUSED, "its verdict is %s, so approving needs a reason; pass --reason TEXT",
                verdict_name(verdict));
}

bool approval_add(struct registry *registry, struct arena *arena, const struct action_request *request,
                  const struct audit_entry *entry, struct submission *submission, struct error *err)
{
    struct report report;
    struct background status;
    struct keylist keys;
    struct proposal proposal;
    struct envelope sent = {0};
    struct attestation theirs = {.time = entry->time};
    const struct policy *policy;
    const struct bundle *intact;
    struct action_request asked = *request;
    if (!registry_report(registry, arena, submission, &report, err) || !check_vetted(&report, entry->reason, err) ||
        !registry_policy(arena, registry->folder, &policy, err) || !keyring_list(registry, arena, &keys, err) ||
        !approval_status(registry, arena, submission, &report, &status, err) ||
        !check_reviewer(registry, arena, policy, entry->actor, submission, status.approvals_needed, err) ||
        (request->envelope && !attestation_read(arena, slice_of(request->envelope), &keys, &sent, &theirs, err)))
        return false;
    if (request->envelope)
        asked = (struct action_request){.actor = request->actor, .exactly = &theirs.capabilities};
    if (!proposal_make(arena, &(struct proposal_basis){submission, &report, &status, &keys, theirs.time}, &asked,
                       &proposal, err) ||
        !check_policy(arena, policy, &report, &proposal.attestation.capabilities, err) ||
        !registry_bundle(registry, arena, &submission->digest, &intact, err))
        return false;
    if (request->dry_run) {
        submission->state = proposal.completes ? STATE_PUBLISHED : submission->state;
        submission->waits = !proposal.completes;
        return true;
    }
    if (registry->is_operator &&
        !sign_here(registry, arena, &keys, ROLE_REVIEWER, entry->actor, &proposal.envelope, err))
        return false;
    if (!registry->is_operator && !take_signature(arena, &sent, &keys, entry->actor, &proposal, err))
        return false;
    submission->waits = !proposal.completes;
    if (!proposal.completes)
        return db_run(registry->db, SQL_RECHECK_ADD, VALUES(submission->id, NULL), err) &&
               db_run(registry->db, SQL_DRAFT_PUT,
                      VALUES(submission->id, envelope_format(arena, &proposal.envelope).ptr), err) &&
               store_audit(registry, submission->id, entry, err);
    return sign_here(registry, arena, &keys, ROLE_REGISTRY, ROLE_REGISTRY, &proposal.envelope, err) &&
           publish(registry, arena, envelope_format(arena, &proposal.envelope), &keys, entry, submission, err);
}
