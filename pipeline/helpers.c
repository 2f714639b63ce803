#include "pipeline/helpers.h"

#include "importer/import.h"
#include "lib/skill/limits.h"
#include "lib/skill/report_json.h"
#include "sandbox-tester/tester.h"

static bool send_candidate(const struct candidate *candidate, void *socket, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct buffer message = {.arena = arena};
    candidate_encode(&message, candidate);
    return wire_send(*(const int *)socket, buffer_slice(&message), err);
}

static struct import_options import_options_of(const struct helper_context *context)
{
    return (struct import_options){.for_publishing = context->options.for_publishing};
}

void helper_find(int socket, const void *context)
{
    AUTO_ARENA *arena = arena_open();
    struct import_options import = import_options_of(context);
    struct slice source;
    struct error err;
    bool sent =
        wire_receive(arena, socket, LIMIT_MESSAGE_BYTES, WIRE_FOREVER, &source, &err) &&
        import_find(arena_copy(arena, source).ptr, &import, &(struct candidate_sink){send_candidate, &socket}, &err) &&
        wire_send(socket, SLICE(""), &err);
    (void)sent; /* the parent takes a missing last message as the failure */
}

static bool run_stages(const struct helper_context *worker, struct arena *arena, struct candidate *candidate,
                       const struct bundle **bundle, struct report *report, struct error *err)
{
    struct import_options import = import_options_of(worker);
    struct usage usage = {0};
    if (!import_bundle(arena, candidate, &import, bundle, report, err) ||
        !scanner_run(worker->scanner, arena, *bundle, &candidate->aside, report,
                     worker->options.sandbox ? &usage : NULL, err))
        return false;
    if (!worker->options.sandbox) {
        tester_skip(arena, *bundle, report);
        return true;
    }
    /* A report that may be published comes from a child that has seen no other skill. */
    scanner_rest(worker->scanner);
    return tester_run(arena, *bundle, &usage, &(struct tester_options){worker->options.template, worker->lanes}, report,
                      err);
}

static bool vet_next(const struct helper_context *worker, int socket, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct wire_reader request = {.arena = arena};
    struct candidate candidate;
    if (!wire_receive(arena, socket, LIMIT_MESSAGE_BYTES, WIRE_FOREVER, &request.rest, err))
        return false;
    candidate_decode(&request, &candidate);

    const struct bundle *bundle = NULL;
    struct report report;
    struct error failure;
    if (!run_stages(worker, arena, &candidate, &bundle, &report, &failure))
        report.error = failure.message;
    if (worker->options.policy)
        policy_apply(worker->options.policy, arena, &report);
    baseline_apply(&worker->options.baseline, arena, &report);
    findings_sort(&report.findings);

    struct buffer reply = {.arena = arena};
    wire_put_string(&reply, report_format(arena, &report));
    files_encode(&reply, bundle && worker->options.for_publishing ? bundle_files(bundle) : &(struct files){0});
    return wire_send(socket, buffer_slice(&reply), err);
}

void helper_vet(int socket, const void *context)
{
    struct error hung_up;
    while (vet_next(context, socket, &hung_up))
        continue;
    scanner_rest(((const struct helper_context *)context)->scanner);
}
