/* `review list` and `review show`: the reviewer's view of the queue. */
#include "cli/submission_view.h"
#include "lib/base/utf8.h"

bool command_review_list(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct submissions list;
    const char *state = call_option(call, OPTION_STATE) ? call_option(call, OPTION_STATE) : STATE_IN_REVIEW;
    if (!slice_among(slice_of(state), STATE_NAMES))
        return fail(err, ERROR_USAGE, "there is no state '%s'; the states are: " STATE_NAMES, state);
    return call_open_registry(call, &registry, err) && registry_in_state(registry, call->arena, state, &list, err) &&
           submission_print_list(call, registry, &list, arena_printf(call->arena, "No submission is %s.", state), err);
}

static bool show_file(struct invocation *call, struct registry *registry, const struct submission *submission,
                      const char *path, struct error *err)
{
    const struct bundle *bundle;
    if (!registry_bundle(registry, call->arena, &submission->digest, &bundle, err))
        return false;
    const struct file *file = bundle_find(bundle, slice_of(path));
    if (!file)
        return fail(err, ERROR_NOT_FOUND, "submission %s has no file '%s'", submission->id, path);
    if (call->format == FORMAT_JSON) {
        output_json(&call->out, json_pack("{s:o, s:o, s:o}", "id", json_text(submission->id), "file", json_text(path),
                                          "text", json_text(utf8_string(call->arena, file->bytes))));
        return true;
    }
    struct slice rest = file->bytes, line;
    slice_take_prefix(&rest, UTF8_BOM);
    for (size_t number = 1; slice_next(&rest, '\n', &line); number++) {
        slice_take_suffix(&line, "\r");
        output_text(&call->out, STYLE_FAINT, "%5zu | ", number);
        output_bytes(&call->out, STYLE_PLAIN, line);
        output_newline(&call->out);
    }
    return true;
}

bool command_review_show(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct submission submission;
    if (!call_open_registry(call, &registry, err) ||
        !registry_submission(registry, call->arena, call->operands.items[0], &submission, err))
        return false;
    if (call->operands.count == 2)
        return show_file(call, registry, &submission, call->operands.items[1], err);
    return submission_print(call, registry, &submission, true, err);
}
