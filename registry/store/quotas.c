/* Tiers, and what each user has used of theirs. Days are UTC's. */
#include "lib/base/clock.h"
#include "lib/skill/limits.h"
#include "registry/store/store.h"

#include <time.h>

enum { RETRY_SECONDS = 2 };

const struct cap_terms cap_terms[CAP_COUNT] = {
    {"submissions", "submissions a day", AMOUNT_COUNT, SECONDS_A_DAY},
    {"sandbox_seconds", "sandbox seconds a day", AMOUNT_COUNT, SECONDS_A_DAY},
    {"storage", "of storage", AMOUNT_BYTES, 0},
    {"model_tokens", "model tokens a day", AMOUNT_COUNT, SECONDS_A_DAY},
    {"requests", "requests a minute", AMOUNT_COUNT, 60},
};

static int64_t next_reset(enum cap cap, int64_t now)
{
    unsigned period = cap_terms[cap].period;
    return period ? now - now % period + period : now;
}

bool cap_fail(enum cap cap, const char *tier, uint64_t limit, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    int64_t now = time(NULL), reset = next_reset(cap, now);
    error_set(err, ERROR_QUOTA, "the tier %s allows %s %s, and that has run out; %s", tier,
              amount_format(arena, limit, cap_terms[cap].unit), cap_terms[cap].words,
              reset > now ? arena_printf(arena, "it resets at %s", clock_format(arena, reset))
                          : "it does not reset, but an admin can raise it");
    err->wait_seconds = (unsigned)(reset - now);
    return false;
}

static bool select_tiers(struct registry *registry, struct arena *arena, const char *name, struct tiers *out,
                         struct error *err)
{
    struct rows rows;
    *out = (struct tiers){0};
    if (!db_select(registry->db, arena, SQL_TIERS_NAMED, VALUES(name), &rows, err))
        return false;
    LIST_EACH (row, &rows) {
        struct tier tier = {.name = row_text(row, "name")};
        for (enum cap cap = 0; cap < CAP_COUNT; cap++)
            tier.caps[cap] = row_number(row, cap_terms[cap].name, CAP_NONE);
        LIST_PUSH(arena, out, tier);
    }
    return true;
}

bool store_tiers(struct registry *registry, struct arena *arena, struct tiers *out, struct error *err)
{
    return select_tiers(registry, arena, NULL, out, err);
}

bool store_set_tier(struct registry *registry, struct arena *arena, struct tier *tier, uint64_t which,
                    const char *actor, struct error *err)
{
    AUTO_ROLLBACK transaction = {0};
    struct tiers old;
    const char *values[1 + CAP_COUNT] = {tier->name};
    if (!name_check_handle(tier->name, err))
        return false;
    if (!registry_create(registry, err) || !db_begin(registry->db, &transaction, err) ||
        !select_tiers(registry, arena, tier->name, &old, err))
        return false;
    for (enum cap cap = 0; cap < CAP_COUNT; cap++) {
        if (!(which >> cap & 1))
            tier->caps[cap] = old.count ? old.items[0].caps[cap] : CAP_NONE;
        values[1 + cap] = tier->caps[cap] == CAP_NONE ? NULL : db_number(arena, tier->caps[cap]);
    }
    struct audit_entry note = {clock_timestamp(arena), actor, arena_printf(arena, "tier set %s", tier->name), NULL};
    return db_run(registry->db, SQL_TIER_PUT, (struct values){values, COUNT_OF(values)}, err) &&
           store_audit(registry, NULL, &note, err) && db_commit(&transaction, err);
}

bool store_usage(struct registry *registry, struct arena *arena, const char *user, struct allowances *out,
                 struct error *err)
{
    struct rows rows;
    struct tiers tiers;
    *out = (struct allowances){0};
    if (!db_select(registry->db, arena, SQL_USAGE_GET, VALUES(user, clock_day(arena)), &rows, err) ||
        !(rows.count || fail(err, ERROR_NOT_FOUND, "there is no user '%s'", user)) ||
        !select_tiers(registry, arena, row_text(rows.items, "tier"), &tiers, err))
        return false;
    const struct row *row = rows.items;
    const uint64_t counts[CAP_COUNT][2] = {
        {row_number(row, "submissions", 0)},
        {(row_number(row, "sandbox_ms", 0) + 999) / 1000, row_number(row, "held_sandbox_ms", 0) / 1000},
        {row_number(row, "stored", 0), row_number(row, "held_storage", 0)},
        {row_number(row, "model_tokens", 0), row_number(row, "held_model_tokens", 0)},
    };
    for (enum cap cap = 0; cap < CAP_COUNT && tiers.count; cap++)
        LIST_PUSH(arena, out,
                  {cap, tiers.items[0].name, counts[cap][0], counts[cap][1], tiers.items[0].caps[cap],
                   cap_terms[cap].period ? clock_format(arena, next_reset(cap, time(NULL))) : NULL});
    return out->count || fail(err, ERROR_UNTRUSTED, "the tier of %s is missing", user);
}

static uint64_t room_in(const struct allowance *allowance)
{
    return allowance->limit - MIN(allowance->limit, allowance->used + allowance->held);
}

static bool check_room(const struct allowance *allowance, uint64_t wanted, struct error *err)
{
    if (wanted <= room_in(allowance))
        return true;
    if (allowance->cap == CAP_STORAGE || allowance->used + wanted > allowance->limit)
        return cap_fail(allowance->cap, allowance->tier, allowance->limit, err);
    error_set(
        err, ERROR_QUOTA,
        "what is left of your %s is set aside for submissions that are being vetted; try again when they are done",
        cap_terms[allowance->cap].words);
    err->wait_seconds = RETRY_SECONDS;
    return false;
}

bool quotas_check_storage(struct registry *registry, size_t bytes, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct allowances all;
    return registry_usage(registry, arena, registry->viewer->name, &all, err) &&
           check_room(&all.items[CAP_STORAGE], bytes, err);
}

/* A job gets all that it could need, or else all that is left. It gets no less because another job holds some, or
 * whether it passes would depend on timing. */
static bool take_share(const struct allowance *allowance, uint64_t most, uint64_t *share, struct error *err)
{
    *share = MIN(most, room_in(allowance));
    return !most ||
           check_room(allowance, MAX(1, MIN(most, allowance->limit - MIN(allowance->limit, allowance->used))), err);
}

bool quotas_check(struct registry *registry, size_t bytes, bool asks_model, struct grant *out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *user = registry->viewer->name;
    struct allowances all;
    uint64_t seconds, tokens;
    if (!registry_usage(registry, arena, user, &all, err) || !check_room(&all.items[CAP_SUBMISSIONS], 1, err) ||
        !check_room(&all.items[CAP_STORAGE], bytes, err) ||
        !take_share(&all.items[CAP_SANDBOX_SECONDS], LIMIT_SKILL_SANDBOX_SECONDS, &seconds, err) ||
        !take_share(&all.items[CAP_MODEL_TOKENS], asks_model ? LIMIT_MODEL_JOB_TOKENS : 0, &tokens, err))
        return false;
    *out = (struct grant){seconds * 1000, tokens};
    return true;
}

bool quotas_store(struct registry *registry, size_t bytes, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    return quotas_check_storage(registry, bytes, err) &&
           db_run(registry->db, SQL_USER_STORE, VALUES(registry->viewer->name, db_number(arena, bytes)), err);
}

bool quotas_reserve(struct registry *registry, size_t bytes, bool asks_model, struct grant *out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    return quotas_check(registry, bytes, asks_model, out, err) && quotas_store(registry, bytes, err) &&
           db_run(registry->db, SQL_USAGE_ADD, VALUES(registry->viewer->name, clock_day(arena), "1", "0", "0"), err);
}

bool quotas_charge(struct registry *registry, const char *user, const struct grant *used, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    return db_run(
        registry->db, SQL_USAGE_ADD,
        VALUES(user, clock_day(arena), "0", db_number(arena, used->sandbox_ms), db_number(arena, used->model_tokens)),
        err);
}
