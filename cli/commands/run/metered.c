#include "cli/commands/run/metered.h"

#include "lib/base/clock.h"
#include "runner/meter.h"
#include "runner/verified_install.h"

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

bool metered_print(const struct invocation *invocation, size_t *rows, struct error *err)
{
    struct readings readings = {0};
    bool printed = meter_read(invocation->arena, &readings, err) && print_readings(invocation, &readings, err);
    *rows = readings.count;
    return printed;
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
