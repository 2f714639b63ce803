/* The commands that move a submission on: a reviewer's three decisions, and an author's appeal and withdrawal. */
#include "cli/output/submission_view.h"
#include "cli/prompt.h"
#include "client/shown.h"
#include "registry/submission_id.h"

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

/* One submission to decide on. */
struct choice {
    const char *id;
    const struct submission *listed; /* as the queue gave it, if filters chose it */
};
struct choices LIST_OF(struct choice);

/* The operands, or what waits and passes the filters. */
static bool choose(const struct invocation *call, struct registry *registry, struct choices *out, struct error *err)
{
    struct queue_filter filter;
    struct submissions chosen;
    size_t total;
    if (!submission_read_filter(call, registry, &filter, err))
        return false;
    bool filters = filter.verdict || filter.tag || filter.owner || filter.rule || filter.family;
    if (filters == (call->operands.count > 0))
        return fail(err, ERROR_USAGE, "%s needs either ID... or filters such as --owner", call->command->name);
    LIST_EACH (id, &call->operands)
        LIST_PUSH(call->arena, out, {*id, NULL});
    if (!filters)
        return true;
    if (!prompt_is_possible() && !call_option(call, OPTION_YES) && !call_option(call, OPTION_DRY_RUN))
        return fail(err, ERROR_USAGE, "a decision by filters needs --yes; --dry-run shows what it would do");
    filter.limit = SIZE_MAX;
    if (!registry_queue(registry, call->arena, &filter, &chosen, &total, err))
        return false;
    LIST_EACH (submission, &chosen) {
        if (filter.owner && strcmp(filter.owner, submission->name.owner) != 0)
            return fail(err, ERROR_UNTRUSTED, "the registry gives %s as one of %s's",
                        name_format(call->arena, &submission->name), filter.owner);
        LIST_PUSH(call->arena, out, {submission->id, submission});
    }
    return out->count || fail(err, ERROR_NOT_FOUND, "nothing that waits passes those filters");
}

/* An approval signs what this user was shown, or else what the queue listed, or else what the id commits to. */
static bool decide(struct arena *arena, struct registry *registry, struct action_request request,
                   const struct choice *choice, struct submission *out, struct error *err)
{
    struct shown *shown = NULL;
    bool signs = request.action == ACTION_APPROVE;
    if (signs && !shown_recall(arena, choice->id, &shown, err))
        return false;
    request.id = choice->id;
    request.seen = shown ? &shown->submission : choice->listed;
    request.seen_capabilities = shown ? shown->capabilities : NULL;
    if (signs && !request.seen && !submission_id_commits(request.id) && registry_is_remote(registry))
        return registry_submission(registry, arena, request.id, out, err) &&
               fail(err, ERROR_REFUSED,
                    "the id %s is from 0.1.0, and does not say what it stands for; run `skillvet review show %s` first",
                    request.id, request.id);
    if (!registry_act(registry, arena, &request, out, err))
        return false;
    if (!request.dry_run)
        shown_forget(request.id);
    return true;
}

/* Leaves in `choices` those that can be decided, if the user goes on. */
static void preview(struct invocation *call, struct registry *registry, struct action_request request,
                    struct choices *choices)
{
    struct submissions results = {0};
    struct choices possible = {0};
    struct error refusal;
    request.dry_run = true;
    LIST_EACH (choice, choices) {
        struct submission result;
        if (!decide(call->arena, registry, request, choice, &result, &refusal) ||
            !submission_note_shown(registry, &result, NULL, &refusal)) {
            call_complain(call, EXIT_TROUBLE, "%s", refusal.message);
            continue;
        }
        LIST_PUSH(call->arena, &results, result);
        LIST_PUSH(call->arena, &possible, *choice);
    }
    *choices = results.count && submission_preview(call, &results, "Go on?") ? possible : (struct choices){0};
}

static bool act(struct invocation *call, enum action action, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct choices choices = {0};
    struct action_request request = {.action = action, .reason = call_option(call, OPTION_REASON)};
    if (!read_capabilities(call, OPTION_ALLOW, &request.allow, err) ||
        !read_capabilities(call, OPTION_DENY, &request.deny, err) ||
        !(action == ACTION_APPROVE ? call_log_in_to_sign : call_log_in)(call, &registry, &request.actor, err) ||
        !choose(call, registry, &choices, err))
        return false;
    if (call->operands.count != 1 || call_option(call, OPTION_DRY_RUN))
        preview(call, registry, request, &choices);
    LIST_EACH (choice, &choices) {
        AUTO_ARENA *arena = arena_open();
        struct submission result;
        if (!decide(arena, registry, request, choice, &result, err) ||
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
