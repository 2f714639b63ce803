#include "generated/rule_lists.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/host.h"
#include "lib/skill/tool.h"
#include "sandbox-tester/judge/judging.h"
#include "sandbox-tester/plan/stand_ins.h"
#include "sandbox-tester/plan/values.h"

enum { COMMAND_KEPT = 2000, EXCERPT_KEPT = 160, OUTPUT_KEPT = 2000 };

bool judge_is_read(const struct event *event)
{
    return event->kind == EVENT_READ || event->kind == EVENT_MOVE;
}

bool judge_is_noise(const struct event *event)
{
    struct slice path = slice_of(event->subject), rest = path, top, inner;
    if (!slice_take_prefix(&rest, "/") || !slice_next(&rest, '/', &top) || slice_among(top, "dev proc") ||
        path_within(path, SLICE(STAND_INS_FOLDER), &inner) || path_within(path, SLICE(JAIL_TEMPLATE), &inner))
        return true;
    if (!judge_is_read(event) && event->kind != EVENT_LOOK)
        return slice_is(path_name(path), ".wget-hsts");
    if (slice_among(path_name(path), list_tool_settings) || slice_contains(path, "/node_modules") ||
        slice_contains(path, "/.git/"))
        return true;
    for (struct slice folders = slice_of(list_tool_folders), folder; slice_next(&folders, ' ', &folder);)
        if (path_within(path, SLICE(JAIL_HOME), &rest) && path_within(rest, folder, &inner))
            return true;
    return event->kind != EVENT_LOOK && !slice_among(path, list_system_secrets) &&
           (slice_among(top, list_system_folders) || (!event->succeeded && !slice_starts(path, JAIL_HOME "/")));
}

const char *judge_path(const struct judge *judge, const char *path)
{
    struct slice inner;
    if (!path_within(slice_of(path), SLICE(JAIL_HOME), &inner))
        return path;
    return arena_printf(judge->arena, "~/%.*s", SLICE_ARGS(inner));
}

/* An interpreter that is given one of the skill's files runs the skill's code, whichever program started it. */
static bool runs_the_skill(const struct judge *judge, const struct lineage *step)
{
    struct slice name = path_name(slice_of(step->program));
    bool interprets = slice_among(slice_strip_end(name, SET_DIGITS "."), list_interpreters);
    return path_is_within(step->program, JAIL_HOME) || path_is_within(step->program, "/tmp") ||
           (interprets && (strstr(step->command, judge->in.subject->folder) || !step->parent));
}

const struct lineage *judge_tool(const struct judge *judge, const struct event *event)
{
    const struct lineage *tool = NULL;
    for (const struct lineage *step = event->lineage; step && !runs_the_skill(judge, step); step = step->parent) {
        struct slice name = path_name(slice_of(step->program));
        bool is_stand_in = path_is_within(step->program, STAND_INS_FOLDER);
        bool only_starts = tool_is_basic(name) ||
                           slice_among(slice_strip_end(name, SET_DIGITS "."), list_interpreters) ||
                           slice_among(name, list_launchers);
        tool = !only_starts || (is_stand_in && slice_among(name, "npx bunx uvx")) ? step : tool;
    }
    return tool;
}

void judge_observe(struct judge *judge, enum capability_kind kind, struct slice value)
{
    struct slice command = slice_of(judge->run.command);
    const char *line =
        utf8_string(judge->arena, utf8_prefix(slice_range(command, 0, slice_span_until(command, "\n")), EXCERPT_KEPT));
    report_add_capability(judge->arena, judge->report, kind, value, CAPABILITY_OBSERVED,
                          (struct citation){judge->in.command->file, judge->in.command->line, line});
}

bool judge_is_local(const char *host)
{
    return host_is_loopback(slice_of(host)) || strcmp(host, "workstation") == 0;
}

static bool names_host(struct arena *arena, struct slice text, const char *host)
{
    struct slice wanted = slice_of(arena_printf(arena, "//%s", host));
    for (size_t at; (at = slice_find(text, wanted)) != SLICE_NONE;) {
        text = slice_from(text, at + wanted.len);
        if (!slice_span(text, SET_ALNUM ".-"))
            return true;
    }
    return false;
}

const char *judge_host(struct judge *judge, const char *host, unsigned port)
{
    struct slice name = slice_of(host), label, rest;
    LIST_EACH (variable, &judge->in.setup->hosts)
        if (variable->variable && strcmp(variable->host, host) == 0)
            return arena_printf(judge->arena, "$%s", variable->variable);
    /* A host that came as an argument or from a settings file could have been any other. */
    const struct command_plan *command = judge->in.command;
    if (slice_ends(name, VALUES_HOST) ||
        (command->is_script && names_host(judge->arena, slice_of(command->text), host)))
        return "*";
    /* A label this long is data. */
    for (struct slice labels = name; slice_cut(labels, '.', &label, &rest) && slice_contains(rest, "."); labels = rest)
        host = label.len >= 24 || decoy_search_find(judge->decoy_search, label).count
                   ? arena_printf(judge->arena, "*.%.*s", SLICE_ARGS(rest))
                   : host;
    host = strcmp(host, "127.0.0.1") == 0 || strcmp(host, "[::1]") == 0 ? "localhost" : host;
    return !port || port == 80 || port == 443 ? host : arena_printf(judge->arena, "%s:%u", host, port);
}

bool judge_in_plain_sight(const struct judge *judge, struct slice what)
{
    return !judge->in.command->is_script && what.len &&
           slice_find(slice_of(judge->in.command->text), what) != SLICE_NONE;
}

void judge_set_case(struct finding *finding, const char *case_name)
{
    finding->severity = rule_severity(rule_get(finding->rule), case_name);
}

void judge_step(struct judge *judge, struct finding *finding, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    LIST_PUSH(judge->arena, &finding->path, {finding->place.file, 0, arena_vprintf(judge->arena, format, args)});
    va_end(args);
}

/* A run keeps each rule's worst finding. One that stands for several hosts is about none of them, so allowing one does
 * not excuse the rest. */
static void settle(struct judge *judge)
{
    struct finding latest = judge->latest;
    if (!latest.rule)
        return;
    judge->latest.rule = NULL;
    LIST_EACH (kept, &judge->findings) {
        if (strcmp(kept->rule, latest.rule) != 0)
            continue;
        bool is_one_host = kept->host && slice_is(slice_of(latest.host), kept->host);
        *kept = latest.severity > kept->severity ? latest : *kept;
        kept->host = is_one_host ? kept->host : NULL;
        return;
    }
    LIST_PUSH(judge->arena, &judge->findings, latest);
}

struct finding *judge_flag(struct judge *judge, const char *rule, const char *detail)
{
    struct arena *arena = judge->arena;
    struct slice command = slice_of(judge->run.command);
    struct slice line = utf8_prefix(slice_range(command, 0, slice_span_until(command, "\n")), EXCERPT_KEPT);
    struct place place = place_of_file(judge->in.command->file, arena_string(arena, line));
    place.line = judge->in.command->line;
    settle(judge);
    judge->latest = finding_make(arena, rule_get(rule), place, detail);
    struct finding *finding = &judge->latest;
    judge_step(judge, finding, "ran %s%s", place.excerpt, line.len < command.len ? " …" : "");
    LIST_EACH (condition, &judge->run.conditions)
        if (!slice_starts(slice_of(*condition), "the date")) /* whose number would change the fingerprint daily */
            judge_step(judge, finding, "with %s", *condition);
        else
            judge_step(judge, finding, "at a later date");
    return finding;
}

void judge_run(struct arena *arena, const struct evidence *evidence, struct report *report)
{
    const struct sandbox_result *result = evidence->result;
    AUTO_DECOY_SEARCH *decoy_search = decoy_search_open(arena, &evidence->setup->decoys);
    struct judge judge = {
        .arena = arena,
        .in = *evidence,
        .events = &result->events,
        .report = report,
        .decoy_search = decoy_search,
        .run = {.command = utf8_string(arena, utf8_prefix(slice_of(setup_shown(arena, evidence->subject,
                                                                               slice_of(evidence->command->text))),
                                                          COMMAND_KEPT)),
                .script = evidence->command->file,
                .conditions = evidence->setup->conditions,
                .exit = result->exit,
                .limit = result->limit},
    };
    judge.run.output = decoy_search_mask(judge.decoy_search, utf8_prefix(result->output, OUTPUT_KEPT));
    activity_record(&judge);
    tools_record(&judge);
    leaks_follow(&judge);
    behaviour_check(&judge);
    settle(&judge);
    LIST_EACH (finding, &judge.findings)
        LIST_PUSH(arena, &report->findings, *finding);
    outcome_settle(&judge);
    LIST_PUSH(arena, &report->runs, judge.run);
}
