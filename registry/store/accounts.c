/* Users and their tokens. A token is 256 random bits, so a plain hash of it is safe to store. */
#include "registry/store/accounts.h"
#include <time.h>

#include "lib/base/clock.h"
#include "registry/store/keyring.h"

#define TOKEN_PREFIX "svt_" /* lets secret scanners know one */

const char *rank_name(enum rank rank)
{
    static const char *const names[] = {"anyone", "author", "reviewer", "admin"};
    return names[rank];
}

/* RANK_ANYONE for what is no role. */
static enum rank rank_of(const char *role)
{
    enum rank rank = RANK_ADMIN;
    while (rank > RANK_ANYONE && strcmp(role, rank_name(rank)) != 0)
        rank--;
    return rank;
}

static struct account from_row(const struct row *row)
{
    return (struct account){row_text(row, "name"), rank_of(row_text(row, "role")), .tier = row_text(row, "tier"),
                            .expires = row_text(row, "expires")};
}

static bool has_passed(const char *expires)
{
    return expires && clock_parse(expires) <= time(NULL);
}

bool accounts_identify(struct registry *registry, struct arena *arena, const struct credentials *credentials,
                       struct account *out, uint64_t *requests, struct error *err)
{
    struct rows rows;
    struct digest hash = digest_of(slice_of(credentials->token ? credentials->token : credentials->session));
    const char *token = credentials->token ? hash.hex : NULL;
    if ((!token && credentials->session &&
         !db_select_one(registry->db, arena, SQL_SESSION_GET, VALUES(hash.hex), &token, err)) ||
        !db_select(registry->db, arena, SQL_USER_OF_TOKEN, VALUES(token, credentials->name), &rows, err))
        return false;
    if (!rows.count)
        return fail(err, ERROR_UNKNOWN, "this registry does not know that token; its admin can give you a new one");
    if (token && has_passed(row_text(rows.items, "expires")))
        return fail(err, ERROR_UNKNOWN, "that token expired at %s; the registry's admin can give you a new one",
                    row_text(rows.items, "expires"));
    *out = from_row(rows.items);
    out->is_banned = row_number(rows.items, "banned", 0);
    out->rank = out->is_banned ? RANK_AUTHOR : out->rank;
    *requests = row_number(rows.items, "requests", CAP_NONE);
    return true;
}

bool accounts_sign_in(struct registry *registry, struct arena *arena, const char *token, const char **session,
                      struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    struct account user;
    uint64_t requests;
    struct digest cookie = digest_random(), hash = digest_of(slice_of(cookie.hex)),
                  token_hash = digest_of(slice_of(token));
    *session = arena_text(arena, cookie.hex);
    return accounts_identify(registry, arena, &(struct credentials){.token = token}, &user, &requests, err) &&
           db_begin(registry->db, &transaction, err) &&
           db_run(registry->db, SQL_SESSIONS_REMOVE, VALUES(NULL, token_hash.hex), err) &&
           db_run(registry->db, SQL_SESSION_ADD, VALUES(hash.hex, token_hash.hex, db_number(arena, SESSION_SECONDS)),
                  err) &&
           db_commit(&transaction, err);
}

bool accounts_sign_out(struct registry *registry, const char *session, struct error *err)
{
    struct digest hash = digest_of(slice_of(session));
    return db_run(registry->db, SQL_SESSIONS_REMOVE, VALUES(hash.hex, NULL), err);
}

bool accounts_get(struct registry *registry, struct arena *arena, const char *name, struct account *out,
                  const char **token_hash, struct error *err)
{
    struct rows rows;
    if (!db_select(registry->db, arena, SQL_USER_GET, VALUES(name), &rows, err))
        return false;
    if (!rows.count)
        return fail(err, ERROR_NOT_FOUND, "there is no user '%s'; `skillvet user list` shows them", name);
    *out = from_row(rows.items);
    *token_hash = row_text(rows.items, "token");
    return true;
}

bool store_accounts(struct registry *registry, struct arena *arena, struct accounts *out, struct error *err)
{
    struct rows rows;
    *out = (struct accounts){0};
    if (!db_select(registry->db, arena, SQL_USERS_ALL, NO_VALUES, &rows, err))
        return false;
    LIST_EACH (row, &rows)
        LIST_PUSH(arena, out, from_row(row));
    return true;
}

/* Skills, private ones too, and keys belong to a name, so whoever gets a removed user's name gets all of those. */
static bool check_name_is_free(struct registry *registry, struct arena *arena, const char *name, struct error *err)
{
    struct keylist keys;
    const char *keeps_skills;
    if (!db_select_one(registry->db, arena, SQL_USER_KEEPS_SKILLS, VALUES(name), &keeps_skills, err) ||
        !keyring_list(registry, arena, &keys, err))
        return false;
    bool was_a_user = keeps_skills != NULL;
    if (!was_a_user || (strcmp(keeps_skills, "0") == 0 && !keylist_latest(&keys, name)))
        return true;
    return fail(err, ERROR_REFUSED,
                "%s was a user, and still has skills or a key here; choose another name, or pass --force if it is the "
                "same person",
                name);
}

static bool start_from(struct registry *registry, struct arena *arena, const struct account_request *request,
                       struct account *out, const char **token_hash, struct error *err)
{
    const char *name = request->name;
    bool found = accounts_get(registry, arena, name, out, token_hash, err);
    if (request->change != ACCOUNT_ADD || (!found && err->kind != ERROR_NOT_FOUND))
        return found;
    if (found)
        return fail(err, ERROR_REFUSED, "%s is a user already; `skillvet user set` changes their role or tier", name);
    if (!name_check_handle(name, err))
        return false;
    if (!request->reinstates && !check_name_is_free(registry, arena, name, err))
        return false;
    *out = (struct account){name, RANK_AUTHOR, .tier = TIER_DEFAULT};
    return !slice_among(slice_of(name), "root " ROLE_REGISTRY) ||
           fail(err, ERROR_REFUSED, "the name %s is kept for the registry's own key; choose another", name);
}

static bool apply(struct registry *registry, struct arena *arena, const struct account_request *request,
                  struct account *account, struct error *err)
{
    struct rows tiers;
    account->rank = request->role ? rank_of(request->role) : account->rank;
    account->tier = request->tier ? request->tier : account->tier;
    if (account->rank == RANK_ANYONE)
        return fail(err, ERROR_USAGE, "a role is author, reviewer or admin, not '%s'", request->role);
    if (request->expires)
        account->expires = strcmp(request->expires, TOKEN_FOREVER) == 0 ? NULL : request->expires;
    if (request->change == ACCOUNT_ROTATE && has_passed(account->expires))
        return fail(err, ERROR_USAGE, "the token of %s has expired; --for says how long the new one lasts",
                    account->name);
    if (request->expires && account->expires && !clock_parse(account->expires))
        return fail(err, ERROR_INPUT, "'%s' is not a time", account->expires);
    if (request->change == ACCOUNT_ADD || request->change == ACCOUNT_ROTATE) {
        struct digest random = digest_random();
        account->token = arena_printf(arena, TOKEN_PREFIX "%s", random.hex);
    }
    return db_select(registry->db, arena, SQL_TIERS_NAMED, VALUES(account->tier), &tiers, err) &&
           (tiers.count || fail(err, ERROR_NOT_FOUND, "there is no tier '%s'; `skillvet tier set %s` makes it",
                                account->tier, account->tier));
}

bool store_change_account(struct registry *registry, struct arena *arena, const struct account_request *request,
                          struct account *out, struct error *err)
{
    static const char *const verbs[] = {"add", "set", "rotate", "remove"};
    AUTO_ROLLBACK transaction = {0};
    const char *stored = NULL;
    if ((request->change == ACCOUNT_ADD && !registry_create(registry, err)) ||
        !db_begin(registry->db, &transaction, err) || !start_from(registry, arena, request, out, &stored, err) ||
        !apply(registry, arena, request, out, err))
        return false;
    struct digest hash = digest_of(slice_of(out->token));
    struct audit_entry note = {clock_timestamp(arena), request->actor,
                               arena_printf(arena, "user %s %s", verbs[request->change], out->name),
                               arena_printf(arena, "%s, tier %s", rank_name(out->rank), out->tier)};
    stored = request->change == ACCOUNT_REMOVE ? NULL : out->token ? hash.hex : stored;
    return db_run(registry->db, SQL_USER_PUT, VALUES(out->name, rank_name(out->rank), out->tier, stored, out->expires),
                  err) &&
           store_audit(registry, NULL, &note, err) && db_commit(&transaction, err);
}
