#include "server/native.h"

#include "api/sent_report.h"
#include "importer/import.h"
#include "lib/skill/version.h"
#include "registry/store/keyring.h"
#include "server/limiter.h"
#include "server/routes.h"

static bool bundle(struct exchange *x, struct message *m, struct error *err)
{
    const struct bundle *found;
    struct releases seen;
    /* Only what they may see is weighed, or a 429 would tell of the rest. */
    if (!registry_releases_of(x->registry, x->arena, &m->digest, &seen, err) ||
        (seen.count && !exchange_make_room(x, &m->digest, err)))
        return false;
    if (!registry_bundle(x->registry, x->arena, &m->digest, &found, err))
        return err->kind == ERROR_NOT_FOUND && fail(err, ERROR_NOT_FOUND, "no published release has that content");
    *m->files = *bundle_files(found);
    return true;
}

/* What it supersedes is known only once it has been vetted. */
static bool submission(struct exchange *x, struct message *m, struct error *err)
{
    return registry_submission(x->registry, x->arena, m->id, m->submission, err) &&
           (strcmp(m->submission->submitter, x->user.name) != 0 ||
            db_select_one(x->registry->db, x->arena, SQL_SUBMISSION_REPLACES, VALUES(m->id), &m->submission->replaces,
                          err));
}

static bool usage(struct exchange *x, struct message *m, struct error *err)
{
    if (strcmp(m->name.owner, x->user.name) != 0 && x->user.rank < RANK_ADMIN)
        return fail(err, ERROR_FORBIDDEN, "only an admin sees another's usage");
    if (!registry_usage(x->registry, x->arena, m->name.owner, m->usage, err))
        return false;
    m->usage->items[CAP_REQUESTS].used = limiter_used(x->server->limiter, m->name.owner);
    return true;
}

static bool send_in(struct exchange *x, struct submit_request *request, struct submission *out, bool *is_new,
                    struct error *err)
{
    const struct policy *policy;
    if (!registry_policy(x->arena, x->registry->folder, &policy, err))
        return false;
    request->submitter = x->user.name;
    request->asks_model = request->asks_model || x->server->asks_model || policy_requires_model(policy);
    return (!request->version || version_parse(x->arena, slice_of(request->version), &request->version, err)) &&
           registry_submit(x->registry, x->arena, request, out, is_new, err);
}

bool native_submit(struct exchange *x, const struct files *files, const struct report *claims,
                   struct submit_request request, struct submission *out, bool *is_new, struct error *err)
{
    struct report own;
    if (!import_files(x->arena, files, &request.bundle, &own, err))
        return false;
    struct report report = sent_report_take(x->arena, claims, request.bundle);
    report.digest = *bundle_digest(request.bundle);
    LIST_EACH (gap, &own.left_out)
        LIST_PUSH(x->arena, &report.left_out, *gap);
    request.report = &report;
    return send_in(x, &request, out, is_new, err);
}

static bool submit(struct exchange *x, struct message *m, struct error *err)
{
    return native_submit(x, m->files, m->report, m->submit, m->submission, m->is_new, err);
}

static bool place(struct exchange *x, struct message *m, struct error *err)
{
    struct report report = sent_report_take(x->arena, m->report, NULL);
    struct submit_request request = m->submit;
    request.report = &report;
    request.dry_run = true;
    return send_in(x, &request, m->submission, m->is_new, err);
}

static bool act(struct exchange *x, struct message *m, struct error *err)
{
    m->action.id = m->id;
    m->action.actor = x->user.name;
    if ((m->action.action >= ACTION_APPEAL) != (routes_index(x->route) == OP_PLEAD))
        return fail(err, ERROR_FORBIDDEN, "a plea is to appeal or withdraw, and a decision is any of the rest");
    return registry_act(x->registry, x->arena, &m->action, m->submission, err);
}

static bool queue(struct exchange *x, struct message *m, struct error *err)
{
    m->filter.limit = m->limit;
    return registry_queue(x->registry, x->arena, &m->filter, m->submissions, m->total, err);
}

static bool background(struct exchange *x, struct message *m, struct error *err)
{
    struct submission submission;
    struct report report;
    return registry_submission(x->registry, x->arena, m->id, &submission, err) &&
           registry_report(x->registry, x->arena, &submission, &report, err) &&
           registry_background(x->registry, x->arena, &submission, &report, m->background, err);
}

static bool rescan(struct exchange *x, struct message *m, struct error *err)
{
    const struct policy *policy;
    if (!registry_policy(x->arena, x->registry->folder, &policy, err))
        return false;
    if (policy)
        policy_apply(policy, x->arena, m->report);
    *m->worse = (struct report){.source = m->report->source, .name = m->report->name, .digest = m->report->digest};
    return registry_recheck(x->registry, x->arena, m->id, m->report, x->user.name, &m->worse->findings, err);
}

static bool change_key(struct exchange *x, struct message *m, struct error *err)
{
    const struct secret_key *root;
    m->key_change.actor = x->user.name;
    if (!m->key_change.public && m->key_change.change != KEY_REVOKE && strcmp(m->key_change.name, ROLE_REGISTRY) != 0)
        return fail(err, ERROR_INPUT, "a server makes no key but its own; send the public half of one");
    if (!keyring_open_root(x->registry, &root, err))
        return fail(err, ERROR_REFUSED,
                    "this server does not hold the root key; its operator changes keys on its folder, with `skillvet "
                    "key` and --root-key");
    return registry_change_key(x->registry, x->arena, &m->key_change, m->submissions, err);
}

/* Only the first, or a stolen token could undo a revocation. */
static bool own_key(struct exchange *x, struct message *m, struct error *err)
{
    struct keylist keys;
    m->key_change = (struct key_request){KEY_ADD, x->user.name, ROLE_REVIEWER, .public = m->key_change.public};
    m->submissions = ARENA_NEW(x->arena, struct submissions);
    return keyring_list(x->registry, x->arena, &keys, err) &&
           (!keylist_latest(&keys, x->user.name) ||
            fail(err, ERROR_REFUSED, "%s has had a key, so only an admin lists another", x->user.name)) &&
           change_key(x, m, err);
}

static bool change_user(struct exchange *x, struct message *m, struct error *err)
{
    m->user_change.actor = x->user.name;
    return registry_change_account(x->registry, x->arena, &m->user_change, m->user, err);
}

/* NOLINTNEXTLINE(readability-function-size): one case for each operation */
static bool perform(enum operation_id id, struct exchange *x, struct message *m, struct error *err)
{
    struct registry *registry = x->registry;
    struct arena *arena = x->arena;
    const char *user = x->user.name;
    switch (id) {
    case OP_TRUST:
        return registry_trust(registry, arena, m->root, m->keys, err);
    case OP_CHECKPOINT:
        return registry_checkpoint(registry, arena, m->checkpoint, err);
    case OP_LOG:
        return registry_log(registry, arena, m->start, m->end, m->entries, err);
    case OP_PROOF:
        return registry_prove(registry, arena, m->start, m->end, m->proof, err);
    case OP_LOG_SUMMARY:
        return registry_log_summary(registry, arena, m->start, m->summary, err);
    case OP_SEARCH:
        return registry_search(registry, arena, m->words, m->limit, m->releases, err);
    case OP_SKILL:
        return registry_releases_named(registry, arena, &m->name, m->releases, err);
    case OP_RELEASES:
        return store_releases_page(registry, arena, m->after, m->releases, err);
    case OP_RELEASES_OF:
        return registry_releases_of(registry, arena, &m->digest, m->releases, err);
    case OP_BUNDLE:
        return bundle(x, m, err);
    case OP_SUBMISSION:
        return submission(x, m, err);
    case OP_HISTORY:
        return registry_history(registry, arena, m->id, m->history, err);
    case OP_REPORT:
        return store_report_text(registry, arena, m->id, &m->digest, m->report_text, err);
    case OP_ME:
        *m->user = x->user;
        return true;
    case OP_OWN_TOKEN:
        return registry_change_account(registry, arena, &(struct account_request){ACCOUNT_ROTATE, user, .actor = user},
                                       m->user, err);
    case OP_USAGE:
        return usage(x, m, err);
    case OP_SUBMIT:
        return submit(x, m, err);
    case OP_PLACE:
        return place(x, m, err);
    case OP_MINE:
        return registry_submitted_by(registry, arena, user, m->submissions, err);
    case OP_MARK:
        return registry_find_mark(registry, arena, m->mark, m->remembered, err);
    case OP_PLEAD:
        return act(x, m, err);
    case OP_COMPLAIN:
        return registry_complain(registry, arena, &(struct complaint){m->name, user, m->reason, m->action.allow},
                                 m->submission, err);
    case OP_YANK:
        return registry_yank(registry, arena, &(struct yank_request){m->name, user, m->reason, m->undoes},
                             m->submission, err);
    case OP_QUEUE:
        return queue(x, m, err);
    case OP_OWNED:
        return registry_owned_by(registry, arena, m->name.owner, m->limit, m->submissions, err);
    case OP_BACKGROUND:
        return background(x, m, err);
    case OP_CLAIM:
        return (m->holds ? registry_claim : registry_unclaim)(registry, m->id, user, err);
    case OP_DECIDE:
        return act(x, m, err);
    case OP_RESCAN:
        return rescan(x, m, err);
    case OP_REVOKE:
        return registry_revoke(registry, arena, &(struct revoke_request){m->name, user, m->reason, m->dry_run},
                               m->submissions, err);
    case OP_UNBAN:
        return registry_unban(registry, m->name.owner, user, err);
    case OP_OWN_KEY:
        return own_key(x, m, err);
    case OP_CHANGE_KEY:
        return change_key(x, m, err);
    case OP_USERS:
        return registry_accounts(registry, arena, m->users, err);
    case OP_CHANGE_USER:
        return change_user(x, m, err);
    case OP_TIERS:
        return registry_tiers(registry, arena, m->tiers, err);
    case OP_SET_TIER:
        return registry_set_tier(registry, arena, m->tier, m->which, user, err);
    case OP_TRANSFER:
        return registry_transfer(registry, &m->name, m->to, user, err);
    case OP_AUDIT:
        return registry_audit_page(registry, arena, m->after, m->records, err);
    case OP_UPSTREAMS:
        return registry_upstreams(registry, arena, m->upstreams, err);
    case OP_CHANGE_UPSTREAM:
        return registry_change_upstream(registry, m->upstream_change, &m->upstream, user, err);
    case OP_WEBHOOKS:
        return registry_webhooks(registry, arena, m->webhooks, err);
    case OP_CHANGE_WEBHOOK:
        return registry_change_webhook(registry, arena, m->webhook, user, err);
    case OP_JOB_CLAIM:
        return native_claim_job(x, m, err);
    case OP_JOB_RENEW:
        return jobs_renew(registry, m->id, x->token, x->server->lease_seconds, err);
    case OP_JOB_RETURN:
        return jobs_renew(registry, m->id, x->token, 0, err);
    case OP_JOB_RESULT:
        return native_finish_job(x, m, err);
    case OP_COUNT:
        break;
    }
    abort();
}

bool native_handle(struct exchange *x, struct error *err)
{
    enum operation_id id = (enum operation_id)routes_index(x->route);
    struct shape takes = operation_shape(x->arena, operations[id].takes),
                 gives = operation_shape(x->arena, operations[id].gives);
    struct message message = {0};
    struct slice json = shape_has_files(&takes) ? slice_range(x->body, 0, slice_find_byte(x->body, '\n')) : x->body;
    if ((!x->route->endpoint.needs_ticket && !exchange_check_json(json, err)) ||
        !shape_read(x->arena, &takes, x->body, x->given, &message, err))
        return false;
    shape_prepare(x->arena, &gives, &message);
    if (!perform(id, x, &message, err))
        return false;
    if (id == OP_SUBMIT || id >= OP_JOB_CLAIM)
        exchange_wake_jobs(x);
    return exchange_reply(x, 200, shape_has_files(&gives) ? API_FILES_TYPE : TYPE_JSON,
                          shape_write(x->arena, &gives, &message));
}
