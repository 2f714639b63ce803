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

struct import_run {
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
    const struct import_run *import_run = context;
    const char *known;
    struct error unreadable; /* storing the skill will meet it again, and report it */
    return registry_find_mark(import_run->batch->registry, arena, key, &known, &unreadable) ? known : NULL;
}

static const char *find_shadower(struct import_run *import_run, const struct result *r)
{
    const struct placement *placement = &r->placement;
    const char *groups[] = {placement->group, placement->shared_group}, *first = NULL;
    LIST_EACH (finding, &r->report.findings)
        if (strcmp(finding->rule, "manifest/not-loaded") == 0)
            return NULL;
    for (size_t i = 0; i < COUNT_OF(groups) && groups[i] && r->report.has_run[STAGE_SCAN]; i++) {
        struct slice key = slice_of(arena_printf(import_run->arena, "%s\n%s", groups[i], r->report.name));
        first = i ? first : map_get(&import_run->loaded, key);
        if (!map_get(&import_run->loaded, key))
            map_put(import_run->arena, &import_run->loaded, key, arena_text(import_run->arena, r->report.source));
    }
    return !first && placement->is_below_bundled && shadow_is_bundled(r->report.name) ? "OpenClaw's own skill" : first;
}

/* One of this registry's own installs is not imported again. */
static bool recognise_install(struct import_run *import_run, struct arena *arena, struct result *r, struct error *err)
{
    struct registry *registry = import_run->batch->registry;
    struct verification v;
    struct releases releases;
    if (!fs_exists(path_join(arena, r->report.source, BUNDLE_RECEIPT_FOLDER)) || !registry_exists(registry))
        return true;
    if ((!import_run->verifier && !verifier_open(import_run->arena, registry, &import_run->verifier, err)) ||
        !verify_folder(import_run->verifier, arena, r->report.source, &v, err))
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
static struct submit_request request_for(const struct import_run *import_run, struct arena *arena,
                                         const struct vetted *vetted, const struct result *r)
{
    const struct report *report = &r->report;
    const struct origin *origin = &report->origin;
    bool is_copy = origin->changes == CHANGES_MADE;
    struct submit_request request = {vetted->bundle,
                                     report,
                                     import_run->user,
                                     .imports = true,
                                     .is_private = r->is_private,
                                     .upstream_owner = is_copy || r->is_private ? NULL : origin->owner,
                                     .slug = origin->slug,
                                     .key = vetted->is_recalled ? NULL : vetted->key,
                                     .marks = vetted->marks,
                                     .asks_model =
                                         invocation_option(import_run->batch->invocation, OPTION_MODEL) != NULL,
                                     .follows = import_run->batch->upstream != NULL,
                                     .dry_run = import_run->batch->dry_run};
    struct error unusable;
    if (import_run->owner)
        request.upstream_owner =
            strcmp(import_run->owner, name_handle(arena, slice_of(import_run->user))) == 0 ? NULL : import_run->owner;
    if (is_copy || !version_parse(arena, slice_of(origin->version), &request.version, &unusable))
        request.version = NULL;
    return request;
}

/* Else each run would have the two supersede one another. */
static bool check_no_rival(struct import_run *import_run, struct arena *arena, const struct submit_request *request,
                           struct error *err)
{
    enum { KEPT = 16 };
    const struct report *report = request->report;
    struct submit_request trial = *request;
    struct submission named;
    bool is_new;
    trial.dry_run = true;
    if (!registry_submit(import_run->batch->registry, arena, &trial, &named, &is_new, err))
        return true; /* the submission itself says why */
    const char *name = name_format(arena, &named.name);
    const char *rival = map_get(&import_run->named, slice_of(name));
    if (!rival)
        map_put(import_run->arena, &import_run->named, arena_copy(import_run->arena, slice_of(name)),
                arena_printf(import_run->arena, "%.*s", KEPT, report->digest.hex));
    return !rival || strncmp(rival, report->digest.hex, KEPT) == 0 ||
           fail(err, ERROR_REFUSED,
                "another skill of this import is also %s; rename one, or import it alone with --owner NAME", name);
}

static bool store(struct import_run *import_run, struct arena *arena, const struct vetted *vetted, struct result *r,
                  struct error *err)
{
    struct batch *batch = import_run->batch;
    struct submission submission;
    bool is_new, existed = registry_exists(batch->registry);
    if (vetted->known_as)
        return registry_submission(batch->registry, arena, vetted->known_as, &r->submission, err) &&
               registry_report(batch->registry, arena, &r->submission, &r->report, err);
    if (r->report.error && (!vetted->bundle || !r->report.has_run[STAGE_SCAN]))
        return fail(err, ERROR_INPUT, "%s", r->report.error);
    if (!recognise_install(import_run, arena, r, err) || r->is_signed)
        return r->is_signed;
    /* A hub's skill keeps its own name, even if another has the same content. */
    bool needs_no_name = r->placement.group || !r->report.origin.owner || r->report.origin.changes == CHANGES_MADE;
    if (needs_no_name && !import_run->owner && !r->report.error && !published_recognise(batch->registry, arena, r, err))
        return false;
    if (r->submission.id)
        return true;
    LIST_EACH (path, &vetted->own_files)
        LIST_PUSH(arena, &r->own_files, arena_text(arena, *path));
    bool is_personal = r->own_files.count && !batch->upstream && !invocation_option(batch->invocation, OPTION_PUBLIC);
    r->is_private = is_personal || invocation_option(batch->invocation, OPTION_PRIVATE);
    struct submit_request request = request_for(import_run, arena, vetted, r);
    if (!check_no_rival(import_run, arena, &request, err))
        return false;
    if (!registry_submit(batch->registry, arena, &request, &submission, &is_new, err)) {
        bool may_be_about_privacy = is_personal && err->kind == ERROR_REFUSED && strstr(err->message, "private");
        return may_be_about_privacy &&
               wrap(err, "it has files that may be your own, so it is private unless you pass --public");
    }
    struct error unpinned;
    if (!existed && !batch->dry_run && !pins_adopt(batch->registry, &unpinned))
        invocation_complain(batch->invocation, EXIT_DONE, "warning: %s", unpinned.message);
    r->submission = submission;
    r->outcome = is_new ? IMPORT_QUEUED : IMPORT_UNCHANGED;
    return true;
}

static bool await_verdict(const struct import_run *import_run, struct arena *arena, struct result *r, struct error *err)
{
    struct registry *registry = import_run->batch->registry;
    struct report own = r->report;
    if (import_run->is_remote && r->submission.id && !r->is_signed && !import_run->batch->dry_run) {
        if (!remote_await(registry, arena, &r->submission, err) ||
            !registry_report(registry, arena, &r->submission, &r->report, err))
            return false;
        r->report.source = own.source;
        r->report.origin = own.origin;
        r->report.left_out = own.left_out;
    }
    if (r->outcome == IMPORT_QUEUED && r->submission.state == STATE_BLOCKED)
        r->outcome = IMPORT_BLOCKED;
    return !r->report.error || r->is_signed || fail(err, ERROR_SYSTEM, "%s", r->report.error);
}

static bool find_approval(const struct import_run *import_run, struct arena *arena, struct result *r, struct error *err)
{
    struct releases releases = {0};
    if (r->report.digest.hex[0] &&
        !registry_releases_of(import_run->batch->registry, arena, &r->report.digest, &releases, err))
        return false;
    LIST_EACH (release, &releases)
        r->is_approved = r->is_approved || !release->withdrawn;
    return true;
}

static bool tell_next(struct import_run *import_run, struct error *err)
{
    struct batch *batch = import_run->batch;
    struct pending *next = &import_run->pending[import_run->told++ % WINDOW];
    AUTO_ARENA *arena = next->arena;
    struct result *r = &next->result;
    if (!r->error && !(await_verdict(import_run, arena, r, err) && find_approval(import_run, arena, r, err)))
        r->error = arena_text(arena, err->message);
    r->outcome = r->error ? IMPORT_FAILED : r->outcome;
    r->shadowed_by = find_shadower(import_run, r);
    invocation_raise(batch->invocation, r->error                               ? EXIT_TROUBLE
                                        : r->submission.state == STATE_BLOCKED ? EXIT_FINDINGS
                                                                               : EXIT_DONE);
    import_summary_add(&batch->import_summary, batch->invocation, r);
    progress_clear(&import_run->progress);
    batch->listen(batch, r);
    progress_update(&import_run->progress, import_run->told, import_run->known);
    return !ferror(batch->invocation->out.stream) || fail(err, ERROR_SYSTEM, "stopping early");
}

static bool receive(const struct vetted *vetted, void *context, struct error *err)
{
    struct import_run *import_run = context;
    struct pending *last = &import_run->pending[import_run->received++ % WINDOW];
    struct arena *arena = last->arena = arena_open();
    struct result *r = &last->result;
    *r = (struct result){.outcome = IMPORT_UNCHANGED, .report = vetted->report, .placement = vetted->placement};
    r->placement.group = arena_text(arena, r->placement.group);
    r->placement.shared_group = arena_text(arena, r->placement.shared_group);
    import_run->known = vetted->known;
    if (import_run->is_remote && !report_parse(arena, slice_of(report_format(arena, &vetted->report)), &r->report, err))
        abort(); /* it has just been read from that form */
    if (!store(import_run, arena, vetted, r, err))
        r->error = arena_text(arena, err->message);
    /* Every further skill would meet the same cap. */
    if (r->error && err->kind == ERROR_QUOTA)
        return wrap(err, "stopping early; the same command goes on from here");
    return (import_run->is_remote && import_run->received - import_run->told < WINDOW) || tell_next(import_run, err);
}

bool batch_run(struct batch *batch, const struct strings *sources, struct error *err)
{
    CLEANUP(pipeline_cleanup) struct pipeline *pipeline = NULL;
    struct invocation *invocation = batch->invocation;
    const char *owner = batch->upstream ? batch->upstream->owner : invocation_option(invocation, OPTION_OWNER);
    struct import_run import_run = {batch, invocation->arena,
                                    .owner = owner ? name_handle(invocation->arena, slice_of(owner)) : NULL,
                                    .progress = progress_start()};
    bool stores = !invocation_option(invocation, OPTION_DRY_RUN);
    struct pipeline_options options = {
        .sandbox = stores, .import = invocation_hub(invocation), .wants_bundles = stores, .recalls = stores};
    options.import.holds_back = true;
    options.import.shown_as = batch->shown_as;
    options.import.hub = batch->upstream ? batch->upstream->hub : options.import.hub;
    options.import.included = invocation->options[OPTION_INCLUDE];
    options.import.owner = invocation_option(invocation, OPTION_PRIVATE) ? "(private)" : import_run.owner;
    if (invocation_option(invocation, OPTION_PRIVATE) && invocation_option(invocation, OPTION_PUBLIC))
        return fail(err, ERROR_USAGE, "--private and --public cannot both hold");
    batch->dry_run = !stores;
    batch->import_summary = import_summary_start(invocation->arena, batch->dry_run);
    if (owner && !*import_run.owner)
        return fail(err, ERROR_USAGE, "--owner takes a name with an ASCII letter or digit, not '%s'", owner);
    if (!vetting_open_for_registry(invocation, &options, &pipeline, err) ||
        !invocation_log_in(invocation, &batch->registry, &import_run.user, err))
        return false;
    import_run.is_remote = registry_is_remote(batch->registry);
    api_be_patient(batch->registry);
    pipeline_use_memory(pipeline, recall, &import_run);
    bool ran = pipeline_run(pipeline, sources, receive, &import_run, err);
    for (struct error later; import_run.told < import_run.received;)
        ran = tell_next(&import_run, ran ? err : &later) && ran;
    progress_clear(&import_run.progress);
    verifier_cleanup(&import_run.verifier);
    return ran;
}

void batch_close(struct batch *batch)
{
    registry_cleanup(&batch->registry);
}
