/* Taking releases back, and banning their owners. */
#include "lib/base/clock.h"
#include "registry/store/store.h"

bool revocation_add(struct log_writer *log, const char *type, const struct audit_entry *entry,
                    struct submission *submission, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct registry *registry = log->registry;
    struct log_entry leaf = {type,
                             entry->time,
                             entry->actor,
                             name_format(arena, &submission->name),
                             submission->digest,
                             .reason = entry->reason};
    submission->waits = entry_is(&leaf, ENTRY_RECALL);
    submission->state = submission->waits ? STATE_IN_REVIEW : STATE_REVOKED;
    entry_conceal(&leaf, submission->alias);
    return store_move(registry, submission->id, submission->state, entry, err) && log_add(log, &leaf, err) &&
           skills_refresh(registry, &submission->name, err);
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

static bool take_back(struct log_writer *log, const struct audit_entry *entry, struct submission *submission,
                      struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    if (submission->was_released)
        return revocation_add(log, ENTRY_REVOKE, entry, submission, err);
    return db_run(log->registry->db, SQL_DECISION_ADD,
                  VALUES(submission->id, digest_format(arena, &submission->digest), "reject", entry->actor,
                         entry->reason, entry->time),
                  err) &&
           store_move(log->registry, submission->id, STATE_REJECTED, entry, err);
}

bool store_revoke(struct registry *registry, struct arena *arena, const struct revoke_request *request,
                  struct submissions *out, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    struct audit_entry entry = {clock_timestamp(arena), request->actor, request->name.slug ? "revoke" : "ban",
                                request->reason};
    if (!slice_trim(slice_of(request->reason)).len)
        return fail(err, ERROR_REFUSED, "users will see why, so it needs a reason; pass --reason TEXT");
    if (!request->name.slug && !request->name.owner)
        return fail(err, ERROR_USAGE, "name a skill to revoke, or an owner to ban");
    if (!db_begin(registry->db, &transaction, err) || !bans_check(registry, request->actor, err) ||
        !find_targets(registry, arena, &request->name, out, err) ||
        (!request->name.slug && !bans_add(registry, request->name.owner, &entry, err)))
        return false;
    struct log_writer log = {.registry = registry};
    LIST_EACH (submission, out) {
        submission->state = submission->was_released ? STATE_REVOKED : STATE_REJECTED;
        submission->waits = false;
        if (!request->dry_run && !take_back(&log, &entry, submission, err))
            return false;
    }
    return request->dry_run || (log_finish(&log, err) && db_commit(&transaction, err));
}
