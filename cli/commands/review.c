/* `review list`, `show`, `diff`, `claim` and `unclaim`: the queue, for scripts. */
#include "cli/output/changes.h"
#include "cli/output/submission_view.h"
#include "lib/base/utf8.h"

#include <unistd.h>

bool command_review_list(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct queue_filter filter;
    struct submissions list;
    size_t total;
    if (!invocation_open_registry(invocation, &registry, err) ||
        !submission_read_filter(invocation, registry, &filter, err) ||
        !registry_queue(registry, invocation->arena, &filter, &list, &total, err))
        return false;
    list = submission_group_copies(invocation->arena, &list);
    if (!submission_print_list(invocation, registry, &list,
                               arena_printf(invocation->arena, "No such submission is %s.", state_name(filter.state)),
                               err))
        return false;
    if (total > list.count)
        invocation_complain(invocation, EXIT_DONE, "these are the first %zu of %zu; --limit all lists every one",
                            list.count, total);
    return true;
}

static bool open_review_details(struct invocation *invocation, struct registry **registry, struct review_details *out,
                                struct error *err)
{
    /* A terminal makes a link of any address. */
    invocation->out.defangs = isatty(STDOUT_FILENO);
    return invocation_open_registry(invocation, registry, err) &&
           review_details_read(invocation->arena, *registry, invocation->operands.items[0], out, err) &&
           submission_note_shown(*registry, &out->submission, &out->background.approved, err);
}

bool command_review_show(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct review_details review_details;
    if (!open_review_details(invocation, &registry, &review_details, err))
        return false;
    if (invocation->operands.count == 1) {
        submission_print(invocation, &review_details, true);
        return true;
    }
    const char *path = invocation->operands.items[1];
    const struct file *file = bundle_find(review_details.bundle, slice_of(path));
    if (!file)
        return fail(err, ERROR_NOT_FOUND, "submission %s has no file '%s'", review_details.submission.id, path);
    if (invocation->format == FORMAT_JSON)
        output_json(&invocation->out,
                    json_pack("{s:o, s:o, s:o}", "id", json_text(review_details.submission.id), "file", json_text(path),
                              "text", json_text(utf8_string(invocation->arena, file->bytes))));
    else
        review_details_print_lines(&invocation->out, file->bytes, 1, 0);
    return true;
}

bool command_review_diff(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct review_details review_details;
    struct changes changes;
    return open_review_details(invocation, &registry, &review_details, err) &&
           changes_read(registry, &review_details, &changes, err) &&
           (invocation->format == FORMAT_JSON ? changes_print_json : changes_print)(&invocation->out, &review_details,
                                                                                    &changes, err);
}

static bool set_claim(struct invocation *invocation, bool holds, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    const char *id = invocation->operands.items[0], *reviewer;
    if (!invocation_log_in(invocation, &registry, &reviewer, err) ||
        !(holds ? registry_claim : registry_unclaim)(registry, id, reviewer, err))
        return false;
    invocation_tell(
        invocation,
        json_pack("{s:i, s:o, s:o}", "schema", 1, "id", json_text(id), "claimant", json_text(holds ? reviewer : NULL)),
        "%s %s", id, holds ? arena_printf(invocation->arena, "is yours for %d minutes", CLAIM_MINUTES) : "is free");
    return true;
}

bool command_review_claim(struct invocation *invocation, struct error *err)
{
    return set_claim(invocation, true, err);
}

bool command_review_unclaim(struct invocation *invocation, struct error *err)
{
    return set_claim(invocation, false, err);
}
