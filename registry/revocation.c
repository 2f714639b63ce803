/* Taking releases back, banning their owners, and queueing those that new rules find worse or users report. */
#include "lib/base/clock.h"
#include "lib/skill/report_json.h"
#include "registry/api/remote.h"

bool revocation_add(struct registry *registry, const char *type, const struct audit_entry *entry,
                    struct submission *submission, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct log_entry leaf = {type,
                             entry->time,
                             entry->actor,
                             name_format(arena, &submission->name),
                             submission->digest,
                             .reason = entry->reason};
    submission->waits = entry_is(&leaf, ENTRY_RECALL);
    submission->state = submission->waits ? STATE_IN_REVIEW : STATE_REVOKED;
    entry_conceal(&leaf, submission->alias);
    return store_move(registry, submission->id, submission->state, entry, err) &&
           log_append(registry, &leaf, NULL, err) && skills_refresh(registry, &submission->name, err);
}

static bool find_targets(struct registry *registry, struct arena *arena, const struct name *name,
                         struct submissions *out, struct error *err)
{
    if (!name->slug)
        return submissions_select(registry, arena, SQL_SUBMISSIONS_TO_BAN, VALUES(name->owner), out, err);
    if (!submissions_select(registry, arena, SQL_SUBMISSIONS_TO_REVOKE, VALUES(name->slug, name->owner, name->version),
                            out, err))
        return false;
    LIST_EACH (submission, out)
        if (strcmp(submission->name.owner, out->items[0].name.owner) != 0)
            return fail(err, ERROR_INPUT, "several owners have a skill '%s'; name one, as in %s/%s", name->slug,
                        submission->name.owner, name->slug);
    return out->count || fail(err, ERROR_NOT_FOUND, "%s has no release that is not revoked", name_format(arena, name));
}

static bool ban(struct registry *registry, const char *owner, const struct audit_entry *entry, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct submissions any;
    struct audit_entry note = {entry->time, entry->actor, arena_printf(arena, "ban %s", owner), entry->reason};
    return registry_owned_by(registry, arena, owner, 1, &any, err) &&
           (any.count || fail(err, ERROR_NOT_FOUND, "%s has submitted nothing here", owner)) &&
           db_run(registry->db, SQL_BAN_ADD, VALUES(owner, entry->reason), err) &&
           store_audit(registry, NULL, &note, err);
}

bool registry_revoke(struct registry *registry, struct arena *arena, const struct revoke_request *request,
                     struct submissions *out, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    struct audit_entry entry = {clock_timestamp(arena), request->actor, request->name.slug ? "revoke" : "ban",
                                request->reason};
    if (!slice_trim(slice_of(request->reason)).len)
        return fail(err, ERROR_REFUSED, "users will see why, so it needs a reason; pass --reason TEXT");
    if (!request->name.slug && !request->name.owner)
        return fail(err, ERROR_USAGE, "name a skill to revoke, or an owner to ban");
    if (registry->remote)
        return remote_call(
            registry, arena, OP_REVOKE,
            &(struct message){
                .name = request->name, .reason = request->reason, .dry_run = request->dry_run, .submissions = out},
            err);
    if (!db_begin(registry->db, &transaction, err) || !find_targets(registry, arena, &request->name, out, err) ||
        (!request->name.slug && !ban(registry, request->name.owner, &entry, err)))
        return false;
    LIST_EACH (submission, out) {
        submission->state = submission->was_released ? STATE_REVOKED : STATE_REJECTED;
        submission->waits = false;
        if (request->dry_run)
            continue;
        if (submission->was_released ? !revocation_add(registry, ENTRY_REVOKE, &entry, submission, err)
                                     : !db_run(registry->db, SQL_DECISION_ADD,
                                               VALUES(submission->id, digest_format(arena, &submission->digest),
                                                      "reject", entry.actor, entry.reason, entry.time),
                                               err) ||
                                           !store_move(registry, submission->id, STATE_REJECTED, &entry, err))
            return false;
    }
    return request->dry_run || db_commit(&transaction, err);
}

bool registry_unban(struct registry *registry, const char *owner, const char *actor, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_ROLLBACK transaction = {0};
    size_t lifted;
    if (registry->remote)
        return remote_call(registry, arena, OP_UNBAN, &(struct message){.name.owner = owner}, err);
    struct audit_entry note = {clock_timestamp(arena), actor, arena_printf(arena, "unban %s", owner), NULL};
    return db_begin(registry->db, &transaction, err) &&
           store_count(registry, SQL_BAN_REMOVE, VALUES(owner), &lifted, err) &&
           (lifted || fail(err, ERROR_NOT_FOUND, "%s is not banned", owner)) &&
           store_audit(registry, NULL, &note, err) && db_commit(&transaction, err);
}

/* The new scan, with what the import and the sandbox saw before. */
static struct report combine(struct arena *arena, const struct report *old, const struct report *scan)
{
    struct report report = *old;
    report.rules = scan->rules;
    report.findings = (struct findings){0};
    report.capabilities = (struct capabilities){0};
    LIST_EACH (finding, &old->findings)
        if (finding->stage != STAGE_SCAN)
            LIST_PUSH(arena, &report.findings, *finding);
    LIST_EACH (finding, &scan->findings)
        LIST_PUSH(arena, &report.findings, *finding);
    LIST_EACH (capability, &old->capabilities)
        capabilities_add(arena, &report.capabilities, *capability);
    LIST_EACH (capability, &scan->capabilities)
        capabilities_add(arena, &report.capabilities, *capability);
    findings_sort(&report.findings);
    return report;
}

bool registry_recheck(struct registry *registry, struct arena *arena, const char *id, const struct report *scan,
                      const char *actor, struct findings *worse, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    struct submission submission;
    struct report old;
    *worse = (struct findings){0};
    if (registry->remote) {
        struct report sent = *scan, found = {0};
        bool asked =
            remote_call(registry, arena, OP_RESCAN, &(struct message){.id = id, .report = &sent, .worse = &found}, err);
        *worse = found.findings;
        return asked;
    }
    if (!db_begin(registry->db, &transaction, err) || !registry_submission(registry, arena, id, &submission, err) ||
        !registry_report(registry, arena, &submission, &old, err))
        return false;
    if (!digest_equal(&scan->digest, &submission.digest))
        return fail(err, ERROR_REFUSED, "the scan is about other content");
    /* A rule's wording may change, and the text cannot, so a finding is known by its rule and place. */
    LIST_EACH (finding, &scan->findings) {
        bool known = finding->severity < SEVERITY_MEDIUM;
        LIST_EACH (earlier, &old.findings)
            known = known || (earlier->severity >= finding->severity && strcmp(earlier->rule, finding->rule) == 0 &&
                              strcmp(earlier->place.file, finding->place.file) == 0 &&
                              earlier->place.line == finding->place.line);
        if (!known && strcmp(submission.state, STATE_PUBLISHED) == 0)
            LIST_PUSH(arena, worse, *finding);
    }
    if (!worse->count)
        return true;
    struct report report = combine(arena, &old, scan);
    const char *json = report_format(arena, &report);
    struct digest hash = digest_of(slice_of(json));
    struct audit_entry entry = {clock_timestamp(arena), actor, "rescan",
                                arena_printf(arena, "now %s [%s]", worse->items[0].message, worse->items[0].rule)};
    return submissions_store_report(registry, &report, json, err) &&
           db_run(registry->db, SQL_RECHECK_ADD, VALUES(id, digest_format(arena, &hash)), err) &&
           queue_file(registry, &submission, &report, err) && store_audit(registry, id, &entry, err) &&
           db_commit(&transaction, err);
}

bool registry_complain(struct registry *registry, struct arena *arena, const struct name *name, const char *actor,
                       const char *reason, struct submission *out, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    struct releases releases;
    size_t earlier;
    if (!slice_trim(slice_of(reason)).len)
        return fail(err, ERROR_REFUSED, "a reviewer needs to know what is wrong; pass --reason TEXT");
    if (registry->remote)
        return remote_call(registry, arena, OP_COMPLAIN,
                           &(struct message){.name = *name, .reason = reason, .submission = out}, err);
    if (!db_begin(registry->db, &transaction, err) || !registry_releases(registry, arena, name, &releases, err))
        return false;
    const char *id = releases.items[0].submission;
    if (!store_count(registry, SQL_COMPLAINT_COUNT, VALUES(id, actor), &earlier, err))
        return false;
    if (earlier)
        return fail(err, ERROR_REFUSED, "you have reported %s already", name_format(arena, &releases.items[0].name));
    return db_run(registry->db, SQL_RECHECK_ADD, VALUES(id, NULL), err) &&
           store_audit(registry, id, &(struct audit_entry){clock_timestamp(arena), actor, "report", reason}, err) &&
           registry_submission(registry, arena, id, out, err) && db_commit(&transaction, err);
}
