/* `review list`, `show`, `diff`, `claim` and `unclaim`: the queue, for scripts. */
#include "cli/output/changes.h"
#include "cli/output/submission_view.h"
#include "lib/base/utf8.h"

#include <unistd.h>

bool command_review_list(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct queue_filter filter;
    struct submissions list;
    size_t total;
    if (!call_open_registry(call, &registry, err) || !submission_read_filter(call, registry, &filter, err) ||
        !registry_queue(registry, call->arena, &filter, &list, &total, err))
        return false;
    list = submission_group_copies(call->arena, &list);
    if (!submission_print_list(call, registry, &list,
                               arena_printf(call->arena, "No such submission is %s.", filter.state), err))
        return false;
    if (total > list.count)
        call_complain(call, EXIT_DONE, "these are the first %zu of %zu; --limit all lists every one", list.count,
                      total);
    return true;
}

static bool open_dossier(struct invocation *call, struct registry **registry, struct dossier *out, struct error *err)
{
    /* A terminal makes a link of any address. */
    call->out.defangs = isatty(STDOUT_FILENO);
    return call_open_registry(call, registry, err) &&
           dossier_read(call->arena, *registry, call->operands.items[0], out, err) &&
           submission_note_shown(*registry, &out->submission, &out->background.approved, err);
}

bool command_review_show(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct dossier dossier;
    if (!open_dossier(call, &registry, &dossier, err))
        return false;
    if (call->operands.count == 1) {
        submission_print(call, &dossier, true);
        return true;
    }
    const char *path = call->operands.items[1];
    const struct file *file = bundle_find(dossier.bundle, slice_of(path));
    if (!file)
        return fail(err, ERROR_NOT_FOUND, "submission %s has no file '%s'", dossier.submission.id, path);
    if (call->format == FORMAT_JSON)
        output_json(&call->out, json_pack("{s:o, s:o, s:o}", "id", json_text(dossier.submission.id), "file",
                                          json_text(path), "text", json_text(utf8_string(call->arena, file->bytes))));
    else
        dossier_print_lines(&call->out, file->bytes, 1, 0);
    return true;
}

bool command_review_diff(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct dossier dossier;
    struct changes changes;
    return open_dossier(call, &registry, &dossier, err) && changes_read(registry, &dossier, &changes, err) &&
           (call->format == FORMAT_JSON ? changes_print_json : changes_print)(&call->out, &dossier, &changes, err);
}

static bool set_claim(struct invocation *call, bool holds, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    const char *id = call->operands.items[0], *reviewer;
    if (!call_log_in(call, &registry, &reviewer, err) ||
        !(holds ? registry_claim : registry_unclaim)(registry, id, reviewer, err))
        return false;
    call_tell(
        call,
        json_pack("{s:i, s:o, s:o}", "schema", 1, "id", json_text(id), "claimant", json_text(holds ? reviewer : NULL)),
        "%s %s", id, holds ? arena_printf(call->arena, "is yours for %d minutes", CLAIM_MINUTES) : "is free");
    return true;
}

bool command_review_claim(struct invocation *call, struct error *err)
{
    return set_claim(call, true, err);
}

bool command_review_unclaim(struct invocation *call, struct error *err)
{
    return set_claim(call, false, err);
}
