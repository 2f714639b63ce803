/* Taking releases back, and banning their owners. */
#include "lib/base/clock.h"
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
