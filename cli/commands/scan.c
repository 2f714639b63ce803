/* `scan` and `test`, which differ only in whether the sandbox runs. */
#include "cli/command.h"
#include "cli/output/document.h"
#include "cli/output/passage_text.h"
#include "cli/output/progress.h"
#include "cli/output/report_text.h"
#include "cli/vetting.h"
#include "lib/base/build.h"
#include "lib/base/clock.h"
#include "lib/skill/report_json.h"
#include "pipeline/pipeline.h"

struct batch {
    struct invocation *invocation;
    enum verdict fail_on;
    const struct document_format *format; /* NULL for text and JSON */
    struct document document;
    struct progress progress;
    size_t verdicts[VERDICT_ERROR + 1], total, unadvised;
};

static void print_text(const struct batch *batch, const struct vetted *vetted)
{
    const struct output *out = &batch->invocation->out;
    const struct report *report = &vetted->report;
    bool alone = vetted->known == 1 && batch->invocation->operands.count == 1;
    if (!report->has_run[STAGE_SCAN])
        return;
    /* In a batch, a clean skill is one line. */
    if (!alone && report_verdict(report) != VERDICT_CLEAN) {
        output_newline(out);
        output_text(out, STYLE_BOLD, "In %s:", report->source);
        output_newline(out);
    }
    if (alone)
        passages_print(out, &report->passages, SCORE_NOTABLE, NULL, NULL);
    if (alone || report_verdict(report) != VERDICT_CLEAN)
        report_print_findings(out, report);
    if (alone)
        report_print_details(out, report);
    report_print_verdict(out, report);
}

static bool receive(const struct vetted *vetted, void *context, struct error *err)
{
    struct batch *batch = context;
    struct invocation *invocation = batch->invocation;
    enum verdict verdict = report_verdict(&vetted->report);
    progress_clear(&batch->progress);
    if (batch->format)
        batch->format->add(&batch->document, &vetted->report);
    else if (invocation->format == FORMAT_JSON)
        output_json(&invocation->out, report_to_json(&vetted->report));
    else
        print_text(batch, vetted);
    if (verdict == VERDICT_ERROR)
        invocation_complain(invocation, EXIT_TROUBLE, "%s: %s", vetted->report.source, vetted->report.error);
    else if (vetted->report.model.failure && (vetted->known > 1 || invocation->format != FORMAT_TEXT))
        invocation_complain(invocation, EXIT_DONE, "warning: %s: no model read all of it: %s", vetted->report.source,
                            vetted->report.model.failure);
    if (verdict != VERDICT_ERROR && verdict >= batch->fail_on)
        invocation_raise(invocation, EXIT_FINDINGS);
    batch->verdicts[verdict]++;
    batch->total++;
    batch->unadvised += vetted->report.model.failure != NULL;
    progress_update(&batch->progress, vetted->done, vetted->known);
    return !ferror(invocation->out.stream) || fail(err, ERROR_SYSTEM, "stopping early");
}

static void finish(struct batch *batch)
{
    struct output errors = output_to(stderr);
    const size_t *count = batch->verdicts;
    const char *summary =
        arena_printf(batch->invocation->arena, "%zu skill%s: %zu clean, %zu suspicious, %zu malicious, %zu error%s",
                     batch->total, plural(batch->total), count[VERDICT_CLEAN], count[VERDICT_SUSPICIOUS],
                     count[VERDICT_MALICIOUS], count[VERDICT_ERROR], plural(count[VERDICT_ERROR]));
    if (batch->unadvised)
        summary = arena_printf(batch->invocation->arena, "%s; no model read all of %zu", summary, batch->unadvised);
    if (batch->format)
        batch->format->end(&batch->document, summary);
    (void)fflush(stdout);
    if (batch->total > 1)
        output_line(&errors, "%s, in %.1f s", summary, (double)(clock_milliseconds() - batch->progress.started) / 1000);
}

static bool read_settings(struct invocation *invocation, struct pipeline_options *options, struct error *err)
{
    const char *policy = invocation_option(invocation, OPTION_POLICY),
               *baseline = invocation_option(invocation, OPTION_BASELINE);

    options->import = invocation_hub(invocation);
    if ((policy && !policy_read(invocation->arena, policy, &options->policy, err)) ||
        (baseline && !baseline_read(invocation->arena, baseline, &options->baseline, err)))
        return false;
    struct template *template =
        invocation_option(invocation, OPTION_TEMPLATE) ? ARENA_NEW(invocation->arena, struct template) : NULL;
    if (BUILD_IS_FULL && template &&
        !template_find(invocation->arena, invocation_option(invocation, OPTION_TEMPLATE), template, err))
        return false;
    options->template = template;
    LIST_EACH (entry, &options->baseline)
        if (entry->expired)
            invocation_complain(invocation, EXIT_DONE, "warning: the acceptance of %s expired on %s",
                                entry->fingerprint, entry->expires);
    return true;
}

static bool read_fail_on(const struct invocation *invocation, enum verdict *out, struct error *err)
{
    const char *text = invocation_option(invocation, OPTION_FAIL_ON);
    *out = text ? VERDICT_ERROR : VERDICT_SUSPICIOUS;
    return !text || strcmp(text, "never") == 0 ||
           (verdict_parse(slice_of(text), out) && *out != VERDICT_CLEAN && *out != VERDICT_ERROR) ||
           fail(err, ERROR_USAGE, "--fail-on takes suspicious, malicious or never, not '%s'", text);
}

static bool vet(struct invocation *invocation, bool sandbox, struct error *err)
{
    CLEANUP(pipeline_cleanup) struct pipeline *pipeline = NULL;
    struct pipeline_options options = {.sandbox = sandbox};
    static const struct document_format *const formats[] = {
        [FORMAT_SARIF] = &sarif_format, [FORMAT_MARKDOWN] = &markdown_format, [FORMAT_HTML] = &html_format};
    struct batch batch = {.invocation = invocation,
                          .format = formats[invocation->format],
                          .document.out = &invocation->out,
                          .progress = progress_start()};
    if (!read_settings(invocation, &options, err) || !read_fail_on(invocation, &batch.fail_on, err) ||
        !vetting_open(invocation, &options,
                      invocation_option(invocation, OPTION_MODEL) || policy_requires_model(options.policy)
                          ? MODEL_ALWAYS
                          : MODEL_UNUSED,
                      &pipeline, err))
        return false;
    if (batch.format)
        batch.format->begin(&batch.document);
    bool ran = pipeline_run(pipeline, &invocation->operands, receive, &batch, err);
    progress_clear(&batch.progress);
    finish(&batch);
    return ran;
}

bool command_scan(struct invocation *invocation, struct error *err)
{
    return vet(invocation, false, err);
}

bool command_test(struct invocation *invocation, struct error *err)
{
    return vet(invocation, true, err);
}
