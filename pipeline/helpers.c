#include "pipeline/helpers.h"

#include "importer/import.h"
#include "lib/skill/limits.h"
#include "lib/skill/report_json.h"
#include "pipeline/pipeline.h"
#include "sandbox-tester/tester.h"
#include "scanner/scanner.h"

static bool send_candidate(const struct candidate *candidate, void *socket, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct buffer message = {.arena = arena};
    candidate_encode(&message, candidate);
    return wire_send(*(const int *)socket, buffer_slice(&message), err);
}

static struct import_options import_options_of(const struct pipeline_options *options)
{
    return (struct import_options){.for_publishing = options->for_publishing};
}

void helper_find(int socket, const void *options)
{
    AUTO_ARENA *arena = arena_open();
    struct import_options import = import_options_of(options);
    struct slice source;
    struct error err;
    bool sent =
        wire_receive(arena, socket, LIMIT_MESSAGE_BYTES, WIRE_FOREVER, &source, &err) &&
        import_find(arena_copy(arena, source).ptr, &import, &(struct candidate_sink){send_candidate, &socket}, &err) &&
        wire_send(socket, SLICE(""), &err);
    (void)sent; /* the parent takes a missing last message as the failure */
}

struct worker {
    const struct pipeline_options *options;
    struct scanner *scanner;
    const struct error *broken; /* why the scanner could not be opened, or NULL */
};

static bool run_stages(const struct worker *worker, struct arena *arena, struct candidate *candidate,
                       const struct bundle **bundle, struct report *report, struct error *err)
{
    struct import_options import = import_options_of(worker->options);
    if (!import_bundle(arena, candidate, &import, bundle, report, err))
        return false;
    if (worker->broken)
        return fail(err, worker->broken->kind, "%s", worker->broken->message);
    if (!digest_parse(slice_of(rule_set_hash), &report->rules) ||
        !scanner_run(worker->scanner, arena, *bundle, &candidate->aside, report, err))
        return false;
    if (!worker->options->sandbox) {
        tester_skip(arena, *bundle, report);
        return true;
    }
    /* A report that may be published comes from a child that has seen no other skill. */
    scanner_rest(worker->scanner);
    return tester_run(arena, *bundle, report, err);
}

static bool vet_next(const struct worker *worker, int socket, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct wire_reader request = {.arena = arena};
    struct candidate candidate;
    if (!wire_receive(arena, socket, LIMIT_MESSAGE_BYTES, WIRE_FOREVER, &request.rest, err))
        return false;
    candidate_decode(&request, &candidate);

    const struct bundle *bundle = NULL;
    struct report report;
    struct error failure = {.message = "the rule set has no valid hash"};
    if (!run_stages(worker, arena, &candidate, &bundle, &report, &failure))
        report.error = failure.message;
    findings_sort(&report.findings);

    struct buffer reply = {.arena = arena};
    wire_put_string(&reply, report_format(arena, &report));
    files_encode(&reply, bundle && worker->options->for_publishing ? bundle_files(bundle) : &(struct files){0});
    return wire_send(socket, buffer_slice(&reply), err);
}

void helper_vet(int socket, const void *options)
{
    CLEANUP(scanner_cleanup) struct scanner *scanner = NULL;
    struct error opening, hung_up;
    bool opened = scanner_open(&scanner, &opening);
    struct worker worker = {options, scanner, opened ? NULL : &opening};
    while (vet_next(&worker, socket, &hung_up))
        continue;
}
