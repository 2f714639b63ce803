#include "pipeline/model_process.h"

#include "lib/base/fs.h"
#include "lib/process/child.h"
#include "lib/skill/limits.h"
#include "lib/skill/report_json.h"

#include <unistd.h>

static bool consult(const struct model_stage *model_stage, int socket, int parent, struct model_input *input,
                    struct report *report, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct buffer request = {.arena = arena};
    struct wire_reader keys = {.arena = arena};
    wire_put_number(&request, HELPER_KEYS);
    if (!wire_send(socket, buffer_slice(&request), err) ||
        !wire_receive(arena, socket, MEGABYTE, WIRE_FOREVER, &keys.rest, err))
        return false;
    while (input->keys.count < model_stage_models(model_stage)->models.count)
        LIST_PUSH(arena, &input->keys, wire_get_string(&keys));
    model_stage_run(model_stage, arena, input, report);
    return wire_send(parent, slice_of(report_format(arena, report)), err);
}

static bool consult_apart(const struct model_stage *model_stage, int socket, struct arena *arena,
                          struct model_input *input, struct report *report, struct report *out, struct error *err)
{
    CLEANUP(child_kill) pid_t child = -1;
    AUTO_CLOSE int ours = -1, theirs = -1;
    struct slice reply;
    if (!wire_pair(&ours, &theirs, err) || !child_fork(&child, err))
        return false;
    if (child == 0)
        _exit(consult(model_stage, socket, theirs, input, report, err) ? EXIT_SUCCESS : EXIT_FAILURE);
    fs_close(&theirs);
    return (wire_receive(arena, ours, LIMIT_REPORT_BYTES, WIRE_FOREVER, &reply, err) ||
            fail(err, ERROR_SYSTEM, "the process that asked it died")) &&
           report_parse(arena, reply, out, err);
}

void model_process_run(const struct model_stage *model_stage, int socket, struct arena *arena, struct model_input input,
                       struct report *report)
{
    struct redacted_texts shown = {0};
    struct report theirs;
    struct error err = {.message = "no model is set up where it was vetted"};
    /* Receipts and what was held back are scanned, but are no part of the skill. */
    LIST_EACH (redacted_text, &input.redacted_texts)
        if (bundle_find(input.bundle, slice_of(redacted_text->file)))
            LIST_PUSH(arena, &shown, *redacted_text);
    input.redacted_texts = shown;
    if (!model_stage || !consult_apart(model_stage, socket, arena, &input, report, &theirs, &err)) {
        report->model = (struct model_coverage){true, arena_text(arena, err.message), 0, {0}};
        return;
    }
    report->model = theirs.model;
    LIST_EACH (finding, &theirs.findings)
        if (finding->stage == STAGE_MODEL && finding->severity <= SEVERITY_HIGH)
            LIST_PUSH(arena, &report->findings, *finding);
}
