/* `revoke`, `yank`, `report`, `review ban` and `review unban`. */
#include "cli/output/release_view.h"
#include "cli/output/submission_view.h"
#include "cli/prompt.h"

/* `gate` goes by content, so it still allows the same under another name. */
static bool warn_of_twins(struct invocation *invocation, struct registry *registry, const struct submissions *revoked,
                          struct error *err)
{
    LIST_EACH (submission, revoked) {
        struct releases twins;
        if (!registry_releases_of(registry, invocation->arena, &submission->digest, &twins, err))
            return false;
        LIST_EACH (twin, &twins)
            if (!twin->withdrawn)
                invocation_complain(invocation, EXIT_DONE, "warning: the same content is still published as %s",
                                    name_format(invocation->arena, &twin->name));
    }
    return true;
}

static bool take_back(struct invocation *invocation, struct name name, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct submissions changed;
    struct revoke_request request = {name, .reason = invocation_option(invocation, OPTION_REASON), .dry_run = true};
    if (!invocation_log_in(invocation, &registry, &request.actor, err) ||
        !registry_revoke(registry, invocation->arena, &request, &changed, err))
        return false;
    const char *question = name.slug ? "Revoke these for good?"
                                     : arena_printf(invocation->arena, "Ban %s, and do that for good?", name.owner);
    if ((changed.count > 1 || !name.slug || invocation_option(invocation, OPTION_DRY_RUN)) &&
        !submission_preview(invocation, &changed, question))
        return true;
    request.dry_run = false;
    if (!registry_revoke(registry, invocation->arena, &request, &changed, err))
        return false;
    LIST_EACH (submission, &changed)
        if (!submission_print_outcome(invocation, registry, submission, err))
            return false;
    if (!name.slug && invocation->format == FORMAT_TEXT)
        output_line(&invocation->out, "Banned %s", name.owner);
    return warn_of_twins(invocation, registry, &changed, err);
}

bool command_revoke(struct invocation *invocation, struct error *err)
{
    struct name name;
    return name_parse(invocation->arena, slice_of(invocation->operands.items[0]), &name, err) &&
           take_back(invocation, name, err);
}

bool command_yank(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct submission changed;
    struct yank_request request = {.reason = invocation_option(invocation, OPTION_REASON),
                                   .undoes = invocation_option(invocation, OPTION_UNDO) != NULL};
    if (!name_parse(invocation->arena, slice_of(invocation->operands.items[0]), &request.name, err))
        return false;
    if (!request.name.version)
        return fail(err, ERROR_USAGE, "yank takes one version, as in %s@1.0.0", request.name.slug);
    if (!invocation_log_in(invocation, &registry, &request.actor, err) ||
        !registry_yank(registry, invocation->arena, &request, &changed, err))
        return false;
    json_t *json = release_name_to_json(invocation->arena, &changed.name, &changed.digest);
    json_object_set_new(json, "yanked", json_boolean(!request.undoes));
    invocation_tell(invocation, json,
                    request.undoes
                        ? "%s can be installed again."
                        : "Yanked %s. Installs and lock files that have it go on, and new installs do not get it.",
                    name_format(invocation->arena, &changed.name));
    return true;
}

bool command_report(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct name name;
    struct submission queued;
    struct capabilities wanted = {0};
    const char *user;
    if (!name_parse(invocation->arena, slice_of(invocation->operands.items[0]), &name, err) ||
        !invocation_log_in(invocation, &registry, &user, err) ||
        !invocation_capabilities(invocation, OPTION_ALLOW, &wanted, err) ||
        !registry_complain(registry, invocation->arena,
                           &(struct complaint){name, user, invocation_option(invocation, OPTION_REASON), wanted},
                           &queued, err))
        return false;
    json_t *json = release_name_to_json(invocation->arena, &queued.name, &queued.digest);
    json_object_set_new(json, "id", json_text(queued.id));
    invocation_tell(invocation, json,
                    wanted.count ? "Asked the reviewers to amend %s. Once they have, `skillvet update` takes it."
                                 : "Reported %s. It stays published until a reviewer decides.",
                    name_format(invocation->arena, &queued.name));
    return true;
}

bool command_review_ban(struct invocation *invocation, struct error *err)
{
    return take_back(invocation,
                     (struct name){.owner = name_handle(invocation->arena, slice_of(invocation->operands.items[0]))},
                     err);
}

bool command_review_unban(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    const char *owner = name_handle(invocation->arena, slice_of(invocation->operands.items[0])), *user;
    if (!invocation_log_in(invocation, &registry, &user, err) || !registry_unban(registry, owner, user, err))
        return false;
    invocation_tell(invocation, json_pack("{s:i, s:s, s:b}", "schema", 1, "owner", owner, "banned", false),
                    "%s may submit again. What was revoked stays revoked.", owner);
    return true;
}
