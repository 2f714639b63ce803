/* `usage`: what skills have used on this machine, and what a user has used of a server. */
#include "cli/command.h"
#include "lib/base/clock.h"
#include "model/records.h"
#include "registry/tenants.h"
#include "runner/meter.h"
#include "runner/verified_install.h"

static void print_allowance(const struct invocation *call, const char *user, const struct allowance *a)
{
    struct arena *arena = call->arena;
    const struct cap_terms *terms = &cap_terms[a->cap];
    call_tell(
        call,
        json_pack("{s:i, s:o, s:o, s:s, s:I, s:I, s:o, s:o}", "schema", 1, "user", json_text(user), "tier",
                  json_text(a->tier), "cap", terms->name, "used", (json_int_t)a->used, "held", (json_int_t)a->held,
                  "limit", a->limit == CAP_NONE ? json_null() : json_integer((json_int_t)a->limit), "resets",
                  json_text(a->resets)),
        "%-17s%s%s%s%s", terms->name, amount_format(arena, a->used, terms->unit),
        a->limit == CAP_NONE ? ", no cap" : arena_printf(arena, " of %s", amount_format(arena, a->limit, terms->unit)),
        a->held && a->limit != CAP_NONE
            ? arena_printf(arena, ", and %s set aside for work under way", amount_format(arena, a->held, terms->unit))
            : "",
        a->resets && a->limit != CAP_NONE ? arena_printf(arena, "; resets at %s", a->resets) : "");
}

static const char *caps_in_words(struct arena *arena, const uint64_t caps[METER_KINDS], json_t *json)
{
    struct buffer words = {.arena = arena};
    for (enum meter_kind kind = 0; kind < METER_KINDS; kind++) {
        const struct meter_terms *terms = &meter_terms[kind];
        json_object_set_new(json, terms->name,
                            caps[kind] == METER_NO_CAP ? json_null() : json_integer((json_int_t)caps[kind]));
        if (caps[kind] != METER_NO_CAP)
            buffer_printf(&words, "%s%s %s", words.len ? ", " : "", amount_format(arena, caps[kind], terms->unit),
                          terms->words);
    }
    return buffer_string(&words);
}

static bool print_readings(const struct invocation *call, const struct readings *readings, struct error *err)
{
    if (readings->count && call->format == FORMAT_TEXT)
        output_line(&call->out, "%-12s%6s%10s%10s%10s  %s", "DAY", "RUNS", "CPU", "REQUESTS", "BYTES", "SKILL");
    LIST_EACH (r, readings) {
        uint64_t caps[METER_KINDS];
        if (!meter_caps(r->skill, caps, err))
            return false;
        json_t *limits = json_object();
        const char *words = caps_in_words(call->arena, caps, limits);
        bool shows_caps = *words && strcmp(r->day, clock_day(call->arena)) == 0;
        call_tell(call,
                  json_pack("{s:i, s:o, s:o, s:I, s:I, s:I, s:I, s:o}", "schema", 1, "day", json_text(r->day), "skill",
                            json_text(r->skill), "runs", (json_int_t)r->counts[METER_RUNS], "cpu_ms",
                            (json_int_t)r->counts[METER_CPU], "requests", (json_int_t)r->counts[METER_REQUESTS],
                            "bytes", (json_int_t)r->counts[METER_BYTES], "caps", limits),
                  "%-12s%6zu%8.1f s%10zu%10s  %s%s%s", r->day, (size_t)r->counts[METER_RUNS],
                  (double)r->counts[METER_CPU] / 1000, (size_t)r->counts[METER_REQUESTS],
                  amount_format(call->arena, r->counts[METER_BYTES], AMOUNT_BYTES), r->skill,
                  shows_caps ? "; capped at " : "", shows_caps ? words : "");
    }
    return true;
}

static void print_spendings(const struct invocation *call, const struct spendings *spendings)
{
    if (spendings->count && call->format == FORMAT_TEXT)
        output_line(&call->out, "%-12s%6s%10s  %s", "DAY", "CALLS", "TOKENS", "MODEL");
    LIST_EACH (s, spendings)
        call_tell(call,
                  json_pack("{s:i, s:o, s:o, s:I, s:I}", "schema", 1, "day", json_text(s->day), "model",
                            json_text(s->model), "calls", (json_int_t)s->calls, "tokens", (json_int_t)s->tokens),
                  "%-12s%6zu%10zu  %s", s->day, (size_t)s->calls, (size_t)s->tokens, s->model);
}

bool command_usage(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct allowances all = {0};
    struct readings readings = {0};
    struct spendings spendings = {0};
    const char *user = call_option(call, OPTION_USER);
    if (!call_open_registry(call, &registry, err) ||
        (!user && !(meter_read(call->arena, &readings, err) && print_readings(call, &readings, err) &&
                    records_spendings(call->arena, &spendings, err))))
        return false;
    print_spendings(call, &spendings);
    bool is_tenant = user || (registry_is_remote(registry) && slice_of(getenv("SKILLVET_TOKEN")).len);
    if (is_tenant &&
        !((user || registry_user(registry, &user, err)) && registry_usage(registry, call->arena, user, &all, err)))
        return false;
    if (!all.count && !readings.count && !spendings.count)
        call_remark(call, "No skill has been run yet.");
    if (call->format == FORMAT_TEXT && all.count)
        output_line(&call->out, "%s, of the tier %s:", user, all.items[0].tier);
    LIST_EACH (allowance, &all)
        print_allowance(call, user, allowance);
    return true;
}

bool command_usage_cap(struct invocation *call, struct error *err)
{
    static const enum option_id options[METER_KINDS] = {OPTION_RUNS, OPTION_CPU, OPTION_REQUESTS, OPTION_BYTES};
    AUTO_REGISTRY *registry = NULL;
    struct permit permit;
    uint64_t caps[METER_KINDS];
    if (!call_open_registry(call, &registry, err) ||
        !permit_identify(call->arena, registry, call_folder(call), call->operands.items[0], &permit, err) ||
        !meter_caps(permit.skill, caps, err))
        return false;
    for (enum meter_kind kind = 0; kind < METER_KINDS; kind++)
        if (!call_cap(call, options[kind], meter_terms[kind].unit, &caps[kind], err))
            return false;
    if (!meter_set_caps(permit.skill, caps, err))
        return false;
    json_t *limits = json_object();
    const char *words = caps_in_words(call->arena, caps, limits);
    call_tell(call, json_pack("{s:i, s:s, s:o}", "schema", 1, "skill", permit.skill, "caps", limits), "%s: %s%s",
              permit.skill, *words ? words : "no caps", *words ? " a day" : "");
    return true;
}
