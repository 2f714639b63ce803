/* `status`: an author's view of their submissions. */
#include "cli/submission_view.h"
#include "lib/base/user.h"

bool command_status(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct submission one;
    struct submissions all;
    if (!call_open_registry(call, &registry, err))
        return false;
    if (call->operands.count)
        return registry_submission(registry, call->arena, call->operands.items[0], &one, err) &&
               submission_print(call, registry, &one, false, err);
    return registry_submitted_by(registry, call->arena, user_name(call->arena), &all, err) &&
           submission_print_list(call, registry, &all, "You have submitted nothing to this registry.", err);
}
