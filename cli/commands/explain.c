/* `explain`: the rule catalogue. */
#include "cli/command.h"

static json_t *samples_to_json(struct arena *arena, const struct rule_sample *sample)
{
    json_t *array = json_array();
    for (; sample->text.ptr; sample++)
        json_array_append_new(array, json_pack("{s:s, s:o}", "file", sample->file ? sample->file : "SKILL.md", "text",
                                               json_text(arena_copy(arena, sample->text).ptr)));
    return array;
}

static json_t *cases_to_json(const struct rule_case *one)
{
    json_t *array = json_array();
    for (; one->name; one++)
        json_array_append_new(array,
                              json_pack("{s:s, s:s}", "severity", severity_name(one->severity), "when", one->when));
    return array;
}

static json_t *rule_to_json(struct arena *arena, const struct rule *rule)
{
    return json_pack("{s:s, s:s, s:s, s:s, s:s?, s:s, s:s, s:s, s:o, s:o, s:o}", "rule", rule->id, "severity",
                     severity_name(rule->severity), "stage", stage_name(rule->stage), "threat", rule->threat, "owasp",
                     rule->owasp, "message", rule->message, "why", rule->why, "fix", rule->fix, "cases",
                     cases_to_json(rule->cases), "fires", samples_to_json(arena, rule->fires), "quiet",
                     samples_to_json(arena, rule->quiet));
}

static void print_samples(const struct output *out, const char *heading, const struct rule_sample *sample)
{
    if (!sample->text.ptr)
        return;
    output_newline(out);
    output_text(out, STYLE_BOLD, "%s", heading);
    for (; sample->text.ptr; sample++) {
        output_newline(out);
        output_text(out, STYLE_FAINT, "  %s", sample->file ? sample->file : "SKILL.md");
        output_newline(out);
        for (struct slice rest = sample->text, line; slice_next(&rest, '\n', &line);) {
            output_text(out, STYLE_FAINT, "  | ");
            output_bytes(out, STYLE_PLAIN, line);
            output_newline(out);
        }
    }
}

static void print_rule(const struct output *out, const struct rule *rule)
{
    output_text(out, STYLE_BOLD, "%s", rule->id);
    output_line(out, " (%s, %s stage%s%s)", severity_name(rule->severity), stage_name(rule->stage),
                rule->owasp ? ", OWASP " : "", rule->owasp ? rule->owasp : "");
    output_wrapped(out, " what: ", rule->message);
    output_wrapped(out, "  why: ", rule->why);
    output_wrapped(out, "  fix: ", rule->fix);
    for (const struct rule_case *one = rule->cases; one->name; one++) {
        AUTO_ARENA *arena = arena_open();
        output_wrapped(out, one == rule->cases ? " also: " : "       ",
                       arena_printf(arena, "%s: %s", severity_name(one->severity), one->when));
    }
    print_samples(out, "Fires on", rule->fires);
    print_samples(out, "Stays quiet on", rule->quiet);
}

bool command_explain(struct invocation *invocation, struct error *err)
{
    const struct rule *one = invocation->operands.count ? rule_find(slice_of(invocation->operands.items[0])) : NULL;
    if (invocation->operands.count && !one)
        return fail(err, ERROR_NOT_FOUND, "there is no rule '%s'; `skillvet explain` lists them",
                    invocation->operands.items[0]);
    for (const struct rule *rule = rule_table; rule < rule_table + rule_count; rule++) {
        if (one && rule != one)
            continue;
        if (invocation->format == FORMAT_JSON)
            output_json(&invocation->out, rule_to_json(invocation->arena, rule));
        else if (one)
            print_rule(&invocation->out, rule);
        else
            output_line(&invocation->out, "%-32s%-10s%s", rule->id, severity_name(rule->severity), rule->message);
    }
    return true;
}
