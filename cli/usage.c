/* `usage`: what a user has used of their tier's caps. */
#include "cli/command.h"
#include "registry/tenants.h"

static void print_allowance(const struct invocation *call, const char *user, const struct allowance *a)
{
    struct arena *arena = call->arena;
    const struct cap_terms *terms = &cap_terms[a->cap];
    call_tell(
        call,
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

bool command_usage(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct allowances all;
    const char *user = call_option(call, OPTION_USER);
    if (!call_open_registry(call, &registry, err) || (!user && !registry_user(registry, &user, err)) ||
        !registry_usage(registry, call->arena, user, &all, err))
        return false;
    if (call->format == FORMAT_TEXT && all.count)
        output_line(&call->out, "%s, of the tier %s:", user, all.items[0].tier);
    LIST_EACH (allowance, &all)
        print_allowance(call, user, allowance);
    return true;
}
