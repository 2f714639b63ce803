/* `rescan`: today's rules on every release. What got worse is queued, and nothing is revoked. */
#include "cli/output/progress.h"
#include "cli/output/submission_view.h"
#include "cli/vetting.h"
#include "lib/base/map.h"
#include "pipeline/pipeline.h"

struct rescan {
    struct invocation *invocation;
    struct registry *registry;
    const char *user;
    struct releases releases;
    struct map ids; /* by name */
    size_t next, live, queued;
    struct progress progress;
};

static bool feed(struct arena *arena, const struct bundle **bundle, const char **name, void *context, struct error *err)
{
    struct rescan *r = context;
    for (*bundle = NULL; r->next < r->releases.count && !*bundle; r->next++) {
        const struct release *release = &r->releases.items[r->next];
        if (release->withdrawn)
            continue;
        *name = name_format(r->invocation->arena, &release->name);
        map_put(r->invocation->arena, &r->ids, slice_of(*name), release->submission);
        if (registry_bundle(r->registry, arena, &release->digest, bundle, err))
            continue;
        *bundle = NULL;
        invocation_complain(r->invocation, EXIT_TROUBLE, "%s: %s", *name, err->message);
    }
    return true;
}

static bool receive(const struct vetted *vetted, void *context, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct rescan *r = context;
    struct invocation *invocation = r->invocation;
    const struct report *report = &vetted->report;
    const char *id = map_get(&r->ids, slice_of(report->source));
    struct findings worse = {0};
    struct submission submission;
    progress_clear(&r->progress);
    if (report->error || !registry_recheck(r->registry, arena, id, report, r->user, &worse, err))
        invocation_complain(invocation, EXIT_TROUBLE, "%s: %s", report->source,
                            report->error ? report->error : err->message);
    if (worse.count && invocation->format == FORMAT_TEXT) {
        output_line(&invocation->out, "%s got worse:", report->source);
        LIST_EACH (finding, &worse)
            output_line(&invocation->out, "  %s:%zu: %s: %s [%s]", finding->place.file, finding->place.line,
                        severity_name(finding->severity), finding->message, finding->rule);
    }
    if (worse.count && !(registry_submission(r->registry, arena, id, &submission, err) &&
                         submission_print_outcome(invocation, r->registry, &submission, err)))
        return false;
    invocation_raise(invocation, worse.count ? EXIT_FINDINGS : EXIT_DONE);
    r->live++;
    r->queued += worse.count > 0;
    progress_update(&r->progress, vetted->done, r->releases.count);
    return true;
}

bool command_rescan(struct invocation *invocation, struct error *err)
{
    CLEANUP(pipeline_cleanup) struct pipeline *pipeline = NULL;
    AUTO_REGISTRY *registry = NULL;
    struct pipeline_options options = {0};
    struct rescan rescan = {.invocation = invocation, .progress = progress_start()};
    if (!vetting_open_for_registry(invocation, &options, &pipeline, err) ||
        !invocation_log_in(invocation, &registry, &rescan.user, err) ||
        !registry_releases_of(registry, invocation->arena, NULL, &rescan.releases, err))
        return false;
    rescan.registry = registry;
    bool ran = pipeline_run_bundles(pipeline, feed, receive, &rescan, err);
    progress_clear(&rescan.progress);
    invocation_remark(invocation, "%zu release%s scanned, %zu queued for review", rescan.live, plural(rescan.live),
                      rescan.queued);
    return ran;
}
