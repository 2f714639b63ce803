/* What reviewers and authors do to a submission. */
#include "lib/base/clock.h"
#include "registry/keyring.h"

static const struct action_rules {
    const char *name, *state, *done;
    bool by_author, needs_reason;
} actions[] = {
    [ACTION_APPROVE] = {"approve", STATE_PUBLISHED, "approved", false, false},
    [ACTION_REJECT] = {"reject", STATE_REJECTED, "rejected", false, true},
    [ACTION_REQUEST_CHANGES] = {"request-changes", STATE_CHANGES_REQUESTED, "sent back for changes", false, true},
    [ACTION_APPEAL] = {"appeal", STATE_IN_REVIEW, "appealed", true, true},
    [ACTION_WITHDRAW] = {"withdraw", STATE_WITHDRAWN, "withdrawn", true, false},
};

static bool has_reason(const struct action_request *request)
{
    return slice_trim(slice_of(request->reason)).len > 0;
}

static bool check_allowed(struct registry *registry, struct arena *arena, const struct action_request *request,
                          const struct submission *submission, struct error *err)
{
    const struct action_rules *action = &actions[request->action];
    const char *allowed;
    if (!db_select_one(registry->db, arena, SQL_TRANSITION_GET, VALUES(submission->state, action->state), &allowed,
                       err))
        return false;
    if (!allowed)
        return fail(err, ERROR_REFUSED, "its state is %s, so it cannot be %s%s", submission->state, action->done,
                    strcmp(submission->state, STATE_BLOCKED) == 0 ? " unless its author appeals" : "");
    if (action->by_author && strcmp(request->actor, submission->submitter) != 0)
        return fail(err, ERROR_REFUSED, "it can be %s only by %s, who submitted it", action->done,
                    submission->submitter);
    return !action->needs_reason || has_reason(request) ||
           fail(err, ERROR_REFUSED, "it can be %s only with a reason; pass --reason TEXT", action->done);
}

static bool check_approvable(struct registry *registry, struct arena *arena, const struct action_request *request,
                             const struct report *report, bool own, struct error *err)
{
    enum verdict verdict = report_verdict(report);
    const char *self_review;
    if (verdict == VERDICT_ERROR || !report->sandboxed)
        return fail(err, ERROR_REFUSED, "it was not fully vetted, so it cannot be approved");
    if (verdict != VERDICT_CLEAN && !has_reason(request))
        return fail(err, ERROR_REFUSED, "its verdict is %s, so approving needs a reason; pass --reason TEXT",
                    verdict_name(verdict));
    return db_select_one(registry->db, arena, SQL_SETTING_GET, VALUES(SETTING_SELF_REVIEW), &self_review, err) &&
           (!own || slice_is(slice_of(self_review), "allowed") ||
            fail(err, ERROR_REFUSED, "this registry does not let %s approve their own submission", request->actor));
}

static bool edit_capabilities(struct arena *arena, const struct action_request *request, struct capabilities *list,
                              struct error *err)
{
    LIST_EACH (capability, &request->allow)
        if (!capabilities_add(arena, list, *capability))
            return fail(err, ERROR_LIMIT, "it has too many capabilities to allow another");
    /* A typing slip here would otherwise approve what the reviewer meant to deny. */
    LIST_EACH (capability, &request->deny)
        if (!capabilities_remove(list, capability))
            return fail(err, ERROR_REFUSED, "it has no capability %s to deny", capability_format(arena, capability));
    return true;
}

static bool publish(struct registry *registry, struct arena *arena, const struct action_request *request,
                    const struct submission *submission, const char *time, struct error *err)
{
    struct report report;
    const struct bundle *intact;
    struct slice envelope;
    bool own = strcmp(request->actor, submission->submitter) == 0;
    if (!registry_report(registry, arena, submission, &report, err) ||
        !check_approvable(registry, arena, request, &report, own, err) ||
        !edit_capabilities(arena, request, &report.capabilities, err) ||
        !registry_bundle(registry, arena, &submission->digest, &intact, err))
        return false;
    const struct name *name = &submission->name;
    struct attestation attestation = {
        .name = *name,
        .digest = submission->digest,
        .report = submission->report,
        .rules = report.rules,
        .capabilities = report.capabilities,
        .source = report.source,
        .reviewer = request->actor,
        .time = time,
        .self_reviewed = own,
    };
    return keyring_sign(registry, arena, &attestation, &envelope, err) &&
           db_run(registry->db, SQL_RELEASE_ADD,
                  VALUES(name->owner, name->slug, name->version, digest_format(arena, &submission->digest),
                         submission->id, envelope.ptr, time),
                  err);
}

static bool apply(struct registry *registry, struct arena *arena, const struct action_request *request,
                  const struct submission *submission, struct error *err)
{
    const struct action_rules *action = &actions[request->action];
    struct audit_entry entry = {clock_timestamp(arena), request->actor, action->name,
                                has_reason(request) ? request->reason : NULL};
    bool approves = request->action == ACTION_APPROVE;
    return check_allowed(registry, arena, request, submission, err) &&
           (action->by_author || db_run(registry->db, SQL_DECISION_ADD,
                                        VALUES(submission->id, digest_format(arena, &submission->digest), action->name,
                                               entry.actor, entry.reason, entry.time),
                                        err)) &&
           (!approves || publish(registry, arena, request, submission, entry.time, err)) &&
           store_move(registry, submission->id, action->state, &entry, err) &&
           (!approves || db_run(registry->db, SQL_RELEASE_INDEX, VALUES(submission->id), err));
}

bool registry_act(struct registry *registry, struct arena *arena, const struct action_request *request,
                  struct submission *out, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    if (!db_begin(registry->db, &transaction, err) || !registry_submission(registry, arena, request->id, out, err))
        return false;
    if (!apply(registry, arena, request, out, err))
        return wrap(err, "submission %s", request->id);
    out->state = actions[request->action].state;
    return db_commit(&transaction, err);
}
