#include "cli/commands/import/batch.h"

#include "cli/commands/import/published.h"
#include "cli/output/progress.h"
#include "cli/vetting.h"
#include "client/pins.h"
#include "client/remote/remote.h"
#include "client/shadow.h"
#include "client/verify.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/report_json.h"
#include "lib/skill/version.h"

/* How many results may wait for a server, so that its workers have work meanwhile. */
enum { WINDOW = 16 };

struct pending {
    struct arena *arena;
    struct result result;
};

struct runner {
    struct batch *batch;
    struct arena *arena;
    const char *user, *owner; /* `owner` is NULL unless it was chosen */
    struct verifier *verifier;
    struct map loaded; /* a group and a name, to the source that has them first */
    struct map named;  /* a name that this run has used, to the start of its digest */
    struct progress progress;
    bool is_remote;
    struct pending pending[WINDOW]; /* a ring */
    size_t received, told, known;
};

static const char *recall(struct arena *arena, const char *key, void *context)
{
    const struct runner *runner = context;
    const char *known;
    struct error unreadable; /* storing the skill will meet it again, and report it */
    return registry_recall(runner->batch->registry, arena, key, &known, &unreadable) ? known : NULL;
}

static const char *find_shadower(struct runner *runner, const struct result *r)
{
    const struct placement *placement = &r->placement;
    const char *groups[] = {placement->group, placement->shared_group}, *first = NULL;
    LIST_EACH (finding, &r->report.findings)
        if (strcmp(finding->rule, "manifest/not-loaded") == 0)
            return NULL;
    for (size_t i = 0; i < COUNT_OF(groups) && groups[i] && r->report.scanned; i++) {
        struct slice key = slice_of(arena_printf(runner->arena, "%s\n%s", groups[i], r->report.name));
        first = i ? first : map_get(&runner->loaded, key);
        if (!map_get(&runner->loaded, key))
            map_put(runner->arena, &runner->loaded, key, arena_text(runner->arena, r->report.source));
    }
    return !first && placement->is_below_bundled && shadow_is_bundled(r->report.name) ? "OpenClaw's own skill" : first;
}

/* One of this registry's own installs is not imported again. */
static bool recognise_install(struct runner *runner, struct arena *arena, struct result *r, struct error *err)
{
    struct registry *registry = runner->batch->registry;
    struct verification v;
    struct releases releases;
    if (!fs_exists(path_join(arena, r->report.source, BUNDLE_RECEIPT_FOLDER)) || !registry_exists(registry))
        return true;
    if ((!runner->verifier && !verifier_open(runner->arena, registry, &runner->verifier, err)) ||
        !verify_folder(runner->verifier, arena, r->report.source, &v, err))
        return false;
    if (!v.signed_release)
        return true;
    const struct name *name = &v.attestation.name;
    r->report.origin = (struct origin){name->owner, name->slug, name->version, .pinned = v.receipt.pinned,
                                       .changes = r->report.origin.changes};
    if (v.receipt.is_confined && !verify_is_edited(&v)) {
        r->report.digest = v.attestation.digest;
        r->report.origin.changes = CHANGES_NONE;
    }
    if (!digest_equal(&v.attestation.digest, &r->report.digest))
        return true;
    if (!registry_releases_of(registry, arena, &v.attestation.digest, &releases, err))
        return false;
    LIST_EACH (release, &releases)
        if (strcmp(name_format(arena, &release->name), name_format(arena, name)) == 0 &&
            !registry_submission(registry, arena, release->submission, &r->submission, err))
            return false;
    r->is_signed = r->submission.id != NULL;
    return true;
}

/* An edited copy is no longer its upstream owner's, nor that version. */
static struct submit_request request_for(const struct runner *runner, struct arena *arena, const struct vetted *vetted,
                                         const struct result *r)
{
    const struct report *report = &r->report;
    const struct origin *origin = &report->origin;
    bool is_copy = origin->changes == CHANGES_MADE;
    struct submit_request request = {vetted->bundle,
                                     report,
                                     runner->user,
                                     .imports = true,
                                     .is_private = r->is_private,
                                     .upstream_owner = is_copy || r->is_private ? NULL : origin->owner,
                                     .slug = origin->slug,
                                     .key = vetted->is_recalled ? NULL : vetted->key,
                                     .marks = vetted->marks,
                                     .asks_model = call_option(runner->batch->call, OPTION_MODEL) != NULL,
                                     .dry_run = runner->batch->dry_run};
    struct error unusable;
    if (runner->owner)
        request.upstream_owner =
            strcmp(runner->owner, name_handle(arena, slice_of(runner->user))) == 0 ? NULL : runner->owner;
    if (is_copy || !version_parse(arena, slice_of(origin->version), &request.version, &unusable))
        request.version = NULL;
    return request;
}

/* Else each run would have the two supersede one another. */
static bool check_no_rival(struct runner *runner, struct arena *arena, const struct submit_request *request,
                           struct error *err)
{
    enum { KEPT = 16 };
    const struct report *report = request->report;
    struct submit_request trial = *request;
    struct submission named;
    bool is_new;
    trial.dry_run = true;
    if (!registry_submit(runner->batch->registry, arena, &trial, &named, &is_new, err))
        return true; /* the submission itself says why */
    const char *name = name_format(arena, &named.name);
    const char *rival = map_get(&runner->named, slice_of(name));
    if (!rival)
        map_put(runner->arena, &runner->named, arena_copy(runner->arena, slice_of(name)),
                arena_printf(runner->arena, "%.*s", KEPT, report->digest.hex));
    return !rival || strncmp(rival, report->digest.hex, KEPT) == 0 ||
           fail(err, ERROR_REFUSED,
                "another skill of this import is also %s; rename one, or import it alone with --owner NAME", name);
}

static bool store(struct runner *runner, struct arena *arena, const struct vetted *vetted, struct result *r,
                  struct error *err)
{
    struct batch *batch = runner->batch;
    struct submission submission;
    bool is_new, existed = registry_exists(batch->registry);
    if (vetted->earlier)
        return registry_submission(batch->registry, arena, vetted->earlier, &r->submission, err) &&
               registry_report(batch->registry, arena, &r->submission, &r->report, err);
    if (r->report.error && (!vetted->bundle || !r->report.scanned))
        return fail(err, ERROR_INPUT, "%s", r->report.error);
    if (!recognise_install(runner, arena, r, err) || r->is_signed)
        return r->is_signed;
    /* A hub's skill keeps its own name, even if another has the same content. */
    bool needs_no_name = r->placement.group || !r->report.origin.owner || r->report.origin.changes == CHANGES_MADE;
    if (needs_no_name && !runner->owner && !r->report.error && !published_recognise(batch->registry, arena, r, err))
        return false;
    if (r->submission.id)
        return true;
    LIST_EACH (path, &vetted->own_files)
        LIST_PUSH(arena, &r->own_files, arena_text(arena, *path));
    bool is_personal = r->own_files.count && !call_option(batch->call, OPTION_PUBLIC);
    r->is_private = is_personal || call_option(batch->call, OPTION_PRIVATE);
    struct submit_request request = request_for(runner, arena, vetted, r);
    if (!check_no_rival(runner, arena, &request, err))
        return false;
    if (!registry_submit(batch->registry, arena, &request, &submission, &is_new, err)) {
        bool may_be_about_privacy = is_personal && err->kind == ERROR_REFUSED && strstr(err->message, "private");
        return may_be_about_privacy &&
               wrap(err, "it has files that may be your own, so it is private unless you pass --public");
    }
    struct error unpinned;
    if (!existed && !batch->dry_run && !pins_adopt(batch->registry, &unpinned))
        call_complain(batch->call, EXIT_DONE, "warning: %s", unpinned.message);
    r->submission = submission;
    r->outcome = is_new ? IMPORT_QUEUED : IMPORT_UNCHANGED;
    return true;
}

static bool await_verdict(const struct runner *runner, struct arena *arena, struct result *r, struct error *err)
{
    struct registry *registry = runner->batch->registry;
    struct report own = r->report;
    if (runner->is_remote && r->submission.id && !r->is_signed && !runner->batch->dry_run) {
        if (!remote_await(registry, arena, &r->submission, err) ||
            !registry_report(registry, arena, &r->submission, &r->report, err))
            return false;
        r->report.source = own.source;
        r->report.origin = own.origin;
        r->report.left_out = own.left_out;
    }
    if (r->outcome == IMPORT_QUEUED && strcmp(r->submission.state, STATE_BLOCKED) == 0)
        r->outcome = IMPORT_BLOCKED;
    return !r->report.error || r->is_signed || fail(err, ERROR_SYSTEM, "%s", r->report.error);
}

static bool find_approval(const struct runner *runner, struct arena *arena, struct result *r, struct error *err)
{
    struct releases releases = {0};
    if (r->report.digest.hex[0] &&
        !registry_releases_of(runner->batch->registry, arena, &r->report.digest, &releases, err))
        return false;
    LIST_EACH (release, &releases)
        r->is_approved = r->is_approved || !release->withdrawn;
    return true;
}

static bool tell_next(struct runner *runner, struct error *err)
{
    struct batch *batch = runner->batch;
    struct pending *next = &runner->pending[runner->told++ % WINDOW];
    AUTO_ARENA *arena = next->arena;
    struct result *r = &next->result;
    if (!r->error && !(await_verdict(runner, arena, r, err) && find_approval(runner, arena, r, err)))
        r->error = arena_text(arena, err->message);
    r->outcome = r->error ? IMPORT_FAILED : r->outcome;
    r->shadowed_by = find_shadower(runner, r);
    call_raise(batch->call, r->error                                                 ? EXIT_TROUBLE
                            : slice_is(slice_of(r->submission.state), STATE_BLOCKED) ? EXIT_FINDINGS
                                                                                     : EXIT_DONE);
    tally_add(&batch->tally, r);
    progress_clear(&runner->progress);
    batch->listen(batch, r);
    progress_update(&runner->progress, runner->told, runner->known);
    return !ferror(batch->call->out.stream) || fail(err, ERROR_SYSTEM, "stopping early");
}

static bool receive(const struct vetted *vetted, void *context, struct error *err)
{
    struct runner *runner = context;
    struct pending *last = &runner->pending[runner->received++ % WINDOW];
    struct arena *arena = last->arena = arena_open();
    struct result *r = &last->result;
    *r = (struct result){.outcome = IMPORT_UNCHANGED, .report = vetted->report, .placement = vetted->placement};
    r->placement.group = arena_text(arena, r->placement.group);
    r->placement.shared_group = arena_text(arena, r->placement.shared_group);
    runner->known = vetted->known;
    if (runner->is_remote && !report_parse(arena, slice_of(report_format(arena, &vetted->report)), &r->report, err))
        abort(); /* it has just been read from that form */
    if (!store(runner, arena, vetted, r, err))
        r->error = arena_text(arena, err->message);
    /* Every further skill would meet the same cap. */
    if (r->error && err->kind == ERROR_QUOTA)
        return wrap(err, "stopping early; the same command goes on from here");
    return (runner->is_remote && runner->received - runner->told < WINDOW) || tell_next(runner, err);
}

bool batch_run(struct batch *batch, const struct strings *sources, struct error *err)
{
    CLEANUP(pipeline_cleanup) struct pipeline *pipeline = NULL;
    struct invocation *call = batch->call;
    const char *owner = call_option(call, OPTION_OWNER);
    struct runner runner = {batch, call->arena, .owner = owner ? name_handle(call->arena, slice_of(owner)) : NULL,
                            .progress = progress_start()};
    bool stores = !call_option(call, OPTION_DRY_RUN);
    struct pipeline_options options = {
        .sandbox = stores, .import = call_hub(call), .wants_bundles = stores, .recalls = stores};
    options.import.holds_back = true;
    options.import.included = call->options[OPTION_INCLUDE];
    options.import.owner = call_option(call, OPTION_PRIVATE) ? "(private)" : runner.owner;
    if (call_option(call, OPTION_PRIVATE) && call_option(call, OPTION_PUBLIC))
        return fail(err, ERROR_USAGE, "--private and --public cannot both hold");
    batch->dry_run = !stores;
    batch->tally = tally_start(call->arena, batch->dry_run);
    if (owner && !*runner.owner)
        return fail(err, ERROR_USAGE, "--owner takes a name with an ASCII letter or digit, not '%s'", owner);
    if (!vetting_open_for_registry(call, &options, &pipeline, err) ||
        !call_log_in(call, &batch->registry, &runner.user, err))
        return false;
    runner.is_remote = registry_is_remote(batch->registry);
    api_be_patient(batch->registry);
    pipeline_use_memory(pipeline, recall, &runner);
    bool ran = pipeline_run(pipeline, sources, receive, &runner, err);
    for (struct error later; runner.told < runner.received;)
        ran = tell_next(&runner, ran ? err : &later) && ran;
    progress_clear(&runner.progress);
    verifier_cleanup(&runner.verifier);
    return ran;
}

void batch_close(struct batch *batch)
{
    registry_cleanup(&batch->registry);
}
