/* Banned owners and users. A ban also suspends a reviewer's or an admin's role. */
#include "lib/base/clock.h"
#include "registry/store/accounts.h"
#include "registry/store/store.h"

bool bans_check(struct registry *registry, const char *name, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *reason, *tenant = store_tenant(registry);
    if (!db_select_one(registry->db, arena, SQL_BAN_GET, VALUES(name_handle(arena, slice_of(name))), &reason, err))
        return false;
    if (!reason)
        return true;
    /* The reason may name a private skill. */
    if (tenant && strcmp(tenant, name) != 0)
        return fail(err, ERROR_REFUSED, "%s is banned from this registry", name);
    return fail(err, ERROR_REFUSED, "%s is banned from this registry: %s", name, reason);
}

/* Or a reviewer could suspend every admin. */
static bool check_may_ban(struct registry *registry, struct arena *arena, const char *owner, struct error *err)
{
    struct account account;
    const char *token_hash;
    if (registry->is_operator || registry->viewer->rank == RANK_ADMIN)
        return true;
    if (!accounts_get(registry, arena, owner, &account, &token_hash, err))
        return err->kind == ERROR_NOT_FOUND;
    return account.rank != RANK_ADMIN || fail(err, ERROR_FORBIDDEN, "only an admin can ban an admin");
}

bool bans_add(struct registry *registry, const char *owner, const struct audit_entry *entry, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct submissions any;
    struct audit_entry note = {entry->time, entry->actor, arena_printf(arena, "ban %s", owner), entry->reason};
    if (!check_may_ban(registry, arena, owner, err) || !registry_owned_by(registry, arena, owner, 1, &any, err))
        return false;
    if (!any.count)
        return fail(err, ERROR_NOT_FOUND, "%s has submitted nothing here", owner);
    return db_run(registry->db, SQL_BAN_ADD, VALUES(owner, entry->reason), err) &&
           store_audit(registry, NULL, &note, err);
}

bool store_unban(struct registry *registry, const char *owner, const char *actor, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_ROLLBACK transaction = {0};
    size_t lifted;
    struct audit_entry note = {clock_timestamp(arena), actor, arena_printf(arena, "unban %s", owner), NULL};
    if (!db_begin(registry->db, &transaction, err) || !bans_check(registry, actor, err) ||
        !store_count(registry, SQL_BAN_REMOVE, VALUES(owner), &lifted, err))
        return false;
    if (!lifted)
        return fail(err, ERROR_NOT_FOUND, "%s is not banned", owner);
    return store_audit(registry, NULL, &note, err) && db_commit(&transaction, err);
}
