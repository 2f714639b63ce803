/* The commands that move a submission on: a reviewer's three decisions, and an author's appeal and withdrawal. */
#include "cli/submission_view.h"
#include "lib/base/user.h"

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

static bool act_on_one(struct invocation *call, struct registry *registry, const struct action_request *request,
                       struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct submission submission;
    if (!registry_act(registry, arena, request, &submission, err))
        return false;
    if (call->format == FORMAT_JSON)
        return submission_print(call, registry, &submission, false, err);
    submission_print_outcome(call, &submission);
    return true;
}

static bool act(struct invocation *call, enum action action, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct action_request request = {
        .action = action, .actor = user_name(call->arena), .reason = call_option(call, OPTION_REASON)};
    if (!read_capabilities(call, OPTION_ALLOW, &request.allow, err) ||
        !read_capabilities(call, OPTION_DENY, &request.deny, err) || !call_open_registry(call, &registry, err))
        return false;
    LIST_EACH (id, &call->operands) {
        request.id = *id;
        if (!act_on_one(call, registry, &request, err))
            call_complain(call, EXIT_TROUBLE, "%s", err->message);
    }
    return true;
}

bool command_review_approve(struct invocation *call, struct error *err)
{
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
