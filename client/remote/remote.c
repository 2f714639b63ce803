#include "client/remote/remote.h"

#include "api/sent_report.h"
#include "client/logins.h"
#include "lib/base/clock.h"
#include "registry/store/store.h"

static void remote_close(struct registry *registry)
{
    api_disconnect(registry);
}

static bool remote_user(struct registry *registry, const char **out, struct error *err)
{
    struct account account = {0};
    bool answered = api_request(registry, registry->arena, OP_ME, &(struct message){.user = &account}, err);
    *out = account.name;
    return answered;
}

/* A server cannot be held still. Whoever reads it checks each answer against the log. */
static bool remote_hold_still(struct registry *registry, struct error *err)
{
    (void)registry, (void)err;
    return true;
}

static bool remote_submit(struct registry *registry, struct arena *arena, const struct submit_request *request,
                          struct submission *out, bool *is_new, struct error *err)
{
    AUTO_ARENA *scratch = arena_open();
    struct report sent = sent_report_take(scratch, request->report, request->bundle);
    struct files files = request->dry_run ? (struct files){0} : *bundle_files(request->bundle);
    if (!api_request(registry, arena, request->dry_run ? OP_PLACE : OP_SUBMIT,
                     &(struct message){
                         .submit = *request, .report = &sent, .files = &files, .submission = out, .is_new = is_new},
                     err))
        return false;
    if (request->dry_run && !out->id) {
        out->state = intake_first_state(report_verdict(request->report));
        out->verdict = verdict_name(report_verdict(request->report));
    }
    return true;
}

static bool remote_bundle(struct registry *registry, struct arena *arena, const struct digest *digest,
                          const struct bundle **out, struct error *err)
{
    struct files files;
    return api_request(registry, arena, OP_BUNDLE, &(struct message){.digest = *digest, .files = &files}, err) &&
           bundle_make(arena, &files, out, err) &&
           (digest_equal(bundle_digest(*out), digest) ||
            fail(err, ERROR_UNTRUSTED, "the server sent other content than %s", digest_format(arena, digest)));
}

static bool remote_submission(struct registry *registry, struct arena *arena, const char *id, struct submission *out,
                              struct error *err)
{
    if (!api_request(registry, arena, OP_SUBMISSION, &(struct message){.id = id, .submission = out}, err))
        return false;
    return slice_is(slice_of(out->id), id) ||
           fail(err, ERROR_UNTRUSTED, "the server answered with another submission than %s", id);
}

static bool remote_recheck(struct registry *registry, struct arena *arena, const char *id, const struct report *scan,
                           const char *actor, struct findings *worse, struct error *err)
{
    struct report sent = *scan, found = {0};
    (void)actor;
    bool asked =
        api_request(registry, arena, OP_RESCAN, &(struct message){.id = id, .report = &sent, .worse = &found}, err);
    *worse = found.findings;
    return asked;
}

static bool remote_releases_named(struct registry *registry, struct arena *arena, const struct name *name,
                                  struct releases *out, struct error *err)
{
    return api_request(registry, arena, OP_SKILL, &(struct message){.name = *name, .releases = out}, err);
}

static bool remote_releases_of(struct registry *registry, struct arena *arena, const struct digest *digest,
                               struct releases *out, struct error *err)
{
    if (!api_request(registry, arena, OP_RELEASES_OF, &(struct message){.digest = *digest, .releases = out}, err))
        return false;
    /* Otherwise a server could have the gate allow anything, by showing it some good release. */
    LIST_EACH (release, out)
        if (!digest_equal(&release->digest, digest))
            return fail(err, ERROR_UNTRUSTED, "the registry answered with a release of other content");
    return true;
}

static bool remote_tiers(struct registry *registry, struct arena *arena, struct tiers *out, struct error *err)
{
    return api_request(registry, arena, OP_TIERS, &(struct message){.tiers = out}, err);
}

static bool remote_find_mark(struct registry *registry, struct arena *arena, const char *key, const char **out,
                             struct error *err)
{
    return api_request(registry, arena, OP_MARK, &(struct message){.mark = key, .remembered = out}, err);
}

static bool remote_submitted_by(struct registry *registry, struct arena *arena, const char *submitter,
                                struct submissions *out, struct error *err)
{
    (void)submitter;
    return api_request(registry, arena, OP_MINE, &(struct message){.submissions = out}, err);
}

static bool remote_owned_by(struct registry *registry, struct arena *arena, const char *owner, size_t limit,
                            struct submissions *out, struct error *err)
{
    return api_request(registry, arena, OP_OWNED,
                       &(struct message){.name.owner = owner, .limit = limit, .submissions = out}, err);
}

static bool remote_history(struct registry *registry, struct arena *arena, const char *id, struct audit_trail *out,
                           struct error *err)
{
    return api_request(registry, arena, OP_HISTORY, &(struct message){.id = id, .history = out}, err);
}

static bool remote_report_text(struct registry *registry, struct arena *arena, const char *id,
                               const struct digest *hash, const char **out, struct error *err)
{
    return api_request(registry, arena, OP_REPORT, &(struct message){.id = id, .digest = *hash, .report_text = out},
                       err);
}

static bool remote_queue(struct registry *registry, struct arena *arena, const struct queue_filter *filter,
                         struct submissions *out, size_t *total, struct error *err)
{
    return api_request(
        registry, arena, OP_QUEUE,
        &(struct message){
            .filter = *filter, .limit = MIN(filter->limit, INT32_MAX), .submissions = out, .total = total},
        err);
}

static bool remote_claim(struct registry *registry, const char *id, const char *reviewer, bool holds, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    (void)reviewer;
    return api_request(registry, arena, OP_CLAIM, &(struct message){.id = id, .holds = holds}, err);
}

static bool remote_revoke(struct registry *registry, struct arena *arena, const struct revoke_request *request,
                          struct submissions *out, struct error *err)
{
    return api_request(
        registry, arena, OP_REVOKE,
        &(struct message){
            .name = request->name, .reason = request->reason, .dry_run = request->dry_run, .submissions = out},
        err);
}

static bool remote_unban(struct registry *registry, const char *owner, const char *actor, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    (void)actor;
    return api_request(registry, arena, OP_UNBAN, &(struct message){.name.owner = owner}, err);
}

static bool remote_complain(struct registry *registry, struct arena *arena, const struct complaint *complaint,
                            struct submission *out, struct error *err)
{
    return api_request(
        registry, arena, OP_COMPLAIN,
        &(struct message){
            .name = complaint->name, .reason = complaint->reason, .action.allow = complaint->wanted, .submission = out},
        err);
}

static bool remote_releases_page(struct registry *registry, struct arena *arena, uint64_t after, struct releases *out,
                                 struct error *err)
{
    return api_request(registry, arena, OP_RELEASES, &(struct message){.after = after, .releases = out}, err);
}

static bool remote_search(struct registry *registry, struct arena *arena, const char *words, size_t limit,
                          struct releases *out, struct error *err)
{
    return api_request(registry, arena, OP_SEARCH, &(struct message){.words = words, .limit = limit, .releases = out},
                       err);
}

static bool remote_unlock(struct registry *registry, const char *reviewer, struct error *err)
{
    const struct secret_key *key;
    return remote_signer(registry, reviewer, &key, err);
}

static bool remote_trust(struct registry *registry, struct arena *arena, struct public_key *root, struct slice *keylist,
                         struct error *err)
{
    return api_request(registry, arena, OP_TRUST, &(struct message){.root = root, .keys = keylist}, err);
}

static bool remote_checkpoint(struct registry *registry, struct arena *arena, struct slice *out, struct error *err)
{
    return api_request(registry, arena, OP_CHECKPOINT, &(struct message){.checkpoint = out}, err);
}

static bool remote_log(struct registry *registry, struct arena *arena, uint64_t start, uint64_t end,
                       struct strings *out, struct error *err)
{
    return api_request(registry, arena, OP_LOG, &(struct message){.start = start, .end = end, .entries = out}, err);
}

static bool remote_prove(struct registry *registry, struct arena *arena, uint64_t index, uint64_t size,
                         struct merkle_hashes *out, struct error *err)
{
    return api_request(registry, arena, OP_PROOF, &(struct message){.start = index, .end = size, .proof = out}, err);
}

static bool remote_accounts(struct registry *registry, struct arena *arena, struct accounts *out, struct error *err)
{
    return api_request(registry, arena, OP_USERS, &(struct message){.users = out}, err);
}

static bool remote_change_account(struct registry *registry, struct arena *arena, const struct account_request *request,
                                  struct account *out, struct error *err)
{
    return api_request(registry, arena,
                       request->change == ACCOUNT_ROTATE && strcmp(request->name, request->actor) == 0 &&
                               !request->expires
                           ? OP_OWN_TOKEN
                           : OP_CHANGE_USER,
                       &(struct message){.user_change = *request, .user = out}, err);
}

static bool remote_transfer(struct registry *registry, const struct name *name, const char *user, const char *actor,
                            struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    (void)actor;
    return api_request(registry, arena, OP_TRANSFER, &(struct message){.name = *name, .to = user}, err);
}

static bool remote_set_tier(struct registry *registry, struct arena *arena, struct tier *tier, uint64_t which,
                            const char *actor, struct error *err)
{
    (void)actor;
    return api_request(registry, arena, OP_SET_TIER, &(struct message){.tier = tier, .which = which}, err);
}

static bool remote_usage(struct registry *registry, struct arena *arena, const char *user, struct allowances *out,
                         struct error *err)
{
    return api_request(registry, arena, OP_USAGE, &(struct message){.name.owner = user, .usage = out}, err);
}

static bool remote_yank(struct registry *registry, struct arena *arena, const struct yank_request *request,
                        struct submission *out, struct error *err)
{
    return api_request(
        registry, arena, OP_YANK,
        &(struct message){
            .name = request->name, .reason = request->reason, .undoes = request->undoes, .submission = out},
        err);
}

static bool remote_log_summary(struct registry *registry, struct arena *arena, uint64_t start, struct log_summary *out,
                               struct error *err)
{
    return api_request(registry, arena, OP_LOG_SUMMARY, &(struct message){.start = start, .summary = out}, err);
}

static bool remote_audit_page(struct registry *registry, struct arena *arena, uint64_t after, struct audit_records *out,
                              struct error *err)
{
    return api_request(registry, arena, OP_AUDIT, &(struct message){.after = after, .records = out}, err);
}

static bool remote_upstreams(struct registry *registry, struct arena *arena, struct upstreams *out, struct error *err)
{
    return api_request(registry, arena, OP_UPSTREAMS, &(struct message){.upstreams = out}, err);
}

static bool remote_change_upstream(struct registry *registry, enum upstream_change change,
                                   const struct upstream *upstream, const char *actor, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    (void)actor;
    return api_request(registry, arena, OP_CHANGE_UPSTREAM,
                       &(struct message){.upstream_change = change, .upstream = *upstream}, err);
}

static bool remote_webhooks(struct registry *registry, struct arena *arena, struct webhooks *out, struct error *err)
{
    return api_request(registry, arena, OP_WEBHOOKS, &(struct message){.webhooks = out}, err);
}

static bool remote_change_webhook(struct registry *registry, struct arena *arena, struct webhook *webhook,
                                  const char *actor, struct error *err)
{
    (void)actor;
    return api_request(registry, arena, OP_CHANGE_WEBHOOK, &(struct message){.webhook = webhook}, err);
}

#define ENTRY(name) .name = remote_##name,
static const struct registry_backend backend = {BACKEND_MEMBERS(ENTRY)};

bool remote_open(const char *url, struct registry **out, struct error *err)
{
    *out = registry_new(&backend);
    (*out)->exists = true;
    struct logins logins;
    if (!api_connect(*out, url, err) || !logins_load((*out)->arena, &logins, err))
        return false;
    api_use_token(*out, logins_token(&logins, registry_location(*out)));
    return true;
}

bool remote_await(struct registry *registry, struct arena *arena, struct submission *submission, struct error *err)
{
    enum { FIRST_PAUSE_MS = 20, LONGEST_PAUSE_MS = 2000 };
    const char *id = submission->id;
    api_be_patient(registry);
    for (int64_t pause = 0; submission->state == STATE_VETTING;
         pause = MIN(pause * 3 / 2 + FIRST_PAUSE_MS, LONGEST_PAUSE_MS)) {
        clock_sleep(pause);
        if (!registry_submission(registry, arena, id, submission, err))
            return wrap(err, "it is queued as %s, but waiting for it failed", id);
    }
    return true;
}
