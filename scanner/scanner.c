#include "scanner/scanner.h"

#include "lib/process/child.h"
#include "lib/skill/limits.h"
#include "lib/skill/report_json.h"
#include "scanner/agents/agent_settings.h"
#include "scanner/classifier/classifier.h"
#include "scanner/code/analysis.h"
#include "scanner/dependencies/osv.h"
#include "scanner/dependencies/packages.h"
#include "scanner/files/manifest.h"
#include "scanner/inspect.h"
#include "scanner/prose/claims.h"
#include "scanner/redacted_text.h"
#include "scanner/text/signatures.h"
#include "scanner/text/terms.h"

struct scanner {
    struct arena *arena;
    struct engines engines;
    struct digest rules;
    struct child child;
};

bool scanner_open(const struct scanner_options *options, struct scanner **out, struct error *err)
{
    struct arena *arena = arena_open();
    struct scanner *scanner = *out = ARENA_NEW(arena, struct scanner);
    struct engines *engines = &scanner->engines;
    struct digest local = {0}, advisories = {0};
    scanner->arena = arena;
    if (!terms_open(arena, &engines->terms, err) ||
        !signatures_open(arena, options->rules, &engines->signatures, &local, err) ||
        (!options->skips_classifier && !classifier_open(arena, &engines->classifier, err)) ||
        (options->osv && !osv_open(arena, options->osv, &engines->osv, err)))
        return false;
    if (engines->osv)
        advisories = osv_digest(engines->osv);
    if (options->rules || options->osv)
        scanner->rules = digest_of(slice_of(arena_printf(arena, "%s %s %s", rule_set_hash, local.hex, advisories.hex)));
    else
        memcpy(scanner->rules.hex, rule_set_hash, sizeof scanner->rules.hex);
    return true;
}

const struct digest *scanner_rules(const struct scanner *scanner)
{
    return &scanner->rules;
}

void scanner_rest(struct scanner *scanner)
{
    child_stop(&scanner->child);
}

void scanner_close(struct scanner *scanner)
{
    scanner_rest(scanner);
    terms_close(scanner->engines.terms);
    signatures_close(scanner->engines.signatures);
    arena_close(scanner->arena);
}

bool scanner_run_unconfined(struct scanner *scanner, struct arena *arena, const struct files *files, size_t aside,
                            struct report *report, struct usage *usage, struct error *err)
{
    struct scan scan = {.arena = arena,
                        .engines = &scanner->engines,
                        .files = files,
                        .files_aside = aside,
                        .report = report,
                        .usage = usage};
    struct texts texts = {0};
    LIST_EACH (file, files) {
        LIST_PUSH(arena, &texts, inspect_prepare(&scan, file));
        map_put(arena, &scan.texts, slice_of(file->path), *LIST_LAST(&texts));
    }
    scan.main = map_get(&scan.texts, slice_of(files->items[0].path));
    scan.machine = analysis_open(&scan);
    if (!manifest_read(&scan, err))
        return false;
    LIST_EACH (text, &texts)
        agent_settings_read(&scan, *text);
    if (scanner->engines.classifier)
        classifier_start(&scan, scanner->engines.classifier);
    for (size_t i = 0; i < texts.count && !scan.failure; i++)
        inspect_file(&scan, &files->items[i], texts.items[i]);
    analysis_finish(scan.machine);
    inspect_queued(&scan);
    if (scan.failure)
        return fail(err, ERROR_LIMIT, "%s", scan.failure);
    claims_settle(&scan);
    packages_finish(&scan);
    classifier_finish(&scan);
    if (usage && usage->wants_redacted_texts)
        redacted_text_collect(&scan, &texts);
    scan_finish(&scan);
    report->has_run[STAGE_SCAN] = true;
    return true;
}

struct job {
    struct scanner *scanner;
    struct arena *arena;
    struct report *report;
    struct usage *usage;
};

static bool scan_in_child(int parent, struct slice request, void *context, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct wire_reader reader = {.arena = arena, .rest = request};
    struct report report = {.source = "", .name = wire_get_string(&reader)};
    bool wants_usage = wire_get_number(&reader);
    struct usage usage = {.wants_redacted_texts = wire_get_number(&reader)};
    size_t aside = wire_get_number(&reader);
    struct files files = files_decode(&reader);
    struct buffer reply = {.arena = arena};
    if (!scanner_run_unconfined(((const struct job *)context)->scanner, arena, &files, aside, &report,
                                wants_usage ? &usage : NULL, err))
        return false;
    wire_put_string(&reply, report_format(arena, &report));
    usage_encode(&reply, &usage);
    return child_send(parent, buffer_slice(&reply), err);
}

/* Takes only what a scan has the right to say: not the digest, and nothing of the sandbox. */
static bool merge_reply(struct slice message, void *context, struct error *err)
{
    const struct job *job = context;
    struct report *report = job->report, reply;
    struct wire_reader reader = {.arena = job->arena, .rest = message};
    if (!report_parse(job->arena, wire_get_bytes(&reader), &reply, err))
        return false;
    if (job->usage)
        *job->usage = usage_decode(&reader);
    report->name = reply.name;
    report->version = reply.version;
    report->description = reply.description;
    report->has_run[STAGE_SCAN] = reply.has_run[STAGE_SCAN];
    report->has_run[STAGE_PROSE] = reply.has_run[STAGE_PROSE];
    report->classifier = reply.classifier;
    report->passages = reply.passages;
    report->unasked = reply.unasked;
    report->dependencies = reply.dependencies;
    report->patterns_only = reply.patterns_only;
    LIST_EACH (finding, &reply.findings) {
        finding->stage = finding->stage == STAGE_PROSE ? STAGE_PROSE : STAGE_SCAN;
        finding->accepted = NULL;
        LIST_PUSH(job->arena, &report->findings, *finding);
    }
    LIST_EACH (capability, &reply.capabilities) {
        capability->evidence &= CAPABILITY_DECLARED | CAPABILITY_FOUND;
        capabilities_add(job->arena, &report->capabilities, *capability);
    }
    LIST_EACH (gap, &reply.unread)
        LIST_PUSH(job->arena, &report->unread, *gap);
    return true;
}

bool scanner_run(struct scanner *scanner, struct arena *arena, const struct bundle *bundle, const struct files *aside,
                 struct report *report, struct usage *usage, struct error *err)
{
    AUTO_ARENA *scratch = arena_open();
    struct files files = {0};
    report->rules = scanner->rules;
    LIST_PUSH(scratch, &files, *bundle_main(bundle));
    LIST_EACH (file, bundle_files(bundle))
        if (file != bundle_main(bundle))
            LIST_PUSH(scratch, &files, *file);
    LIST_EACH (file, aside)
        LIST_PUSH(scratch, &files, *file);
    struct buffer request = {.arena = scratch};
    wire_put_string(&request, report->name);
    wire_put_number(&request, usage != NULL);
    wire_put_number(&request, usage && usage->wants_redacted_texts);
    wire_put_number(&request, aside->count);
    files_encode(&request, &files);

    struct child_job job = {
        .name = "the scanner",
        .confinement = {CONFINE_COMPUTE, NULL, LIMIT_CHILD_MEMORY},
        .seconds = LIMIT_SCAN_SECONDS,
        .frame_limit = LIMIT_MESSAGE_BYTES,
        .run = scan_in_child,
        .receive = merge_reply,
        .context = &(struct job){scanner, arena, report, usage},
    };
    return child_call(&scanner->child, &job, buffer_slice(&request), err) &&
           (report->has_run[STAGE_SCAN] || fail(err, ERROR_SYSTEM, "the scanner gave no result"));
}
