/* `serve` and `worker`. */
#include "cli/command.h"
#include "cli/prompt.h"
#include "cli/vetting.h"
#include "lib/base/amount.h"
#include "server/server.h"
#include "server/work/worker.h"

enum { USUAL_LEASE_SECONDS = 15, SHORTEST_LEASE_SECONDS = 2, LONGEST_LEASE_SECONDS = 3600 };

/* The variable is for a URL with a password, which a command line would show. */
static const char *queue_of(const struct invocation *invocation)
{
    const char *url = invocation_option(invocation, OPTION_QUEUE) ? invocation_option(invocation, OPTION_QUEUE)
                                                                  : getenv("SKILLVET_QUEUE");
    return url && *url ? url : NULL;
}

bool command_serve(struct invocation *invocation, struct error *err)
{
    CLEANUP(pipeline_cleanup) struct pipeline *pipeline = NULL;
    CLEANUP(launcher_close) struct launcher launcher = {-1, -1};
    AUTO_REGISTRY *registry = NULL;
    const char *lease = invocation_option(invocation, OPTION_LEASE),
               *listen = invocation_option(invocation, OPTION_LISTEN);
    struct server_options options = {listen ? listen : "127.0.0.1:8470",
                                     invocation_option(invocation, OPTION_URL),
                                     invocation_option(invocation, OPTION_TLS_CERT),
                                     invocation_option(invocation, OPTION_TLS_KEY),
                                     queue_of(invocation),
                                     invocation_option(invocation, OPTION_PROXIED) != NULL,
                                     USUAL_LEASE_SECONDS,
                                     0,
                                     invocation_option(invocation, OPTION_MODEL) != NULL,
                                     invocation_option(invocation, OPTION_PRIVATE) != NULL,
                                     invocation_option(invocation, OPTION_IDENTITY_HEADER),
                                     invocation_option(invocation, OPTION_PROXY_ADDRESS)};
    struct pipeline_options vetting = {.sandbox = true};
    if (lease && !amount_parse(lease, AMOUNT_SECONDS, "--lease", &options.lease_seconds, err))
        return false;
    if (options.lease_seconds < SHORTEST_LEASE_SECONDS || options.lease_seconds > LONGEST_LEASE_SECONDS)
        return fail(err, ERROR_USAGE, "--lease takes from 2s to 1h");
    if (options.url &&
        (!(slice_starts(slice_of(options.url), "http://") || slice_starts(slice_of(options.url), "https://")) ||
         strpbrk(options.url, "?#@ ")))
        return fail(err, ERROR_USAGE, "--url takes an http or https URL with no query, such as https://skills.example");
    options.url = options.url ? arena_string(invocation->arena, slice_strip_end(slice_of(options.url), "/")) : NULL;
    if (options.identity_header && !options.is_proxied)
        return fail(err, ERROR_USAGE,
                    "--identity-header needs --proxied, and a proxy that always sets or removes that header");
    if (options.proxy_address && !options.identity_header)
        return fail(err, ERROR_USAGE, "--proxy-address is for --identity-header");
    if (!options.certificate != !options.certificate_key)
        return fail(err, ERROR_USAGE, "--tls-cert and --tls-key go together");
    if (!launcher_open(&launcher, NULL, err) ||
        !vetting_open(invocation, &vetting, options.queue ? MODEL_UNUSED : MODEL_ON_REQUEST, &pipeline, err) ||
        !invocation_open_registry(invocation, &registry, err))
        return false;
    options.jobs = vetting.jobs;
    if (options.asks_model && !options.queue && !vetting.model_stage)
        return fail(err, ERROR_NOT_FOUND, "no model is set up; see `skillvet model add`");
    return server_run(registry, pipeline, &launcher, &options, err);
}

bool command_worker(struct invocation *invocation, struct error *err)
{
    CLEANUP(pipeline_cleanup) struct pipeline *pipeline = NULL;
    AUTO_REGISTRY *server = NULL;
    AUTO_KEY *key = NULL;
    struct worker_options options = {.queue = queue_of(invocation)};
    struct pipeline_options vetting = {.sandbox = true};
    if (!options.queue || !invocation_option(invocation, OPTION_KEY))
        return fail(err, ERROR_USAGE, "worker needs --queue nats://HOST:PORT and --key FILE");
    if (!vetting_open(invocation, &vetting, MODEL_ON_REQUEST, &pipeline, err) ||
        !key_open(invocation_option(invocation, OPTION_KEY), prompt_passphrase, &key, err) ||
        !invocation_open_registry(invocation, &server, err))
        return false;
    options.key = key;
    options.jobs = vetting.jobs;
    return worker_run(server, pipeline, &options, err);
}
