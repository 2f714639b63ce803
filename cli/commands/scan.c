/* `scan` and `test`, which differ only in whether the sandbox runs. */
#include "cli/command.h"
#include "cli/output/document.h"
#include "cli/output/progress.h"
#include "cli/output/report_text.h"
#include "cli/vetting.h"
#include "lib/base/clock.h"
#include "lib/skill/report_json.h"
#include "pipeline/pipeline.h"

struct batch {
    struct invocation *call;
    enum verdict fail_on;
    const struct document_format *format; /* NULL for text and JSON */
    struct document document;
    struct progress progress;
    size_t verdicts[VERDICT_ERROR + 1], total, unadvised;
};

static void print_text(const struct batch *batch, const struct vetted *vetted)
{
    const struct output *out = &batch->call->out;
    const struct report *report = &vetted->report;
    bool alone = vetted->known == 1 && batch->call->operands.count == 1;
    if (!report->scanned)
        return;
    /* In a batch, a clean skill is one line. */
    if (!alone && report_verdict(report) != VERDICT_CLEAN) {
        output_newline(out);
        output_text(out, STYLE_BOLD, "In %s:", report->source);
        output_newline(out);
    }
    if (alone || report_verdict(report) != VERDICT_CLEAN)
        report_print_findings(out, report);
    if (alone)
        report_print_details(out, report);
    report_print_verdict(out, report);
}

static bool receive(const struct vetted *vetted, void *context, struct error *err)
{
    struct batch *batch = context;
    struct invocation *call = batch->call;
    enum verdict verdict = report_verdict(&vetted->report);
    progress_clear(&batch->progress);
    if (batch->format)
        batch->format->add(&batch->document, &vetted->report);
    else if (call->format == FORMAT_JSON)
        output_json(&call->out, report_to_json(&vetted->report));
    else
        print_text(batch, vetted);
    if (verdict == VERDICT_ERROR)
        call_complain(call, EXIT_TROUBLE, "%s: %s", vetted->report.source, vetted->report.error);
    else if (vetted->report.model.failure && (vetted->known > 1 || call->format != FORMAT_TEXT))
        call_complain(call, EXIT_DONE, "warning: %s: no model read all of it: %s", vetted->report.source,
                      vetted->report.model.failure);
    if (verdict != VERDICT_ERROR && verdict >= batch->fail_on)
        call_raise(call, EXIT_FINDINGS);
    batch->verdicts[verdict]++;
    batch->total++;
    batch->unadvised += vetted->report.model.failure != NULL;
    progress_update(&batch->progress, vetted->done, vetted->known);
    return !ferror(call->out.stream) || fail(err, ERROR_SYSTEM, "stopping early");
}

static void finish(struct batch *batch)
{
    struct output errors = output_to(stderr);
    const size_t *count = batch->verdicts;
    const char *summary =
        arena_printf(batch->call->arena, "%zu skill%s: %zu clean, %zu suspicious, %zu malicious, %zu error%s",
                     batch->total, plural(batch->total), count[VERDICT_CLEAN], count[VERDICT_SUSPICIOUS],
                     count[VERDICT_MALICIOUS], count[VERDICT_ERROR], plural(count[VERDICT_ERROR]));
    if (batch->unadvised)
        summary = arena_printf(batch->call->arena, "%s; no model read all of %zu", summary, batch->unadvised);
    if (batch->format)
        batch->format->end(&batch->document, summary);
    (void)fflush(stdout);
    if (batch->total > 1)
        output_line(&errors, "%s, in %.1f s", summary, (double)(clock_milliseconds() - batch->progress.started) / 1000);
}

static bool read_settings(struct invocation *call, struct pipeline_options *options, struct error *err)
{
    const char *policy = call_option(call, OPTION_POLICY), *baseline = call_option(call, OPTION_BASELINE);

    options->import = call_hub(call);
    if ((policy && !policy_read(call->arena, policy, &options->policy, err)) ||
        (baseline && !baseline_read(call->arena, baseline, &options->baseline, err)))
        return false;
    struct template *template = call_option(call, OPTION_TEMPLATE) ? ARENA_NEW(call->arena, struct template) : NULL;
    if (template && !template_find(call->arena, call_option(call, OPTION_TEMPLATE), template, err))
        return false;
    options->template = template;
    LIST_EACH (entry, &options->baseline)
        if (entry->expired)
            call_complain(call, EXIT_DONE, "warning: the acceptance of %s expired on %s", entry->fingerprint,
                          entry->expires);
    return true;
}

static bool read_fail_on(const struct invocation *call, enum verdict *out, struct error *err)
{
    const char *text = call_option(call, OPTION_FAIL_ON);
    *out = text ? VERDICT_ERROR : VERDICT_SUSPICIOUS;
    return !text || strcmp(text, "never") == 0 ||
           (verdict_parse(slice_of(text), out) && *out != VERDICT_CLEAN && *out != VERDICT_ERROR) ||
           fail(err, ERROR_USAGE, "--fail-on takes suspicious, malicious or never, not '%s'", text);
}

static bool vet(struct invocation *call, bool sandbox, struct error *err)
{
    CLEANUP(pipeline_cleanup) struct pipeline *pipeline = NULL;
    struct pipeline_options options = {.sandbox = sandbox};
    static const struct document_format *const formats[] = {
        [FORMAT_SARIF] = &sarif_format, [FORMAT_MARKDOWN] = &markdown_format, [FORMAT_HTML] = &html_format};
    struct batch batch = {
        .call = call, .format = formats[call->format], .document.out = &call->out, .progress = progress_start()};
    if (!read_settings(call, &options, err) || !read_fail_on(call, &batch.fail_on, err) ||
        !vetting_open(call, &options,
                      call_option(call, OPTION_MODEL) || policy_requires_model(options.policy) ? MODEL_ALWAYS
                                                                                               : MODEL_UNUSED,
                      &pipeline, err))
        return false;
    if (batch.format)
        batch.format->begin(&batch.document);
    bool ran = pipeline_run(pipeline, &call->operands, receive, &batch, err);
    progress_clear(&batch.progress);
    finish(&batch);
    return ran;
}

bool command_scan(struct invocation *call, struct error *err)
{
    return vet(call, false, err);
}

bool command_test(struct invocation *call, struct error *err)
{
    return vet(call, true, err);
}
