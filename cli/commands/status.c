/* `status`: an author's view of their submissions. */
#include "cli/output/submission_view.h"
#include "registry/submission_id.h"

static bool print_comments(const struct invocation *call, struct registry *registry, const struct submissions *all,
                           struct error *err)
{
    LIST_EACH (submission, all) {
        struct audit_trail history = {0};
        if (slice_among(slice_of(submission->state), "changes-requested rejected revoked") &&
            !registry_history(registry, call->arena, submission->id, &history, err))
            return false;
        const struct audit_entry *last = history.count ? LIST_LAST(&history) : NULL;
        if (last && last->reason)
            output_wrapped(&call->out, arena_printf(call->arena, "%-*s", SUBMISSION_ID_LEN + 2, submission->id),
                           arena_printf(call->arena, "%s: %s", last->actor, last->reason));
    }
    return true;
}

bool command_status(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct dossier one;
    struct submissions all;
    const char *user;
    if (!call_open_registry(call, &registry, err))
        return false;
    if (!call->operands.count)
        return registry_user(registry, &user, err) && registry_submitted_by(registry, call->arena, user, &all, err) &&
               submission_print_list(call, registry, &all, "You have submitted nothing to this registry.", err) &&
               (call->format == FORMAT_JSON || print_comments(call, registry, &all, err));
    if (!dossier_read_status(call->arena, registry, call->operands.items[0], &one, err))
        return false;
    submission_print(call, &one, false);
    return true;
}
