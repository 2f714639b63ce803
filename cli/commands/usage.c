/* `usage`: what skills have used on this machine, and what a user has used of a server. */
#include "cli/command.h"
#include "lib/base/clock.h"
#include "model/records.h"
#include "registry/tenants.h"
#include "runner/meter.h"
#include "runner/verified_install.h"

static void print_allowance(const struct invocation *invocation, const char *user, const struct allowance *a)
{
    struct arena *arena = invocation->arena;
    const struct cap_terms *terms = &cap_terms[a->cap];
    invocation_tell(
        invocation,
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

static bool print_readings(const struct invocation *invocation, const struct readings *readings, struct error *err)
{
    if (readings->count && invocation->format == FORMAT_TEXT)
        output_line(&invocation->out, "%-12s%6s%10s%10s%10s  %s", "DAY", "RUNS", "CPU", "REQUESTS", "BYTES", "SKILL");
    LIST_EACH (r, readings) {
        uint64_t caps[METER_KINDS];
        if (!meter_caps(r->skill, caps, err))
            return false;
        json_t *limits = json_object();
        const char *words = caps_in_words(invocation->arena, caps, limits);
        bool shows_caps = *words && strcmp(r->day, clock_day(invocation->arena)) == 0;
        invocation_tell(invocation,
                        json_pack("{s:i, s:o, s:o, s:I, s:I, s:I, s:I, s:o}", "schema", 1, "day", json_text(r->day),
                                  "skill", json_text(r->skill), "runs", (json_int_t)r->counts[METER_RUNS], "cpu_ms",
                                  (json_int_t)r->counts[METER_CPU], "requests", (json_int_t)r->counts[METER_REQUESTS],
                                  "bytes", (json_int_t)r->counts[METER_BYTES], "caps", limits),
                        "%-12s%6zu%8.1f s%10zu%10s  %s%s%s", r->day, (size_t)r->counts[METER_RUNS],
                        (double)r->counts[METER_CPU] / 1000, (size_t)r->counts[METER_REQUESTS],
                        amount_format(invocation->arena, r->counts[METER_BYTES], AMOUNT_BYTES), r->skill,
                        shows_caps ? "; capped at " : "", shows_caps ? words : "");
    }
    return true;
}

static void print_spendings(const struct invocation *invocation, const struct spendings *spendings)
{
    if (spendings->count && invocation->format == FORMAT_TEXT)
        output_line(&invocation->out, "%-12s%6s%10s  %s", "DAY", "CALLS", "TOKENS", "MODEL");
    LIST_EACH (s, spendings)
        invocation_tell(invocation,
                        json_pack("{s:i, s:o, s:o, s:I, s:I}", "schema", 1, "day", json_text(s->day), "model",
                                  json_text(s->model), "calls", (json_int_t)s->calls, "tokens", (json_int_t)s->tokens),
                        "%-12s%6zu%10zu  %s", s->day, (size_t)s->calls, (size_t)s->tokens, s->model);
}

bool command_usage(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct allowances all = {0};
    struct readings readings = {0};
    struct spendings spendings = {0};
    const char *user = invocation_option(invocation, OPTION_USER);
    if (!invocation_open_registry(invocation, &registry, err) ||
        (!user && !(meter_read(invocation->arena, &readings, err) && print_readings(invocation, &readings, err) &&
                    records_spendings(invocation->arena, &spendings, err))))
        return false;
    print_spendings(invocation, &spendings);
    bool is_tenant = user || (registry_is_remote(registry) && slice_of(getenv("SKILLVET_TOKEN")).len);
    if (is_tenant && !((user || registry_user(registry, &user, err)) &&
                       registry_usage(registry, invocation->arena, user, &all, err)))
        return false;
    if (!all.count && !readings.count && !spendings.count)
        invocation_remark(invocation, "No skill has been run yet.");
    if (invocation->format == FORMAT_TEXT && all.count)
        output_line(&invocation->out, "%s, of the tier %s:", user, all.items[0].tier);
    LIST_EACH (allowance, &all)
        print_allowance(invocation, user, allowance);
    return true;
}

bool command_usage_cap(struct invocation *invocation, struct error *err)
{
    static const enum option_id options[METER_KINDS] = {OPTION_RUNS, OPTION_CPU, OPTION_REQUESTS, OPTION_BYTES};
    AUTO_REGISTRY *registry = NULL;
    struct verified_install verified_install;
    uint64_t caps[METER_KINDS];
    if (!invocation_open_registry(invocation, &registry, err) ||
        !verified_install_identify(invocation->arena, registry, invocation_folder(invocation),
                                   invocation->operands.items[0], &verified_install, err) ||
        !meter_caps(verified_install.skill, caps, err))
        return false;
    for (enum meter_kind kind = 0; kind < METER_KINDS; kind++)
        if (!invocation_cap(invocation, options[kind], meter_terms[kind].unit, &caps[kind], err))
            return false;
    if (!meter_set_caps(verified_install.skill, caps, err))
        return false;
    json_t *limits = json_object();
    const char *words = caps_in_words(invocation->arena, caps, limits);
    invocation_tell(invocation,
                    json_pack("{s:i, s:s, s:o}", "schema", 1, "skill", verified_install.skill, "caps", limits),
                    "%s: %s%s", verified_install.skill, *words ? words : "no caps", *words ? " a day" : "");
    return true;
}
