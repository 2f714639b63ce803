#include "pipeline/stages.h"

#include "importer/import.h"
#include "importer/local_state.h"
#include "lib/base/build.h"
#include "lib/base/clock.h"
#include "lib/base/map.h"
#include "lib/skill/capability_list.h"
#include "lib/skill/language.h"
#include "lib/skill/report_json.h"
#include "pipeline/model_process.h"
#include "sandbox/template/resolve.h"

struct vetting {
    const struct helper_context *worker;
    struct arena *arena;
    struct candidate *candidate;
    stages_recall *recall;
    int socket;
    struct vetted *out;
    struct usage usage;
};

/* Only where that is plain to see. Otherwise the folder's name may be the skill's. */
static bool names_itself(struct slice main)
{
    size_t end = slice_find(main, SLICE("\n---"));
    size_t at = slice_find(slice_range(main, 0, end), SLICE("\nname: "));
    return slice_starts(main, "---") && end != SLICE_NONE && at != SLICE_NONE &&
           slice_span(slice_from(main, at + strlen("\nname: ")), SET_ALNUM);
}

/* Everything that a report depends on, but for what is put back into a recalled one. */
static const char *key_of(const struct vetting *p)
{
    const struct report *report = &p->out->report;
    const struct policy *policy = p->worker->options.policy;
    struct buffer all = {.arena = p->arena};
    buffer_printf(&all, SKILLVET_VERSION " %s %s %s %s", report->digest.hex, scanner_rules(p->worker->scanner)->hex,
                  policy ? policy_digest(policy)->hex : "",
                  names_itself(bundle_main(p->out->bundle)->bytes) ? "" : report->name);
    buffer_add_text(&all, p->worker->options.packages ? " packages" : "");
    if (p->worker->options.asks_model)
        buffer_add_text(&all, model_stage_digest(p->worker->options.model_stage).hex);
    LIST_EACH (finding, &report->findings)
        buffer_printf(&all, "\n%s %s %s", finding->place.file, finding->place.excerpt, finding->message);
    struct digest key = digest_of(buffer_slice(&all));
    return arena_text(p->arena, key.hex);
}

static bool recall_report(struct vetting *p)
{
    struct report *report = &p->out->report, earlier;
    struct error unusable;
    p->out->key = p->recall ? key_of(p) : NULL;
    const char *json = p->recall ? p->recall(p->arena, p->out->key, &p->socket) : NULL;
    if (!json || !report_parse(p->arena, slice_of(json), &earlier, &unusable) || earlier.error ||
        earlier.model.failure || !earlier.has_run[STAGE_SANDBOX] || !digest_equal(&earlier.digest, &report->digest))
        return false;
    earlier.source = report->source;
    earlier.origin = report->origin;
    earlier.left_out = report->left_out;
    *report = earlier;
    p->out->is_recalled = true;
    return true;
}

static bool wants_model(const struct vetting *p)
{
    return p->worker->options.asks_model || p->candidate->model_tokens;
}

static bool scan(struct vetting *p, const struct files *aside, struct error *err)
{
    p->usage = (struct usage){.wants_redacted_texts = wants_model(p)};
    return scanner_run(p->worker->scanner, p->arena, p->out->bundle, aside, &p->out->report,
                       p->worker->options.sandbox || wants_model(p) ? &p->usage : NULL, err);
}

/* What came from a hub as it is holds no secret of this user's. */
static bool is_own_secret(const struct vetting *p, const struct finding *finding)
{
    return p->candidate->is_local && strcmp(finding->rule, "secret/shipped-credential") == 0 &&
           (p->candidate->origin.changes != CHANGES_NONE || fingerprint_is_dot_path(finding->place.file));
}

/* A report may be published, so it quotes nothing that is held back. But a harmful file does not escape that way. */
static bool start_over_without_held(struct vetting *p, struct error *err)
{
    struct findings first = p->out->report.findings;
    struct map flagged = {0};
    if (!import_rebundle(p->arena, p->candidate, &p->out->bundle, &p->out->report, err))
        return false;
    findings_sort(&first);
    LIST_EACH (finding, &first) {
        const struct file *held = files_find(&p->candidate->held, finding->place.file);
        if (finding->severity < SEVERITY_HIGH || !held || !map_add(p->arena, &flagged, slice_of(held->path)))
            continue;
        struct finding unquoted =
            finding_make(p->arena, rule_get("coverage/unread"), place_of_file(held->path, ""),
                         arena_printf(p->arena, "it is held back, and matches %s", finding->rule));
        /* A user's notes may well tell of an attack, which a script does not. */
        if (language_is_script(language_of_file(slice_of(held->path), held->bytes)))
            unquoted.severity = finding->severity;
        LIST_PUSH(p->arena, &p->out->report.findings, unquoted);
    }
    return true;
}

static bool scan_and_hold_back(struct vetting *p, struct error *err)
{
    struct candidate *candidate = p->candidate;
    if (!candidate->held.count && recall_report(p))
        return true;
    if (!scan(p, candidate->held.count ? &candidate->held : &candidate->aside, err))
        return false;
    LIST_EACH (finding, &p->out->report.findings)
        if (is_own_secret(p, finding))
            local_state_hold_file(p->arena, candidate, finding->place.file);
    return !candidate->held.count ||
           (start_over_without_held(p, err) && (recall_report(p) || scan(p, &candidate->aside, err)));
}

static bool run_import(struct vetting *p, struct error *err)
{
    return import_bundle(p->arena, p->candidate, &p->worker->options.import, &p->out->bundle, &p->out->report, err);
}

static bool run_scan(struct vetting *p, struct error *err)
{
    if (!scan_and_hold_back(p, err))
        return false;
    LIST_EACH (finding, &p->out->report.findings) {
        if (!is_own_secret(p, finding))
            continue;
        p->out->bundle = NULL;
        return fail(err, ERROR_REFUSED,
                    "%s:%zu holds what looks like a live credential, and cannot be held back; move that to a variable",
                    finding->place.file, finding->place.line);
    }
    return true;
}

static int by_score(const void *left, const void *right)
{
    const struct passage *a = left, *b = right;
    int by_file = strcmp(b->file, a->file); /* which puts the skill's own files before the page of its servers */
    return a->score != b->score ? ORDER(b->score, a->score) : by_file ? by_file : ORDER(a->line, b->line);
}

/* Scans a file that is not the bundle's own, beside its main file. */
static bool scan_further(struct vetting *p, struct file file, struct report *out, struct error *err)
{
    struct file files[] = {*bundle_main(p->out->bundle), file};
    const struct bundle *bundle;
    *out = (struct report){.name = p->out->report.name};
    bool scanned = bundle_make(p->arena, &(struct files){files, COUNT_OF(files), 0}, &bundle, err) &&
                   scanner_run(p->worker->scanner, p->arena, bundle, &(struct files){0}, out, NULL, err);
    scanner_rest(p->worker->scanner);
    return scanned;
}

/* What the OSV export knows against the locked versions, the indirect ones too. */
static bool check_lock(struct vetting *p, const char *path, const char *text, struct error *err)
{
    struct report again;
    if (!text || !p->worker->options.scanner.osv)
        return true;
    if (!scan_further(p, (struct file){path, slice_of(text)}, &again, err))
        return false;
    LIST_EACH (finding, &again.findings)
        if (strcmp(finding->place.file, path) == 0 &&
            slice_among(slice_of(finding->rule), "supply/malicious-package supply/vulnerable-package"))
            LIST_PUSH(p->arena, &p->out->report.findings, *finding);
    return true;
}

/* `*out` stays as it is if the skill has nothing to install. */
static bool install_packages(struct vetting *p, const struct template **out, struct error *err)
{
    struct report *report = &p->out->report;
    struct template *template = ARENA_NEW(p->arena, struct template);
    if (!p->worker->options.packages || !report->dependencies.count)
        return true;
    if (!resolve_dependencies(p->arena, p->out->bundle, report, err))
        return wrap(err, "resolving its packages");
    if (report->unresolved.count) {
        const struct gap *first = report->unresolved.items;
        LIST_PUSH(p->arena, &report->findings,
                  finding_make(p->arena, rule_get("sandbox/package-missing"),
                               place_of_file(bundle_main(p->out->bundle)->path, first->file), first->reason));
    }
    if (!package_lock_has(&report->lock))
        return true;
    *out = template;
    return check_lock(p, "(locked)/requirements.txt", report->lock.pip, err) &&
           check_lock(p, "(locked)/package-lock.json", report->lock.npm, err) &&
           (resolve_environment(p->arena, &report->lock, template, err) || wrap(err, "installing its packages"));
}

/* What the bundle's MCP servers said of their tools goes through the scanner as one more page. */
static bool scan_tool_descriptions(struct vetting *p, struct error *err)
{
    static const char page[] = "(what its MCP servers say).md";
    struct report *report = &p->out->report, again;
    struct buffer text = {.arena = p->arena};
    struct map seen = {0};
    LIST_EACH (run, &report->runs)
        LIST_EACH (tool, &run->tools)
            if (map_add(p->arena, &seen, slice_of(*tool)))
                buffer_printf(&text, "%s\n\n", *tool);
    if (!text.len)
        return true;
    if (!scan_further(p, (struct file){page, buffer_slice(&text)}, &again, err))
        return false;
    LIST_EACH (passage, &again.passages)
        if (strcmp(passage->file, page) == 0)
            LIST_PUSH(p->arena, &report->passages, *passage);
    LIST_SORT(&report->passages, by_score);
    report->passages.count = MIN(report->passages.count, MOST_PASSAGES);
    LIST_EACH (finding, &again.findings)
        if (strcmp(finding->place.file, page) == 0)
            LIST_PUSH(p->arena, &report->findings, *finding);
    return true;
}

static void list_as_not_run(struct vetting *p)
{
    struct report *report = &p->out->report;
    LIST_EACH (file, bundle_files(p->out->bundle))
        if (language_is_program(file))
            LIST_PUSH(p->arena, &report->not_run, {file->path, "a scan runs nothing"});
    report->scripts = report->not_run.count;
}

static bool run_sandbox(struct vetting *p, struct error *err)
{
    const struct pipeline_options *options = &p->worker->options;
    struct report *report = &p->out->report;
    if (!BUILD_IS_FULL || !options->sandbox) {
        list_as_not_run(p);
        return true;
    }
    /* A report that may be published comes from a child that has seen no other skill. */
    scanner_rest(p->worker->scanner);
    int64_t start = clock_milliseconds();
    const struct template *template = options->template;
    bool ran =
        install_packages(p, &template, err) &&
        tester_run(p->arena, p->out->bundle, &p->usage,
                   &(struct tester_options){template, p->worker->core_pool, p->candidate->sandbox_ms}, report, err);
    p->out->sandbox_ms = (size_t)(clock_milliseconds() - start);
    return ran && scan_tool_descriptions(p, err);
}

static bool run_model(struct vetting *p, struct error *err)
{
    (void)err; /* its failure is in the report, and the policy decides what that means */
    if (!wants_model(p))
        return true;
    uint64_t most_tokens = p->candidate->model_tokens ? p->candidate->model_tokens : MODEL_STAGE_NO_CAP;
    model_process_run(p->worker->options.model_stage, p->socket, p->arena,
                      (struct model_input){p->out->bundle, p->usage.redacted_texts, .most_tokens = most_tokens},
                      &p->out->report);
    policy_check_stages(p->worker->options.policy, p->arena, &p->out->report);
    return true;
}

/* They run in this order, until one fails or the report turns out to be known from an earlier import. */
static bool (*const stages[STAGE_COUNT])(struct vetting *, struct error *) = {
    [STAGE_IMPORT] = run_import,   [STAGE_SCAN] = run_scan,
    [STAGE_PROSE] = NULL, /* it reads what the scan decodes, so it runs within the scan */
    [STAGE_SANDBOX] = run_sandbox, [STAGE_MODEL] = run_model,
};

void stages_run(const struct helper_context *worker, struct arena *arena, struct candidate *candidate,
                stages_recall *recall, int socket, struct vetted *out)
{
    struct error failure;
    *out = (struct vetted){0};
    struct vetting p = {worker, arena, candidate, recall, socket, .out = out};
    for (enum stage stage = 0; stage < STAGE_COUNT && !out->report.error && !out->is_recalled; stage++)
        if (stages[stage] && !stages[stage](&p, &failure))
            out->report.error = arena_text(arena, failure.message);
    if (worker->options.sandbox)
        scanner_rest(worker->scanner);
    capabilities_settle(arena, &out->report.capabilities);
    if (worker->options.policy && !out->is_recalled)
        policy_apply(worker->options.policy, arena, &out->report);
    baseline_apply(&worker->options.baseline, arena, &out->report);
    findings_sort(&out->report.findings);
}
