/* `serve` and `worker`. */
#include "cli/command.h"
#include "cli/prompt.h"
#include "lib/base/amount.h"
#include "registry/server/server.h"
#include "registry/work/worker.h"

enum { USUAL_LEASE_SECONDS = 15, SHORTEST_LEASE_SECONDS = 2, LONGEST_LEASE_SECONDS = 3600 };

/* The variable is for a URL with a password, which a command line would show. */
static const char *queue_of(const struct invocation *call)
{
    const char *url = call_option(call, OPTION_QUEUE) ? call_option(call, OPTION_QUEUE) : getenv("SKILLVET_QUEUE");
    return url && *url ? url : NULL;
}

bool command_serve(struct invocation *call, struct error *err)
{
    CLEANUP(pipeline_cleanup) struct pipeline *pipeline = NULL;
    CLEANUP(launcher_close) struct launcher launcher = {-1, -1};
    AUTO_REGISTRY *registry = NULL;
    const char *lease = call_option(call, OPTION_LEASE), *listen = call_option(call, OPTION_LISTEN);
    struct server_options options = {listen ? listen : "127.0.0.1:8470",
                                     call_option(call, OPTION_URL),
                                     call_option(call, OPTION_TLS_CERT),
                                     call_option(call, OPTION_TLS_KEY),
                                     queue_of(call),
                                     call_option(call, OPTION_PROXIED) != NULL,
                                     USUAL_LEASE_SECONDS,
                                     0};
    if (lease && !amount_parse(lease, AMOUNT_SECONDS, "--lease", &options.lease_seconds, err))
        return false;
    if (options.lease_seconds < SHORTEST_LEASE_SECONDS || options.lease_seconds > LONGEST_LEASE_SECONDS)
        return fail(err, ERROR_USAGE, "--lease takes from 2s to 1h");
    if (options.url &&
        (!(slice_starts(slice_of(options.url), "http://") || slice_starts(slice_of(options.url), "https://")) ||
         strpbrk(options.url, "?#@ ")))
        return fail(err, ERROR_USAGE, "--url takes an http or https URL with no query, such as https://skills.example");
    options.url = options.url ? arena_string(call->arena, slice_strip_end(slice_of(options.url), "/")) : NULL;
    if (!options.certificate != !options.certificate_key)
        return fail(err, ERROR_USAGE, "--tls-cert and --tls-key go together");
    if (!launcher_open(&launcher, NULL, err) || !call_jobs(call, &options.jobs, err) ||
        !pipeline_open(&(struct pipeline_options){options.jobs, call_scanner(call), .sandbox = true}, &pipeline, err) ||
        !call_open_registry(call, &registry, err))
        return false;
    return server_run(registry, pipeline, &launcher, &options, err);
}

bool command_worker(struct invocation *call, struct error *err)
{
    CLEANUP(pipeline_cleanup) struct pipeline *pipeline = NULL;
    AUTO_REGISTRY *server = NULL;
    AUTO_KEY *key = NULL;
    struct worker_options options = {.queue = queue_of(call)};
    if (!options.queue || !call_option(call, OPTION_KEY))
        return fail(err, ERROR_USAGE, "worker needs --queue nats://HOST:PORT and --key FILE");
    if (!call_jobs(call, &options.jobs, err) ||
        !pipeline_open(&(struct pipeline_options){options.jobs, call_scanner(call), .sandbox = true}, &pipeline, err) ||
        !key_open(call_option(call, OPTION_KEY), prompt_passphrase, &key, err) ||
        !call_open_registry(call, &server, err))
        return false;
    options.key = key;
    return worker_run(server, pipeline, &options, err);
}
