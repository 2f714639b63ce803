/* `status`: an author's view of their submissions. */
#include "cli/output/submission_view.h"
#include "registry/submission_id.h"

static bool print_comments(const struct invocation *invocation, struct registry *registry,
                           const struct submissions *all, struct error *err)
{
    LIST_EACH (submission, all) {
        struct audit_trail history = {0};
        if (state_in(submission->state, STATES(CHANGES_REQUESTED) | STATES(REJECTED) | STATES(REVOKED)) &&
            !registry_history(registry, invocation->arena, submission->id, &history, err))
            return false;
        const struct audit_entry *comment = submission_comment(&history);
        if (!comment)
            continue;
        output_text(&invocation->out, STYLE_BOLD, "%s, %s", name_format(invocation->arena, &submission->name),
                    state_name(submission->state));
        output_newline(&invocation->out);
        output_wrapped(&invocation->out, "  ",
                       arena_printf(invocation->arena, "%s: %s", comment->actor, comment->reason));
        output_newline(&invocation->out);
    }
    return true;
}

bool command_status(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct review_details one;
    struct submissions all;
    const char *user;
    if (!invocation_open_registry(invocation, &registry, err))
        return false;
    if (!invocation->operands.count)
        return registry_user(registry, &user, err) &&
               registry_submitted_by(registry, invocation->arena, user, &all, err) &&
               (invocation->format == FORMAT_JSON || print_comments(invocation, registry, &all, err)) &&
               submission_print_list(invocation, registry, &all, "You have submitted nothing to this registry.", err);
    if (!review_details_read_status(invocation->arena, registry, invocation->operands.items[0], &one, err))
        return false;
    submission_print(invocation, &one, false);
    return true;
}
