#include "cli/commands/import/import_summary.h"

#include "lib/base/clock.h"

enum { MOST_SHOWN = 10, MOST_IN_TEXT = 5, MOST_TROUBLES = 300 };

struct tally tally_start(struct arena *arena, bool dry_run)
{
    return (struct tally){.arena = arena, .dry_run = dry_run, .started = clock_milliseconds()};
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

void tally_add(struct tally *tally, const struct result *result)
{
    AUTO_ARENA *scratch = arena_open();
    struct arena *arena = tally->arena;
    const struct report *report = &result->report;
    enum verdict verdict = report_verdict(report);
    struct map fired = {0};
    tally->outcomes[result->outcome]++;
    tally->all.verdicts[verdict]++;
    tally->all.total++;
    tally->model_failures += report->model.failure != NULL;
    LIST_EACH (finding, &report->findings)
        if (finding->severity >= SEVERITY_MEDIUM && map_add(scratch, &fired, slice_of(finding->rule)))
            count_in(arena, &tally->rules, &tally->by_rule, finding->rule, verdict);
    if (result->submission.name.owner)
        count_in(arena, &tally->owners, &tally->by_owner, result->submission.name.owner, verdict);
    if ((result->error || verdict == VERDICT_MALICIOUS) && tally->trouble_count++ < MOST_TROUBLES)
        LIST_PUSH(arena, &tally->troubles,
                  {arena_text(arena, report->source),
                   arena_printf(arena, "%s", result->error ? result->error : report->findings.items[0].message),
                   result->error != NULL});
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

static void keep_the_top(struct tally *tally)
{
    size_t flagged = 0;
    LIST_SORT(&tally->rules, by_total);
    LIST_SORT(&tally->owners, by_harm);
    LIST_EACH (owner, &tally->owners)
        flagged += (*owner)->verdicts[VERDICT_MALICIOUS] || (*owner)->verdicts[VERDICT_SUSPICIOUS];
    tally->rules.count = MIN(tally->rules.count, MOST_SHOWN);
    tally->owners.count = MIN(flagged, MOST_SHOWN);
}

static json_t *count_to_json(const struct count *count)
{
    json_t *json = json_pack("{s:o*, s:I}", "name", count->name ? json_text(count->name) : NULL, "skills",
                             (json_int_t)count->total);
    for (enum verdict verdict = VERDICT_CLEAN; verdict <= VERDICT_ERROR; verdict++)
        json_object_set_new(json, verdict_name(verdict), json_integer((json_int_t)count->verdicts[verdict]));
    return json;
}

static void print_json(const struct output *out, const struct tally *tally)
{
    json_t *summary = count_to_json(&tally->all), *rules = json_array(), *owners = json_array();
    for (enum import_outcome outcome = 0; outcome < IMPORT_OUTCOMES; outcome++)
        json_object_set_new(summary, result_outcome_name(outcome), json_integer((json_int_t)tally->outcomes[outcome]));
    LIST_EACH (rule, &tally->rules)
        json_array_append_new(rules, count_to_json(*rule));
    LIST_EACH (owner, &tally->owners)
        json_array_append_new(owners, count_to_json(*owner));
    json_object_update_new(summary, json_pack("{s:b, s:I, s:o, s:o}", "dry_run", tally->dry_run, "model_failures",
                                              (json_int_t)tally->model_failures, "rules", rules, "owners", owners));
    output_json(out, json_pack("{s:i, s:o}", "schema", 1, "summary", summary));
}

static void print_text(const struct output *out, const struct tally *tally)
{
    const size_t *n = tally->outcomes;
    output_line(out, "%zu skill%s in %.1f s: %zu %squeued, %zu blocked, %zu failed, %zu unchanged%s", tally->all.total,
                plural(tally->all.total), (double)(clock_milliseconds() - tally->started) / 1000, n[IMPORT_QUEUED],
                tally->dry_run ? "would be " : "", n[IMPORT_BLOCKED], n[IMPORT_FAILED], n[IMPORT_UNCHANGED],
                tally->dry_run ? ". Nothing was run or stored." : "");
    if (tally->model_failures)
        output_line(out, "No model read all of %zu of them.", tally->model_failures);
    for (size_t i = 0; i < MIN(tally->rules.count, MOST_IN_TEXT); i++)
        output_line(out, "%-17s%5zu  %s", i ? "" : "Commonest rules:", tally->rules.items[i]->total,
                    tally->rules.items[i]->name);
    for (size_t i = 0; i < MIN(tally->owners.count, MOST_IN_TEXT); i++) {
        const struct count *owner = tally->owners.items[i];
        output_line(out, "%-17s%s: %zu malicious and %zu suspicious of %zu", i ? "" : "Worst owners:", owner->name,
                    owner->verdicts[VERDICT_MALICIOUS], owner->verdicts[VERDICT_SUSPICIOUS], owner->total);
    }
}

void tally_print(const struct invocation *call, struct tally *tally)
{
    struct output errors = output_to(stderr);
    keep_the_top(tally);
    if (call->format == FORMAT_HTML)
        tally_print_page(&call->out, tally);
    if (call->format == FORMAT_JSON)
        print_json(&call->out, tally);
    else
        print_text(call->format == FORMAT_TEXT ? &call->out : &errors, tally);
}
