/* The commands that move a submission on: a reviewer's three decisions, and an author's appeal and withdrawal. */
#include "cli/output/release_view.h"
#include "cli/output/submission_view.h"
#include "cli/prompt.h"
#include "client/shown.h"
#include "lib/base/json.h"
#include "registry/proposal.h"
#include "registry/submission_id.h"

/* One submission to decide on. */
struct choice {
    const char *id;
    const struct submission *listed; /* as the queue gave it, if filters chose it */
};
struct choices LIST_OF(struct choice);

/* The operands, or what waits and passes the filters. */
static bool choose(const struct invocation *invocation, struct registry *registry, struct choices *out,
                   struct error *err)
{
    struct queue_filter filter;
    struct submissions chosen;
    size_t total;
    if (!submission_read_filter(invocation, registry, &filter, err))
        return false;
    bool filters = filter.verdict || filter.tag || filter.owner || filter.rule || filter.family;
    if (filters == (invocation->operands.count > 0))
        return fail(err, ERROR_USAGE, "%s needs either ID... or filters such as --owner", invocation->command->name);
    LIST_EACH (id, &invocation->operands)
        LIST_PUSH(invocation->arena, out, {*id, NULL});
    if (!filters)
        return true;
    if (!prompt_is_possible() && !invocation_option(invocation, OPTION_YES) &&
        !invocation_option(invocation, OPTION_DRY_RUN))
        return fail(err, ERROR_USAGE, "a decision by filters needs --yes; --dry-run shows what it would do");
    filter.limit = SIZE_MAX;
    if (!registry_queue(registry, invocation->arena, &filter, &chosen, &total, err))
        return false;
    LIST_EACH (submission, &chosen) {
        if (filter.owner && strcmp(filter.owner, submission->name.owner) != 0)
            return fail(err, ERROR_UNTRUSTED, "the registry gives %s as one of %s's",
                        name_format(invocation->arena, &submission->name), filter.owner);
        LIST_PUSH(invocation->arena, out, {submission->id, submission});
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
static void preview(struct invocation *invocation, struct registry *registry, struct action_request request,
                    struct choices *choices)
{
    struct submissions results = {0};
    struct choices possible = {0};
    struct error refusal;
    request.dry_run = true;
    LIST_EACH (choice, choices) {
        struct submission result;
        if (!decide(invocation->arena, registry, request, choice, &result, &refusal) ||
            !submission_note_shown(registry, &result, NULL, &refusal)) {
            invocation_complain(invocation, EXIT_TROUBLE, "%s", refusal.message);
            continue;
        }
        LIST_PUSH(invocation->arena, &results, result);
        LIST_PUSH(invocation->arena, &possible, *choice);
    }
    *choices = results.count && submission_preview(invocation, &results, "Go on?") ? possible : (struct choices){0};
}

static bool act(struct invocation *invocation, enum action action, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct choices choices = {0};
    struct action_request request = {.action = action, .reason = invocation_option(invocation, OPTION_REASON)};
    if (!invocation_capabilities(invocation, OPTION_ALLOW, &request.allow, err) ||
        !invocation_capabilities(invocation, OPTION_DENY, &request.deny, err) ||
        !(action == ACTION_APPROVE ? invocation_log_in_to_sign : invocation_log_in)(invocation, &registry,
                                                                                    &request.actor, err) ||
        !choose(invocation, registry, &choices, err))
        return false;
    if (invocation->operands.count != 1 || invocation_option(invocation, OPTION_DRY_RUN))
        preview(invocation, registry, request, &choices);
    LIST_EACH (choice, &choices) {
        AUTO_ARENA *arena = arena_open();
        struct submission result;
        if (!decide(arena, registry, request, choice, &result, err) ||
            !submission_print_outcome(invocation, registry, &result, err))
            invocation_complain(invocation, EXIT_TROUBLE, "%s", err->message);
    }
    return true;
}

bool command_review_approve(struct invocation *invocation, struct error *err)
{
    if (invocation_option(invocation, OPTION_LIKE))
        return fail(err, ERROR_REFUSED,
                    "likeness approves nothing: a copy with one harmful file added is as alike as an honest one");
    return act(invocation, ACTION_APPROVE, err);
}

/* The reviewer names a release, so what they sign must be the content that the verified log has under that name. */
bool command_review_amend(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct arena *arena = invocation->arena;
    struct action_request request = {.action = ACTION_AMEND,
                                     .reason = invocation_option(invocation, OPTION_REASON),
                                     .dry_run = invocation_option(invocation, OPTION_DRY_RUN) != NULL};
    struct name name;
    struct releases releases;
    struct verified_log log;
    struct attestation before;
    struct submission result;
    struct capabilities after = {0};
    if (!name_parse(arena, slice_of(invocation->operands.items[0]), &name, err) ||
        !invocation_capabilities(invocation, OPTION_ALLOW, &request.allow, err) ||
        !invocation_capabilities(invocation, OPTION_DENY, &request.deny, err) ||
        !(request.allow.count || request.deny.count ||
          fail(err, ERROR_USAGE, "review amend needs --allow or --deny")) ||
        !invocation_log_in_to_sign(invocation, &registry, &request.actor, err) ||
        !registry_releases(registry, arena, &name, &releases, err) || !verified_log_open(arena, registry, &log, err) ||
        !verified_log_check_release(&log, arena, registry, releases.items, &before, err) ||
        !proposal_edit(arena, &request, &before.capabilities, &after, err))
        return false;
    request.id = releases.items[0].submission;
    request.seen = &(struct submission){.name = before.name, .digest = before.digest};
    request.seen_capabilities = &before.capabilities;
    if (!registry_act(registry, arena, &request, &result, err))
        return false;
    struct strings list = capabilities_format(arena, &after);
    json_t *json = release_name_to_json(arena, &before.name, &before.digest);
    json_object_update_new(
        json, json_pack("{s:b, s:o}", "amended", !result.waits && !request.dry_run, "capabilities", json_texts(&list)));
    invocation_tell(invocation, json, "%s %s%s",
                    request.dry_run ? "Would amend"
                    : result.waits  ? "Signed an amendment of"
                                    : "Amended",
                    name_format(arena, &before.name),
                    request.dry_run ? "."
                    : result.waits  ? ". It waits for another reviewer to give the same command."
                                    : ". Installs get it with `skillvet update`.");
    LIST_EACH (capability, &list)
        if (invocation->format == FORMAT_TEXT)
            output_wrapped(&invocation->out, capability == list.items ? "     may: " : "          ", *capability);
    return true;
}

bool command_review_reject(struct invocation *invocation, struct error *err)
{
    return act(invocation, ACTION_REJECT, err);
}

bool command_review_request_changes(struct invocation *invocation, struct error *err)
{
    return act(invocation, ACTION_REQUEST_CHANGES, err);
}

bool command_appeal(struct invocation *invocation, struct error *err)
{
    return act(invocation, ACTION_APPEAL, err);
}

bool command_withdraw(struct invocation *invocation, struct error *err)
{
    return act(invocation, ACTION_WITHDRAW, err);
}
