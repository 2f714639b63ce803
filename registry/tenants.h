/* A server's users, the caps of their tiers, and who keeps which name. */
#pragma once

#include "lib/base/amount.h"
#include "registry/registry.h"

/* Each may do all that those before it may. */
enum rank { RANK_ANYONE, RANK_AUTHOR, RANK_REVIEWER, RANK_ADMIN };
#define RANK_NAMES "anyone author reviewer admin"
const char *rank_name(enum rank rank);

#define TOKEN_FOREVER "never"
#define TIER_DEFAULT "default"
#define TIER_ANONYMOUS "anonymous" /* its cap on requests holds for each address that sends no token */

struct account {
    const char *name; /* empty for a stranger */
    enum rank rank;
    const char *tier;
    const char *token;   /* only when it has just been made; else NULL */
    const char *expires; /* when the token ends; NULL for never */
    bool is_banned;      /* only of a server's viewer, whose rank is then an author's */
};
struct accounts LIST_OF(struct account);

enum account_change { ACCOUNT_ADD, ACCOUNT_SET, ACCOUNT_ROTATE, ACCOUNT_REMOVE };

struct account_request {
    enum account_change change;
    const char *name;
    const char *role, *tier; /* NULL for the usual one, or the one that it has */
    const char *actor;
    bool reinstates;     /* adds a removed user again, with all that they had */
    const char *expires; /* a time or TOKEN_FOREVER; NULL leaves it as it is */
};

MUST_CHECK bool registry_change_account(struct registry *registry, struct arena *arena,
                                        const struct account_request *request, struct account *out, struct error *err);
MUST_CHECK bool registry_accounts(struct registry *registry, struct arena *arena, struct accounts *out,
                                  struct error *err);
/* Gives OWNER/SLUG to `user`. The name stays, since releases are signed under it. */
MUST_CHECK bool registry_transfer(struct registry *registry, const struct name *name, const char *user,
                                  const char *actor, struct error *err);

enum cap { CAP_SUBMISSIONS, CAP_SANDBOX_SECONDS, CAP_STORAGE, CAP_MODEL_TOKENS, CAP_REQUESTS, CAP_COUNT };
#define CAP_NONE UINT64_MAX

extern const struct cap_terms {
    const char *name, *words;
    enum amount_unit unit;
    unsigned period; /* seconds; 0 if it never resets */
} cap_terms[CAP_COUNT];

struct tier {
    const char *name;
    uint64_t caps[CAP_COUNT];
};
struct tiers LIST_OF(struct tier);

/* Makes the tier if need be, and changes only the caps that are in `which`, a set of 1 << cap. `*tier` becomes the
 * whole of it. */
MUST_CHECK bool registry_set_tier(struct registry *registry, struct arena *arena, struct tier *tier, uint64_t which,
                                  const char *actor, struct error *err);
MUST_CHECK bool registry_tiers(struct registry *registry, struct arena *arena, struct tiers *out, struct error *err);

struct allowance {
    enum cap cap;
    const char *tier;
    uint64_t used, held, limit; /* `held` is set aside for work that is under way */
    const char *resets;         /* NULL for never */
};
struct allowances LIST_OF(struct allowance);

/* One for each cap, in their order. Only a server counts requests. */
MUST_CHECK bool registry_usage(struct registry *registry, struct arena *arena, const char *user, struct allowances *out,
                               struct error *err);

/* ERROR_QUOTA, with what ran out and when it resets. */
MUST_CHECK bool cap_fail(enum cap cap, const char *tier, uint64_t limit, struct error *err);
