#include "cli/commands/import/import_summary.h"

#include "lib/base/clock.h"

enum { MOST_SHOWN = 10, MOST_IN_TEXT = 5 };

struct import_summary import_summary_start(struct arena *arena, bool dry_run)
{
    return (struct import_summary){.arena = arena, .dry_run = dry_run, .started = clock_milliseconds()};
}

static void count_in(struct arena *arena, struct counts *list, struct map *index, const char *name,
                     enum verdict verdict)
{
    struct count *count = map_get(index, slice_of(name));
    if (!count) {
        count = ARENA_NEW(arena, struct count);
        count->name = arena_text(arena, name);
        map_put(arena, index, slice_of(count->name), count);
        LIST_PUSH(arena, list, count);
    }
    count->verdicts[verdict]++;
    count->total++;
}

void import_summary_add(struct import_summary *import_summary, const struct invocation *invocation,
                        const struct result *result)
{
    AUTO_ARENA *scratch = arena_open();
    struct arena *arena = import_summary->arena;
    const struct report *report = &result->report;
    enum verdict verdict = report_verdict(report);
    struct map fired = {0};
    import_summary->outcomes[result->outcome]++;
    import_summary->all.verdicts[verdict]++;
    import_summary->all.total++;
    import_summary->model_failures += report->model.failure != NULL;
    LIST_EACH (finding, &report->findings)
        if (finding->severity >= SEVERITY_MEDIUM && map_add(scratch, &fired, slice_of(finding->rule)))
            count_in(arena, &import_summary->rules, &import_summary->by_rule, finding->rule, verdict);
    if (result->submission.name.owner)
        count_in(arena, &import_summary->owners, &import_summary->by_owner, result->submission.name.owner, verdict);
    if (invocation->format == FORMAT_HTML)
        LIST_PUSH(arena, &import_summary->rows, import_summary_row(arena, invocation, result));
}

static int by_total(const void *left, const void *right)
{
    const struct count *a = *(const struct count *const *)left, *b = *(const struct count *const *)right;
    return a->total != b->total ? ORDER(b->total, a->total) : strcmp(a->name, b->name);
}

static int by_harm(const void *left, const void *right)
{
    const struct count *a = *(const struct count *const *)left, *b = *(const struct count *const *)right;
    for (enum verdict verdict = VERDICT_MALICIOUS; verdict > VERDICT_CLEAN; verdict--)
        if (a->verdicts[verdict] != b->verdicts[verdict])
            return ORDER(b->verdicts[verdict], a->verdicts[verdict]);
    return by_total(left, right);
}

static void keep_the_top(struct import_summary *import_summary)
{
    size_t flagged = 0;
    LIST_SORT(&import_summary->rules, by_total);
    LIST_SORT(&import_summary->owners, by_harm);
    LIST_EACH (owner, &import_summary->owners)
        flagged += (*owner)->verdicts[VERDICT_MALICIOUS] || (*owner)->verdicts[VERDICT_SUSPICIOUS];
    import_summary->rules.count = MIN(import_summary->rules.count, MOST_SHOWN);
    import_summary->owners.count = MIN(flagged, MOST_SHOWN);
}

static json_t *count_to_json(const struct count *count)
{
    json_t *json = json_pack("{s:o*, s:I}", "name", count->name ? json_text(count->name) : NULL, "skills",
                             (json_int_t)count->total);
    for (enum verdict verdict = VERDICT_CLEAN; verdict <= VERDICT_ERROR; verdict++)
        json_object_set_new(json, verdict_name(verdict), json_integer((json_int_t)count->verdicts[verdict]));
    return json;
}

static void print_json(const struct output *out, const struct import_summary *import_summary)
{
    json_t *summary = count_to_json(&import_summary->all), *rules = json_array(), *owners = json_array();
    for (enum import_outcome outcome = 0; outcome < IMPORT_OUTCOMES; outcome++)
        json_object_set_new(summary, result_outcome_name(outcome),
                            json_integer((json_int_t)import_summary->outcomes[outcome]));
    LIST_EACH (rule, &import_summary->rules)
        json_array_append_new(rules, count_to_json(*rule));
    LIST_EACH (owner, &import_summary->owners)
        json_array_append_new(owners, count_to_json(*owner));
    json_object_update_new(summary,
                           json_pack("{s:b, s:I, s:o, s:o}", "dry_run", import_summary->dry_run, "model_failures",
                                     (json_int_t)import_summary->model_failures, "rules", rules, "owners", owners));
    output_json(out, json_pack("{s:i, s:o}", "schema", 1, "summary", summary));
}

static void print_text(const struct output *out, const struct import_summary *import_summary)
{
    const size_t *n = import_summary->outcomes;
    output_line(out, "%zu skill%s in %.1f s: %zu %squeued, %zu blocked, %zu failed, %zu unchanged%s",
                import_summary->all.total, plural(import_summary->all.total),
                (double)(clock_milliseconds() - import_summary->started) / 1000, n[IMPORT_QUEUED],
                import_summary->dry_run ? "would be " : "", n[IMPORT_BLOCKED], n[IMPORT_FAILED], n[IMPORT_UNCHANGED],
                import_summary->dry_run ? ". Nothing was run or stored." : "");
    if (import_summary->model_failures)
        output_line(out, "No model read all of %zu of them.", import_summary->model_failures);
    for (size_t i = 0; i < MIN(import_summary->rules.count, MOST_IN_TEXT); i++)
        output_line(out, "%-17s%5zu  %s", i ? "" : "Commonest rules:", import_summary->rules.items[i]->total,
                    import_summary->rules.items[i]->name);
    for (size_t i = 0; i < MIN(import_summary->owners.count, MOST_IN_TEXT); i++) {
        const struct count *owner = import_summary->owners.items[i];
        output_line(out, "%-17s%s: %zu malicious and %zu suspicious of %zu", i ? "" : "Worst owners:", owner->name,
                    owner->verdicts[VERDICT_MALICIOUS], owner->verdicts[VERDICT_SUSPICIOUS], owner->total);
    }
}

void import_summary_print(const struct invocation *invocation, struct import_summary *import_summary)
{
    struct output errors = output_to(stderr);
    keep_the_top(import_summary);
    if (invocation->format == FORMAT_HTML)
        import_summary_print_page(&invocation->out, import_summary);
    if (invocation->format == FORMAT_JSON)
        print_json(&invocation->out, import_summary);
    else
        print_text(invocation->format == FORMAT_TEXT ? &invocation->out : &errors, import_summary);
}
