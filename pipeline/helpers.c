#include "pipeline/helpers.h"

#include "importer/import.h"
#include "lib/skill/limits.h"
#include "lib/skill/report_json.h"
#include "pipeline/stages.h"

static bool send_candidate(const struct candidate *candidate, void *socket, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct buffer message = {.arena = arena};
    wire_put_number(&message, HELPER_RESULT);
    candidate_encode(&message, candidate);
    return wire_send(*(const int *)socket, buffer_slice(&message), err);
}

static const char *ask(struct arena *arena, const char *key, void *socket)
{
    struct buffer question = {.arena = arena};
    struct slice answer;
    struct error hung_up;
    wire_put_number(&question, HELPER_QUESTION);
    wire_put_string(&question, key);
    return wire_send(*(const int *)socket, buffer_slice(&question), &hung_up) &&
                   wire_receive(arena, *(const int *)socket, LIMIT_REPORT_BYTES, WIRE_FOREVER, &answer, &hung_up) &&
                   answer.len
               ? arena_string(arena, answer)
               : NULL;
}

void helper_find(int socket, const void *context)
{
    AUTO_ARENA *arena = arena_open();
    const struct pipeline_options *options = &((const struct helper_context *)context)->options;
    struct import_options import = options->import;
    import.recall = options->recalls ? ask : NULL;
    import.context = &socket;
    struct slice source;
    struct error err;
    bool sent =
        wire_receive(arena, socket, LIMIT_MESSAGE_BYTES, WIRE_FOREVER, &source, &err) &&
        import_find(arena_copy(arena, source).ptr, &import, &(struct candidate_sink){send_candidate, &socket}, &err) &&
        wire_send(socket, SLICE(""), &err);
    (void)sent; /* the parent takes a missing last message as the failure */
}

static bool vet_next(const struct helper_context *worker, int socket, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct wire_reader request = {.arena = arena};
    struct candidate candidate;
    if (!wire_receive(arena, socket, LIMIT_MESSAGE_BYTES, WIRE_FOREVER, &request.rest, err))
        return false;
    candidate_decode(&request, &candidate);

    struct vetted vetted = {.report = {.source = candidate.source, .name = candidate.folder_name}};
    if (!candidate.known_as)
        stages_run(worker, arena, &candidate, worker->options.recalls ? ask : NULL, socket, &vetted);

    struct buffer reply = {.arena = arena};
    wire_put_number(&reply, HELPER_RESULT);
    wire_put_string(&reply, report_format(arena, &vetted.report));
    wire_put_string(&reply, vetted.key);
    wire_put_number(&reply, vetted.is_recalled);
    wire_put_number(&reply, vetted.sandbox_ms);
    LIST_EACH (path, &candidate.own_files)
        if (files_find(&candidate.files, *path)) /* the scan may have had it held back */
            wire_put_string(&reply, *path);
    wire_put_string(&reply, "");
    files_encode(&reply,
                 vetted.bundle && worker->options.wants_bundles ? bundle_files(vetted.bundle) : &(struct files){0});
    return wire_send(socket, buffer_slice(&reply), err);
}

void helper_vet(int socket, const void *context)
{
    struct error hung_up;
    while (vet_next(context, socket, &hung_up))
        continue;
    scanner_rest(((const struct helper_context *)context)->scanner);
}
