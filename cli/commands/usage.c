/* `usage`: what skills have used on this machine, and what a user has used of a server. */
#include "cli/commands/run/metered.h"
#include "lib/base/build.h"
#include "model/records.h"
#include "registry/tenants.h"

static void print_allowance(const struct invocation *invocation, const char *user, const struct allowance *a)
{
    struct arena *arena = invocation->arena;
    const struct cap_terms *terms = &cap_terms[a->cap];
    invocation_tell(
        invocation,
        json_pack("{s:i, s:o, s:o, s:s, s:I, s:I, s:o, s:o}", "schema", 1, "user", json_text(user), "tier",
                  json_text(a->tier), "cap", terms->name, "used", (json_int_t)a->used, "held", (json_int_t)a->held,
                  "limit", a->limit == CAP_NONE ? json_null() : json_integer((json_int_t)a->limit), "resets",
                  json_text(a->resets)),
        "%-17s%s%s%s%s", terms->name, amount_format(arena, a->used, terms->unit),
        a->limit == CAP_NONE ? ", no cap" : arena_printf(arena, " of %s", amount_format(arena, a->limit, terms->unit)),
        a->held && a->limit != CAP_NONE
            ? arena_printf(arena, ", and %s set aside for work under way", amount_format(arena, a->held, terms->unit))
            : "",
        a->resets && a->limit != CAP_NONE ? arena_printf(arena, "; resets at %s", a->resets) : "");
}

static void print_spendings(const struct invocation *invocation, const struct spendings *spendings)
{
    if (spendings->count && invocation->format == FORMAT_TEXT)
        output_line(&invocation->out, "%-12s%6s%10s  %s", "DAY", "CALLS", "TOKENS", "MODEL");
    LIST_EACH (s, spendings)
        invocation_tell(invocation,
                        json_pack("{s:i, s:o, s:o, s:I, s:I}", "schema", 1, "day", json_text(s->day), "model",
                                  json_text(s->model), "calls", (json_int_t)s->calls, "tokens", (json_int_t)s->tokens),
                        "%-12s%6zu%10zu  %s", s->day, (size_t)s->calls, (size_t)s->tokens, s->model);
}

bool command_usage(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct allowances all = {0};
    size_t readings = 0;
    struct spendings spendings = {0};
    const char *user = invocation_option(invocation, OPTION_USER);
    if (!invocation_open_registry(invocation, &registry, err))
        return false;
    if (BUILD_IS_FULL && !user && !metered_print(invocation, &readings, err))
        return false;
    if (!user && !records_spendings(invocation->arena, &spendings, err))
        return false;
    print_spendings(invocation, &spendings);
    bool is_tenant = user || (registry_is_remote(registry) && slice_of(getenv("SKILLVET_TOKEN")).len);
    if (is_tenant && !((user || registry_user(registry, &user, err)) &&
                       registry_usage(registry, invocation->arena, user, &all, err)))
        return false;
    if (!all.count && !readings && !spendings.count)
        invocation_remark(invocation, "No skill has been run yet.");
    if (invocation->format == FORMAT_TEXT && all.count)
        output_line(&invocation->out, "%s, of the tier %s:", user, all.items[0].tier);
    LIST_EACH (allowance, &all)
        print_allowance(invocation, user, allowance);
    return true;
}
