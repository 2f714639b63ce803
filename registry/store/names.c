/* Who may submit under a name, and who may see it. No refusal here tells whether another's private skill exists. */
#include "lib/base/clock.h"
#include "registry/store/accounts.h"
#include "registry/store/keyring.h"

static bool check_not_a_user(struct registry *registry, const char *owner, const char *submitter, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct keylist keys = {0};
    size_t local;
    if (!store_count(registry, SQL_OWNER_IS_LOCAL, VALUES(owner), &local, err) ||
        (registry->exists && !keyring_list(registry, arena, &keys, err)))
        return false;
    return !(local || keylist_latest(&keys, owner) || strcmp(owner, submitter) == 0) ||
           fail(err, ERROR_REFUSED,
                "%s is a user of this registry, and an import does not take their names; pass --owner NAME to import "
                "it under another, or your own",
                owner);
}

bool names_check_keeper(struct registry *registry, struct arena *arena, struct submission *new,
                        const struct submissions *earlier, struct error *err)
{
    const struct submission *last = earlier->count ? earlier->items : NULL;
    const char *owner = new->name.owner, *slug = new->name.slug, *user = name_handle(arena, slice_of(new->submitter));
    bool keeps = !last || strcmp(last->keeper, user) == 0;
    new->keeper = last ? last->keeper : user;
    new->is_granted = last && last->is_granted;
    if (new->is_granted && keeps)
        return true;
    if (new->is_unverified)
        return check_not_a_user(registry, owner, user, err) &&
               (keeps || !(new->is_granted || store_tenant(registry)) ||
                fail(err, ERROR_REFUSED,
                     "another user has imported %s/%s; an admin can transfer it, or pass --owner %s", owner, slug,
                     user));
    if (strcmp(owner, user) != 0)
        return fail(err, ERROR_FORBIDDEN, "%s/%s is not yours to submit to; an admin can transfer a name", owner, slug);
    if (new->is_granted)
        return fail(err, ERROR_FORBIDDEN, "%s/%s was transferred to %s", owner, slug, new->keeper);
    return !last || !last->is_unverified ||
           fail(err, ERROR_REFUSED, "%s/%s was imported, and may be another %s's; give the skill another name", owner,
                slug, owner);
}

bool names_settle_privacy(struct arena *arena, struct submission *new, bool wanted, const struct submissions *earlier,
                          struct error *err)
{
    LIST_EACH (old, earlier) {
        if (!old->was_released && !state_in(old->state, STATES(VETTING) | STATES(IN_REVIEW) | STATES(BLOCKED)))
            continue;
        if (wanted && !old->alias)
            return fail(err, ERROR_REFUSED, "%s is public, and %s; give the private skill another name",
                        name_format(arena, &old->name), state_name(old->state));
    }
    /* A client that knows of no privacy, or a forgotten flag, must not publish the next version. */
    wanted = wanted || (earlier->count && earlier->items[0].alias);
    struct digest random = digest_random();
    new->alias = wanted ? arena_printf(arena, ENTRY_PRIVATE "%.32s", random.hex) : NULL;
    return true;
}

bool store_transfer(struct registry *registry, const struct name *name, const char *user, const char *actor,
                    struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_ROLLBACK transaction = {0};
    struct account account;
    const char *token_hash;
    size_t moved;
    if (!name->owner || !name->slug || name->version)
        return fail(err, ERROR_USAGE, "a transfer is of OWNER/SLUG, with all of its versions");
    struct audit_entry note = {clock_timestamp(arena), actor,
                               arena_printf(arena, "transfer %s", name_format(arena, name)),
                               arena_printf(arena, "to %s", user)};
    return db_begin(registry->db, &transaction, err) &&
           accounts_get(registry, arena, user, &account, &token_hash, err) &&
           store_count(registry, SQL_KEEPER_PUT, VALUES(name->owner, name->slug, user), &moved, err) &&
           (moved || fail(err, ERROR_NOT_FOUND, "nothing was submitted as %s", name_format(arena, name))) &&
           skills_refresh(registry, name, err) && store_audit(registry, NULL, &note, err) &&
           db_commit(&transaction, err);
}
