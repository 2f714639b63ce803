/* What reviewers and authors do to a submission. */
#include "lib/base/clock.h"
#include "registry/store/keyring.h"

static const struct action_rules {
    const char *name;
    enum state state;
    const char *done;
    bool by_author, needs_reason;
} actions[] = {
    [ACTION_APPROVE] = {"approve", STATE_PUBLISHED, "approved", false, false},
    [ACTION_REJECT] = {"reject", STATE_REJECTED, "rejected", false, true},
    [ACTION_REQUEST_CHANGES] = {"request-changes", STATE_CHANGES_REQUESTED, "sent back for changes", false, true},
    [ACTION_AMEND] = {"amend", STATE_PUBLISHED, "amended", false, false},
    [ACTION_APPEAL] = {"appeal", STATE_IN_REVIEW, "appealed", true, true},
    [ACTION_WITHDRAW] = {"withdraw", STATE_WITHDRAWN, "withdrawn", true, false},
};

static bool check_state(struct registry *registry, enum action action, const struct submission *submission,
                        struct error *err)
{
    size_t allowed;
    if (action == ACTION_AMEND)
        return submission->state == STATE_PUBLISHED ||
               fail(err, ERROR_REFUSED, "its state is %s, so it cannot be amended", state_name(submission->state));
    if (submission->was_released && submission->waits)
        return action == ACTION_APPROVE || action == ACTION_REJECT ||
               fail(err, ERROR_REFUSED,
                    "it was released and cannot change, so it can only be approved again or rejected");
    if (!store_count(registry, SQL_TRANSITION_GET,
                     VALUES(state_name(submission->state), state_name(actions[action].state)), &allowed, err))
        return false;
    return (allowed && !submission->was_released) ||
           fail(err, ERROR_REFUSED, "its state is %s, so it cannot be %s%s", state_name(submission->state),
                actions[action].done, submission->state == STATE_BLOCKED ? " unless its author appeals" : "");
}

static bool check_allowed(struct registry *registry, enum action action, const struct audit_entry *entry,
                          const struct submission *submission, struct error *err)
{
    const struct action_rules *rules = &actions[action];
    /* An appeal is no way to skip the vetting. */
    if (action != ACTION_WITHDRAW && submission->state == STATE_VETTING)
        return fail(err, ERROR_REFUSED, "it is still being vetted, so it cannot be %s", rules->done);
    if (!check_state(registry, action, submission, err))
        return false;
    if (!rules->by_author &&
        !(bans_check(registry, entry->actor, err) && queue_check_unclaimed(submission, entry->actor, err)))
        return false;
    if (rules->by_author && strcmp(entry->actor, submission->submitter) != 0)
        return fail(err, ERROR_REFUSED, "it can be %s only by %s, who submitted it", rules->done,
                    submission->submitter);
    return !rules->needs_reason || entry->reason ||
           fail(err, ERROR_REFUSED, "it can be %s only with a reason; pass --reason TEXT", rules->done);
}

/* A release that a rescan or a user queued stays as it was signed. */
static bool keep(struct registry *registry, const struct action_request *request, const struct audit_entry *entry,
                 struct submission *submission, struct error *err)
{
    if (request->allow.count || request->deny.count)
        return fail(err, ERROR_REFUSED, "it is published, so only `skillvet review amend` changes its capabilities");
    if (!entry->reason)
        return fail(err, ERROR_REFUSED, "it was queued again, so keeping it needs a reason; pass --reason TEXT");
    submission->waits = false;
    return db_run(registry->db, SQL_RECHECK_SETTLE, VALUES(submission->id), err) &&
           store_audit(registry, submission->id, entry, err);
}

static bool apply(struct registry *registry, struct arena *arena, const struct action_request *request,
                  struct submission *submission, struct error *err)
{
    const struct action_rules *rules = &actions[request->action];
    struct audit_entry entry = {clock_timestamp(arena), request->actor, rules->name,
                                slice_trim(slice_of(request->reason)).len ? request->reason : NULL};
    const char *decision = actions[request->action == ACTION_AMEND ? ACTION_APPROVE : request->action].name;
    if (!check_allowed(registry, request->action, &entry, submission, err) ||
        (!rules->by_author && !db_run(registry->db, SQL_DECISION_ADD,
                                      VALUES(submission->id, digest_format(arena, &submission->digest), decision,
                                             entry.actor, entry.reason, entry.time),
                                      err)))
        return false;
    submission->claimant = NULL;
    if (request->action == ACTION_AMEND)
        return approval_add(registry, arena, request, &entry, submission, err);
    if (request->action == ACTION_APPROVE)
        return submission->state == STATE_PUBLISHED
                   ? approval_check_self_review(registry, arena, request->actor, submission, err) &&
                         keep(registry, request, &entry, submission, err)
                   : approval_add(registry, arena, request, &entry, submission, err);
    if (submission->was_released) {
        struct log_writer log = {.registry = registry};
        return revocation_add(&log, ENTRY_REVOKE, &entry, submission, err) && log_finish(&log, err);
    }
    submission->state = rules->state;
    submission->waits = request->action == ACTION_APPEAL;
    return store_move(registry, submission->id, rules->state, &entry, err);
}

bool store_act(struct registry *registry, struct arena *arena, const struct action_request *request,
               struct submission *out, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    /* Nobody should wait for the database while a passphrase is typed. */
    bool amends = request->action == ACTION_AMEND;
    bool signs = (amends || request->action == ACTION_APPROVE) && !request->dry_run && registry->is_operator;
    if (!registry_submission(registry, arena, request->id, out, err) ||
        (signs && (amends || out->waits) && !registry_unlock(registry, request->actor, err)) ||
        !db_begin(registry->db, &transaction, err) || !registry_submission(registry, arena, request->id, out, err))
        return false;
    if (!apply(registry, arena, request, out, err))
        return wrap(err, "submission %s", request->id);
    return request->dry_run || db_commit(&transaction, err);
}
