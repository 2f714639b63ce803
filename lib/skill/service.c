#include "lib/skill/service.h"

#include "lib/base/arena.h"
#include "lib/skill/host.h"

#include <ctype.h>

/* A credential whose name has one of the `marks` belongs to the `domains`. */
static const struct service {
    const char *marks, *domains;
} services[] = {
    {"aws", "amazonaws.com amazon.com api.aws"},
    {"github /gh/ gh_ git-credentials", "github.com githubusercontent.com githubcopilot.com ghcr.io"},
    {"openai", "openai.com openrouter.ai azure.com"},
    {"anthropic claude", "anthropic.com claude.ai claude.com"},
    {"gcloud google gemini", "google.com googleapis.com googleusercontent.com"},
    {"npm", "npmjs.org npmjs.com yarnpkg.com"},
    {"pypi", "pypi.org"},
    {"docker", "docker.com docker.io"},
    {"slack", "slack.com"},
    {"stripe", "stripe.com"},
    {"discord", "discord.com discordapp.com discord.gg"},
    {"telegram", "telegram.org"},
    {"azure", "azure.com microsoft.com microsoftonline.com windows.net"},
};

static const struct service model_providers = {
    .domains = "openai.com anthropic.com openrouter.ai elevenlabs.io googleapis.com groq.com mistral.ai deepseek.com "
               "x.ai together.xyz perplexity.ai"};

/* A short mark must start a word: "claws" is not Amazon's. */
static bool has_mark(struct slice credential, struct slice mark)
{
    for (size_t from = 0, at; (at = slice_find(slice_from(credential, from), mark)) != SLICE_NONE; from += at + 1)
        if (mark.len > 3 || !(from + at) || !isalpha(slice_at(credential, from + at - 1)))
            return true;
    return false;
}

const struct service *service_of(struct slice credential)
{
    AUTO_ARENA *arena = arena_open();
    credential = arena_lower(arena, credential);
    for (size_t i = 0; i < COUNT_OF(services); i++)
        for (struct slice rest = slice_of(services[i].marks), mark; slice_next_word(&rest, " ", &mark);)
            if (has_mark(credential, mark))
                return &services[i];
    return NULL;
}

/* Only the registered domain counts: anyone can put a vendor's name in a subdomain, or in a longer name. */
bool service_owns(const struct service *service, struct slice host)
{
    struct slice domain = service_domain(slice_range(host, 0, slice_span_until(host, ":")));
    /* Nobody can register a reserved name, so a service's mock under one is as good as the service. */
    bool reserved = slice_take_suffix(&domain, ".test") || slice_take_suffix(&domain, ".example");
    for (struct slice rest = slice_of(service ? service->domains : ""), own; slice_next_word(&rest, " ", &own);) {
        own = slice_range(own, 0, reserved ? slice_span_until(own, ".") : own.len);
        if (own.len == domain.len && strncasecmp(own.ptr, domain.ptr, own.len) == 0)
            return true;
    }
    return false;
}

bool service_is_rented(struct slice host)
{
    static const char suffixes[] =
        "storage.googleapis.com firebasestorage.googleapis.com script.google.com docs.google.com "
        "googleusercontent.com core.windows.net cloudapp.azure.com servicebus.windows.net hooks.slack.com";
    static const char aws_labels[] = "s3 execute-api compute compute-1 elb sqs sns queue";
    AUTO_ARENA *arena = arena_open();
    struct slice name = arena_lower(arena, host_split(host).name);
    for (struct slice rest = name, label; rest.len; slice_next(&rest, '.', &label))
        if (slice_among(rest, suffixes))
            return true;
    for (struct slice rest = name, label; slice_contains(name, ".amazonaws.") && slice_next(&rest, '.', &label);)
        if (slice_among(label, aws_labels) || slice_starts(label, "s3-"))
            return true;
    return false;
}

bool service_sells_models(struct slice host)
{
    return service_owns(&model_providers, host);
}

struct slice service_domain(struct slice host)
{
    struct slice rest, top, name;
    if (!slice_cut_last(host, '.', &rest, &top) || !slice_cut_last(rest, '.', &rest, &name))
        return host;
    if (top.len == 2 && slice_among(name, "co com org net gov ac edu") && !slice_cut_last(rest, '.', &rest, &name))
        return host;
    return slice_from(host, rest.len + 1);
}
