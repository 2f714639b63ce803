/* The commands that move a submission on: a reviewer's three decisions, and an author's appeal and withdrawal. */
#include "cli/prompt.h"
#include "cli/submission_view.h"

static bool read_capabilities(const struct invocation *call, enum option_id option, struct capabilities *out,
                              struct error *err)
{
    LIST_EACH (text, &call->options[option]) {
        struct capability capability;
        if (!capability_parse(call->arena, slice_of(*text), &capability, err))
            return false;
        if (!capabilities_add(call->arena, out, capability))
            return fail(err, ERROR_LIMIT, "too many capabilities were given");
    }
    return true;
}

/* The operands, or what waits and passes the filters. */
static bool choose(const struct invocation *call, struct registry *registry, struct strings *ids, struct error *err)
{
    struct queue_filter filter;
    struct submissions chosen;
    size_t total;
    *ids = call->operands;
    if (!submission_read_filter(call, registry, &filter, err))
        return false;
    bool filters = filter.verdict || filter.tag || filter.owner || filter.rule || filter.family;
    if (filters == (ids->count > 0))
        return fail(err, ERROR_USAGE, "%s needs either ID... or filters such as --owner", call->command->name);
    if (!filters)
        return true;
    if (!prompt_is_possible() && !call_option(call, OPTION_YES) && !call_option(call, OPTION_DRY_RUN))
        return fail(err, ERROR_USAGE, "a decision by filters needs --yes; --dry-run shows what it would do");
    filter.limit = SIZE_MAX;
    if (!registry_queue(registry, call->arena, &filter, &chosen, &total, err))
        return false;
    *ids = (struct strings){0};
    LIST_EACH (submission, &chosen)
        LIST_PUSH(call->arena, ids, submission->id);
    return ids->count || fail(err, ERROR_NOT_FOUND, "nothing that waits passes those filters");
}

/* Leaves in `ids` those that can be decided, if the user goes on. */
static void preview(struct invocation *call, struct registry *registry, struct action_request request,
                    struct strings *ids)
{
    struct submissions results = {0};
    struct strings possible = {0};
    struct error refusal;
    request.dry_run = true;
    LIST_EACH (id, ids) {
        struct submission result;
        request.id = *id;
        if (!registry_act(registry, call->arena, &request, &result, &refusal)) {
            call_complain(call, EXIT_TROUBLE, "%s", refusal.message);
            continue;
        }
        LIST_PUSH(call->arena, &results, result);
        LIST_PUSH(call->arena, &possible, *id);
    }
    *ids = results.count && submission_preview(call, &results, "Go on?") ? possible : (struct strings){0};
}

static bool act(struct invocation *call, enum action action, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct strings ids;
    struct action_request request = {.action = action, .reason = call_option(call, OPTION_REASON)};
    if (!read_capabilities(call, OPTION_ALLOW, &request.allow, err) ||
        !read_capabilities(call, OPTION_DENY, &request.deny, err) ||
        !call_log_in(call, &registry, &request.actor, err) || !choose(call, registry, &ids, err))
        return false;
    if (call->operands.count != 1 || call_option(call, OPTION_DRY_RUN))
        preview(call, registry, request, &ids);
    LIST_EACH (id, &ids) {
        AUTO_ARENA *arena = arena_open();
        struct submission result;
        request.id = *id;
        if (!registry_act(registry, arena, &request, &result, err) ||
            !submission_print_outcome(call, registry, &result, err))
            call_complain(call, EXIT_TROUBLE, "%s", err->message);
    }
    return true;
}

bool command_review_approve(struct invocation *call, struct error *err)
{
    if (call_option(call, OPTION_LIKE))
        return fail(err, ERROR_REFUSED,
                    "likeness approves nothing: a copy with one harmful file added is as alike as an honest one");
    return act(call, ACTION_APPROVE, err);
}

bool command_review_reject(struct invocation *call, struct error *err)
{
    return act(call, ACTION_REJECT, err);
}

bool command_review_request_changes(struct invocation *call, struct error *err)
{
    return act(call, ACTION_REQUEST_CHANGES, err);
}

bool command_appeal(struct invocation *call, struct error *err)
{
    return act(call, ACTION_APPEAL, err);
}

bool command_withdraw(struct invocation *call, struct error *err)
{
    return act(call, ACTION_WITHDRAW, err);
}
