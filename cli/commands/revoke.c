/* `revoke`, `report`, `review ban` and `review unban`. */
#include "cli/output/release_view.h"
#include "cli/output/submission_view.h"
#include "cli/prompt.h"

/* `gate` goes by content, so it still allows the same under another name. */
static bool warn_of_twins(struct invocation *call, struct registry *registry, const struct submissions *revoked,
                          struct error *err)
{
    LIST_EACH (submission, revoked) {
        struct releases twins;
        if (!registry_releases_of(registry, call->arena, &submission->digest, &twins, err))
            return false;
        LIST_EACH (twin, &twins)
            if (!twin->withdrawn)
                call_complain(call, EXIT_DONE, "warning: the same content is still published as %s",
                              name_format(call->arena, &twin->name));
    }
    return true;
}

static bool take_back(struct invocation *call, struct name name, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct submissions changed;
    struct revoke_request request = {name, .reason = call_option(call, OPTION_REASON), .dry_run = true};
    if (!call_log_in(call, &registry, &request.actor, err) ||
        !registry_revoke(registry, call->arena, &request, &changed, err))
        return false;
    const char *question =
        name.slug ? "Revoke these for good?" : arena_printf(call->arena, "Ban %s, and do that for good?", name.owner);
    if ((changed.count > 1 || !name.slug || call_option(call, OPTION_DRY_RUN)) &&
        !submission_preview(call, &changed, question))
        return true;
    request.dry_run = false;
    if (!registry_revoke(registry, call->arena, &request, &changed, err))
        return false;
    LIST_EACH (submission, &changed)
        if (!submission_print_outcome(call, registry, submission, err))
            return false;
    if (!name.slug && call->format == FORMAT_TEXT)
        output_line(&call->out, "Banned %s", name.owner);
    return warn_of_twins(call, registry, &changed, err);
}

bool command_revoke(struct invocation *call, struct error *err)
{
    struct name name;
    return name_parse(call->arena, slice_of(call->operands.items[0]), &name, err) && take_back(call, name, err);
}

bool command_report(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct name name;
    struct submission queued;
    const char *user;
    if (!name_parse(call->arena, slice_of(call->operands.items[0]), &name, err) ||
        !call_log_in(call, &registry, &user, err) ||
        !registry_complain(registry, call->arena, &name, user, call_option(call, OPTION_REASON), &queued, err))
        return false;
    json_t *json = release_name_to_json(call->arena, &queued.name, &queued.digest);
    json_object_set_new(json, "id", json_text(queued.id));
    call_tell(call, json, "Reported %s. It stays published until a reviewer decides.",
              name_format(call->arena, &queued.name));
    return true;
}

bool command_review_ban(struct invocation *call, struct error *err)
{
    return take_back(call, (struct name){.owner = name_handle(call->arena, slice_of(call->operands.items[0]))}, err);
}

bool command_review_unban(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    const char *owner = name_handle(call->arena, slice_of(call->operands.items[0])), *user;
    if (!call_log_in(call, &registry, &user, err) || !registry_unban(registry, owner, user, err))
        return false;
    call_tell(call, json_pack("{s:i, s:s, s:b}", "schema", 1, "owner", owner, "banned", false),
              "%s may submit again. What was revoked stays revoked.", owner);
    return true;
}
