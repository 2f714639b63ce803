#include "lib/skill/service.h"

#include "generated/rule_lists.h"
#include "lib/base/arena.h"
#include "lib/base/ascii.h"
#include "lib/skill/host.h"

/* A short mark must start a word: "claws" is not Amazon's. */
static bool has_mark(struct slice credential, struct slice mark)
{
    for (size_t from = 0, at; (at = slice_find(slice_from(credential, from), mark)) != SLICE_NONE; from += at + 1)
        if (mark.len > 3 || !(from + at) || !ascii_is_alpha(slice_at(credential, from + at - 1)))
            return true;
    return false;
}

const struct service *service_of(struct slice credential)
{
    AUTO_ARENA *arena = arena_open();
    credential = arena_lower(arena, credential);
    for (size_t i = 0; i < table_services_count; i++)
        for (struct slice rest = slice_of(table_services[i].marks), mark; slice_next_word(&rest, " ", &mark);)
            if (has_mark(credential, mark))
                return &table_services[i];
    return NULL;
}

/* Only the registered domain counts: anyone can put a vendor's name in a subdomain, or in a longer name. */
bool service_owns(const struct service *service, struct slice host)
{
    struct slice domain = host_domain(slice_range(host, 0, slice_span_until(host, ":")));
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
    AUTO_ARENA *arena = arena_open();
    struct slice name = arena_lower(arena, host_split(host).name);
    for (struct slice rest = name, label; rest.len; slice_next(&rest, '.', &label))
        if (slice_among(rest, list_rented_hosts))
            return true;
    for (struct slice rest = name, label; slice_contains(name, ".amazonaws.") && slice_next(&rest, '.', &label);)
        if (slice_among(label, list_rented_aws_labels) || slice_starts(label, "s3-"))
            return true;
    return false;
}

bool service_sells_models(struct slice host)
{
    return service_owns(&(struct service){.domains = list_model_providers}, host);
}
