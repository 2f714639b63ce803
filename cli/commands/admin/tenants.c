/* The `user` and `tier` commands. */
#include "registry/tenants.h"
#include "cli/command.h"
#include "lib/base/clock.h"
#include <time.h>

enum { LONGEST_TOKEN_DAYS = 100 * 365 };

static void print_user(const struct invocation *invocation, const struct account *user)
{
    invocation_tell(invocation,
                    json_pack("{s:i, s:o, s:s, s:o, s:s*, s:s?}", "schema", 1, "name", json_text(user->name), "role",
                              rank_name(user->rank), "tier", json_text(user->tier), "token", user->token, "expires",
                              user->expires),
                    "%-19s %-9s %s%s%s", user->name, rank_name(user->rank), user->tier, user->expires ? ", until " : "",
                    user->expires ? user->expires : "");
    if (user->token && invocation->format == FORMAT_TEXT)
        output_line(&invocation->out, "SKILLVET_TOKEN=%s", user->token);
    if (user->token)
        invocation_remark(invocation, "The token is shown only now; `skillvet user rotate %s` replaces it.",
                          user->name);
}

static bool change_user(struct invocation *invocation, enum account_change change, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct account user;
    struct account_request request = {change, .reinstates = invocation_option(invocation, OPTION_FORCE) != NULL,
                                      .role = invocation_option(invocation, OPTION_ROLE),
                                      .tier = invocation_option(invocation, OPTION_TIER)};
    uint64_t seconds = 0;
    if (!invocation_cap(invocation, OPTION_FOR, AMOUNT_SECONDS, &seconds, err) ||
        !invocation_log_in(invocation, &registry, &request.actor, err))
        return false;
    if (invocation_option(invocation, OPTION_FOR))
        request.expires = seconds > (uint64_t)LONGEST_TOKEN_DAYS * SECONDS_A_DAY
                              ? TOKEN_FOREVER
                              : clock_format(invocation->arena, time(NULL) + (int64_t)seconds);
    request.name = invocation->operands.count ? invocation->operands.items[0] : request.actor;
    bool existed = registry_exists(registry);
    if (!registry_change_account(registry, invocation->arena, &request, &user, err))
        return false;
    invocation_tell_if_new(invocation, registry, existed);
    if (change != ACCOUNT_REMOVE)
        print_user(invocation, &user);
    else
        invocation_tell(
            invocation, json_pack("{s:i, s:o, s:b}", "schema", 1, "name", json_text(user.name), "removed", true),
            "Removed %s. Their releases stay%s.", user.name,
            user.rank >= RANK_REVIEWER ? ", and so does their key unless `skillvet key revoke` ends it" : "");
    return true;
}

bool command_user_add(struct invocation *invocation, struct error *err)
{
    return change_user(invocation, ACCOUNT_ADD, err);
}

bool command_user_set(struct invocation *invocation, struct error *err)
{
    return (invocation_option(invocation, OPTION_ROLE) || invocation_option(invocation, OPTION_TIER) ||
            invocation_option(invocation, OPTION_FOR) ||
            fail(err, ERROR_USAGE, "user set needs --role, --tier or --for")) &&
           change_user(invocation, ACCOUNT_SET, err);
}

bool command_user_rotate(struct invocation *invocation, struct error *err)
{
    return change_user(invocation, ACCOUNT_ROTATE, err);
}

bool command_user_remove(struct invocation *invocation, struct error *err)
{
    return change_user(invocation, ACCOUNT_REMOVE, err);
}

bool command_user_list(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct accounts users;
    if (!invocation_open_registry(invocation, &registry, err) ||
        !registry_accounts(registry, invocation->arena, &users, err))
        return false;
    if (!users.count)
        invocation_remark(invocation, "There is no user yet; `skillvet user add NAME` makes one.");
    LIST_EACH (user, &users)
        print_user(invocation, user);
    return true;
}

bool command_user_transfer(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct name name;
    const char *actor, *to = invocation->operands.items[1];
    if (!name_parse(invocation->arena, slice_of(invocation->operands.items[0]), &name, err) ||
        !invocation_log_in(invocation, &registry, &actor, err) || !registry_transfer(registry, &name, to, actor, err))
        return false;
    invocation_tell(
        invocation,
        json_pack("{s:i, s:s, s:s, s:o}", "schema", 1, "owner", name.owner, "name", name.slug, "user", json_text(to)),
        "%s is now %s's, who submits to it with --owner %s", name_format(invocation->arena, &name), to, name.owner);
    return true;
}

static void print_tier(const struct invocation *invocation, const struct tier *tier)
{
    struct buffer words = {.arena = invocation->arena};
    json_t *json = json_pack("{s:i, s:o}", "schema", 1, "name", json_text(tier->name));
    for (enum cap cap = 0; cap < CAP_COUNT; cap++) {
        uint64_t limit = tier->caps[cap];
        json_object_set_new(json, cap_terms[cap].name,
                            limit == CAP_NONE ? json_null() : json_integer((json_int_t)limit));
        if (limit != CAP_NONE)
            buffer_printf(&words, "%s%s %s", words.len ? ", " : "",
                          amount_format(invocation->arena, limit, cap_terms[cap].unit), cap_terms[cap].words);
    }
    invocation_tell(invocation, json, "%-11s %s", tier->name, words.len ? buffer_string(&words) : "no caps");
}

bool command_tier_set(struct invocation *invocation, struct error *err)
{
    static const enum option_id options[CAP_COUNT] = {OPTION_SUBMISSIONS, OPTION_SANDBOX_SECONDS, OPTION_STORAGE,
                                                      OPTION_MODEL_TOKENS, OPTION_REQUESTS};
    AUTO_REGISTRY *registry = NULL;
    struct tier tier = {.name = invocation->operands.items[0]};
    uint64_t which = 0;
    const char *actor;
    for (enum cap cap = 0; cap < CAP_COUNT; cap++) {
        which |= (uint64_t)(invocation_option(invocation, options[cap]) != NULL) << cap;
        if (!invocation_cap(invocation, options[cap], cap_terms[cap].unit, &tier.caps[cap], err))
            return false;
    }
    if (!invocation_log_in(invocation, &registry, &actor, err))
        return false;
    bool existed = registry_exists(registry);
    if (!registry_set_tier(registry, invocation->arena, &tier, which, actor, err))
        return false;
    invocation_tell_if_new(invocation, registry, existed);
    print_tier(invocation, &tier);
    return true;
}

bool command_tier_list(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct tiers tiers;
    if (!invocation_open_registry(invocation, &registry, err) ||
        !registry_tiers(registry, invocation->arena, &tiers, err))
        return false;
    LIST_EACH (tier, &tiers)
        print_tier(invocation, tier);
    return true;
}
