/* `submit`: vets a source's skills and queues them. */
#include "cli/output/report_text.h"
#include "cli/output/submission_view.h"
#include "cli/vetting.h"
#include "client/pins.h"
#include "client/remote/remote.h"
#include "lib/base/map.h"
#include "lib/skill/report_json.h"
#include "lib/skill/version.h"
#include "pipeline/pipeline.h"

struct submitter {
    struct invocation *invocation;
    struct registry *registry;
    const char *user, *version;
    struct LIST_OF(struct sent {
        struct submission submission;
        bool is_new;
        const char *source;
    }) pending;         /* at a server */
    struct map sources; /* by slug */
};

static bool print_result(const struct submitter *submitter, const struct report *report,
                         const struct submission *submission, bool is_new, struct error *err)
{
    struct invocation *invocation = submitter->invocation;
    if (submission->state == STATE_BLOCKED)
        invocation_raise(invocation, EXIT_FINDINGS);
    if (invocation->format == FORMAT_TEXT) {
        if (submission->state != STATE_VETTING)
            report_print_findings(&invocation->out, report);
        report_print_opinions(&invocation->out, report);
        LIST_EACH (gap, &report->left_out)
            output_line(&invocation->out, "Left out %s: %s", gap->file, gap->reason);
        if (submission->state != STATE_VETTING)
            report_print_verdict(&invocation->out, report);
        if (name_loses_letters(slice_of(report->name)))
            output_line(&invocation->out, "A slug cannot hold all of the name \"%s\", so it is %s.", report->name,
                        submission->name.slug);
        if (!is_new)
            output_line(&invocation->out, "The same content was submitted before:");
        else if (submission->replaces)
            output_line(&invocation->out, "This supersedes submission %s.", submission->replaces);
    }
    if (!submission_print_sent(invocation, submitter->registry, submission, report->source, err))
        return false;
    if (report->error)
        invocation_complain(invocation, EXIT_TROUBLE, "%s: %s", report->source, report->error);
    return true;
}

static bool print_servers_result(const struct submitter *submitter, struct sent *sent, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct report report;
    if (!invocation_option(submitter->invocation, OPTION_NO_WAIT) &&
        !remote_await(submitter->registry, arena, &sent->submission, err))
        return false;
    if (!registry_report(submitter->registry, arena, &sent->submission, &report, err))
        return false;
    report.source = sent->source;
    return print_result(submitter, &report, &sent->submission, sent->is_new, err);
}

static bool store(struct submitter *submitter, const struct vetted *vetted, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const struct report *report = &vetted->report;
    struct submit_request request = {vetted->bundle,
                                     report,
                                     submitter->user,
                                     .version = submitter->version,
                                     .owner = invocation_option(submitter->invocation, OPTION_OWNER),
                                     .asks_model = invocation_option(submitter->invocation, OPTION_MODEL) != NULL,
                                     .is_private = invocation_option(submitter->invocation, OPTION_PRIVATE) != NULL};
    bool is_remote = registry_is_remote(submitter->registry);
    struct submission submission;
    bool is_new, existed = registry_exists(submitter->registry);
    /* What was never read is bad input, not a submission: it leaves no trace in the registry. */
    if (!vetted->bundle || !report->has_run[STAGE_SCAN])
        return fail(err, ERROR_INPUT, "%s", report->error);
    struct arena *lasting = submitter->invocation->arena;
    struct slice slug = slice_of(name_slugify(lasting, slice_of(report->name)));
    const char *rival = slug.len ? map_get(&submitter->sources, slug) : NULL;
    if (rival)
        return fail(err, ERROR_REFUSED, "it would supersede %s, which is also called %s", rival, slug.ptr);
    map_put(lasting, &submitter->sources, slug, arena_text(lasting, report->source));
    if (!registry_submit(submitter->registry, is_remote ? lasting : arena, &request, &submission, &is_new, err))
        return false;
    struct error unpinned;
    if (!existed && !pins_adopt(submitter->registry, &unpinned))
        invocation_complain(submitter->invocation, EXIT_DONE, "warning: %s", unpinned.message);
    if (is_remote)
        LIST_PUSH(lasting, &submitter->pending, {submission, is_new, arena_text(lasting, report->source)});
    return is_remote || print_result(submitter, report, &submission, is_new, err);
}

static bool receive(const struct vetted *vetted, void *context, struct error *err)
{
    struct submitter *submitter = context;
    if (store(submitter, vetted, err))
        return true;
    struct report refused = vetted->report;
    refused.error = err->message;
    if (submitter->invocation->format == FORMAT_JSON)
        output_json(&submitter->invocation->out, report_to_json(&refused));
    invocation_complain(submitter->invocation, EXIT_TROUBLE, "%s: %s", refused.source, refused.error);
    return true;
}

bool command_submit(struct invocation *invocation, struct error *err)
{
    CLEANUP(pipeline_cleanup) struct pipeline *pipeline = NULL;
    AUTO_REGISTRY *registry = NULL;
    struct pipeline_options options = {.sandbox = true, .import.for_publishing = true, .wants_bundles = true};
    struct submitter submitter = {.invocation = invocation};
    const char *version = invocation_option(invocation, OPTION_VERSION);
    if ((version && !version_parse(invocation->arena, slice_of(version), &submitter.version, err)) ||
        !vetting_open_for_registry(invocation, &options, &pipeline, err) ||
        !invocation_log_in(invocation, &registry, &submitter.user, err))
        return false;
    submitter.registry = registry;
    if (!pipeline_run(pipeline, &invocation->operands, receive, &submitter, err))
        return false;
    LIST_EACH (sent, &submitter.pending)
        if (!print_servers_result(&submitter, sent, err))
            invocation_complain(invocation, EXIT_TROUBLE, "%s", err->message);
    return true;
}
