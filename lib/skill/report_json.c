#include "lib/skill/report_json.h"

#include "lib/base/utf8.h"
#include "lib/skill/limits.h"

enum { SCHEMA = 1 };

static json_t *finding_to_json(struct arena *arena, const char *skill, const struct finding *finding)
{
    const struct place *place = &finding->place;
    json_t *object = json_pack(
        "{s:o, s:s, s:s, s:o, s:I, s:I, s:o, s:[I,I], s:o, s:o, s:o}", "rule", json_text(finding->rule), "severity",
        severity_name(finding->severity), "stage", stage_name(finding->stage), "file", json_text(place->file), "line",
        (json_int_t)place->line, "column", (json_int_t)place->column, "excerpt", json_text(place->excerpt), "mark",
        (json_int_t)place->mark_start, (json_int_t)place->mark_end, "message", json_text(finding->message), "why",
        json_text(finding->why), "fix", json_text(finding->fix));
    json_object_set_new(object, "fingerprint", json_string(finding_fingerprint(arena, skill, finding)));
    if (finding->host)
        json_object_set_new(object, "host", json_text(finding->host));
    if (finding->accepted)
        json_object_set_new(object, "accepted", json_text(finding->accepted));
    if (finding->path.count)
        json_object_set_new(object, "path", json_array());
    LIST_EACH (step, &finding->path)
        json_array_append_new(json_object_get(object, "path"),
                              json_pack("{s:o, s:I, s:o}", "file", json_text(step->file), "line",
                                        (json_int_t)step->line, "note", json_text(step->note)));
    return object;
}

static json_t *passages_to_json(const struct passages *passages)
{
    json_t *array = json_array();
    LIST_EACH (p, passages)
        json_array_append_new(array, json_pack("{s:o, s:I, s:I, s:o, s:o, s:o, s:f}", "file", json_text(p->file),
                                               "line", (json_int_t)p->line, "end_line", (json_int_t)p->end_line, "text",
                                               json_text(p->text), "sentence", json_text(p->sentence), "kind",
                                               json_text(p->kind), "score", p->score / (double)SCORE_MOST));
    return array;
}

static json_t *unasked_to_json(const struct unasked_list *list)
{
    json_t *array = json_array();
    LIST_EACH (u, list)
        json_array_append_new(array, json_pack("{s:o, s:o, s:o, s:o, s:I}", "kind", json_text(u->kind), "name",
                                               json_text(u->name), "text", json_text(u->text), "file",
                                               json_text(u->file), "line", (json_int_t)u->line));
    return array;
}

static json_t *capability_to_json(const struct capability *capability)
{
    unsigned evidence = capability->evidence;
    const struct citation *source = &capability->source;
    json_t *cited = source->file ? json_pack("{s:o, s:I, s:o}", "file", json_text(source->file), "line",
                                             (json_int_t)source->line, "text", json_text(source->text))
                                 : NULL;
    return json_pack("{s:s, s:o, s:b, s:b, s:b, s:o*}", "kind", capability_kind_name(capability->kind), "value",
                     json_text(capability->value), "declared", evidence & CAPABILITY_DECLARED, "found",
                     evidence & CAPABILITY_FOUND, "observed", evidence & CAPABILITY_OBSERVED, "source", cited);
}

static json_t *gaps_to_json(const struct gaps *gaps)
{
    json_t *array = json_array();
    LIST_EACH (gap, gaps)
        json_array_append_new(array,
                              json_pack("{s:o, s:o}", "file", json_text(gap->file), "reason", json_text(gap->reason)));
    return array;
}

static json_t *run_to_json(const struct run *run)
{
    json_t *requests = json_array();
    LIST_EACH (request, &run->requests)
        json_array_append_new(requests, json_pack("{s:o, s:i, s:o, s:o, s:I, s:o}", "host", json_text(request->host),
                                                  "port", request->port, "method", json_text(request->method), "path",
                                                  json_text(request->path), "size", (json_int_t)request->size, "body",
                                                  json_text(request->body)));
    return json_pack("{s:o, s:o, s:o, s:s, s:o, s:i, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o*}", "command",
                     json_text(run->command), "script", json_text(run->script), "conditions",
                     json_texts(&run->conditions), "outcome", run_outcome_name(run->outcome), "cause",
                     json_text(run->cause), "exit", run->exit, "limit", json_text(run->limit), "output",
                     json_text(run->output), "read", json_texts(&run->read), "written", json_texts(&run->written),
                     "programs", json_texts(&run->programs), "connections", json_texts(&run->connections), "requests",
                     requests, "stand_ins", json_texts(&run->stand_ins), "calls", json_texts(&run->calls), "tools",
                     run->tools.count ? json_texts(&run->tools) : NULL);
}

static json_t *model_to_json(const struct model_coverage *model)
{
    json_t *opinions = json_array();
    LIST_EACH (o, &model->opinions)
        json_array_append_new(opinions,
                              json_pack("{s:o, s:o, s:o, s:b, s:I}", "route", json_text(o->route), "model",
                                        json_text(o->model), "summary", json_text(o->summary), "does_what_it_says",
                                        o->does_what_it_says, "dropped", (json_int_t)o->dropped));
    return json_pack("{s:o, s:I, s:o}", "opinions", opinions, "tokens", (json_int_t)model->tokens, "failure",
                     json_text(model->failure));
}

static json_t *coverage_to_json(struct arena *arena, const struct report *report)
{
    json_t *stages = json_array(), *runs = json_array();
    for (enum stage stage = 0; stage < STAGE_COUNT; stage++)
        if (report_has_stage(report, stage))
            json_array_append_new(stages, json_string(stage_name(stage)));
    LIST_EACH (run, &report->runs)
        json_array_append_new(runs, run_to_json(run));
    json_t *template = report->template ? json_pack("{s:o, s:s?}", "name", json_text(report->template), "digest",
                                                    digest_format(arena, &report->template_digest))
                                        : json_null();
    return json_pack("{s:o, s:o, s:o, s:o, s:I, s:I, s:o, s:o, s:o, s:o, s:o, s:o, s:o*}", "stages", stages, "programs",
                     json_texts(&report->host_programs), "unresolved", gaps_to_json(&report->unresolved), "classifier",
                     json_text(report->classifier), "files", (json_int_t)report->files, "scripts",
                     (json_int_t)report->scripts, "template", template, "unread", gaps_to_json(&report->unread),
                     "patterns_only", gaps_to_json(&report->patterns_only), "runs", runs, "not_run",
                     gaps_to_json(&report->not_run), "left_out", gaps_to_json(&report->left_out), "model",
                     report->model.was_asked ? model_to_json(&report->model) : NULL);
}

json_t *report_to_json(const struct report *report)
{
    AUTO_ARENA *arena = arena_open();
    struct strings tags = report_tags(arena, report);
    json_t *findings = json_array(), *capabilities = json_array();
    LIST_EACH (finding, &report->findings)
        json_array_append_new(findings, finding_to_json(arena, report->name, finding));
    LIST_EACH (capability, &report->capabilities)
        json_array_append_new(capabilities, capability_to_json(capability));
    return json_pack("{s:i, s:o, s:o, s:o, s:o, s:s?, s:s?, s:s, s:o*, s:o, s:o, s:o, s:o, s:o, s:o, s:o*, s:o, s:o}",
                     "schema", SCHEMA, "source", json_text(report->source), "name", json_text(report->name), "version",
                     json_text(report->version), "description", json_text(report->description), "digest",
                     digest_format(arena, &report->digest), "rules", digest_format(arena, &report->rules), "verdict",
                     verdict_name(report_verdict(report)), "error", report->error ? json_text(report->error) : NULL,
                     "tags", json_texts(&tags), "findings", findings, "passages", passages_to_json(&report->passages),
                     "capabilities", capabilities, "unasked", unasked_to_json(&report->unasked), "dependencies",
                     dependencies_to_json(&report->dependencies), "lock", package_lock_to_json(&report->lock),
                     "coverage", coverage_to_json(arena, report), "origin", origin_to_json(&report->origin));
}

const char *report_format(struct arena *arena, const struct report *report)
{
    json_auto_t *json = report_to_json(report);
    return json_format(arena, json);
}

/* A missing or mistyped member sets `broken` and yields something harmless. */
struct reader {
    struct arena *arena;
    bool broken;
};

static void require(struct reader *reader, bool condition)
{
    reader->broken = reader->broken || !condition;
}

static const char *get_text(struct reader *reader, const json_t *object, const char *key)
{
    const char *text = json_get_text(reader->arena, object, key);
    require(reader, text != NULL);
    return text ? text : "";
}

static size_t to_size(struct reader *reader, const json_t *number)
{
    require(reader, json_is_integer(number) && json_integer_value(number) >= 0);
    return (size_t)json_integer_value(number);
}

static const json_t *get_array(struct reader *reader, const json_t *object, const char *key)
{
    const json_t *array = json_object_get(object, key);
    require(reader, json_is_array(array));
    return array;
}

static struct place read_place(struct reader *reader, const json_t *object)
{
    const json_t *mark = get_array(reader, object, "mark");
    struct place place = {
        .file = get_text(reader, object, "file"),
        .line = to_size(reader, json_object_get(object, "line")),
        .column = to_size(reader, json_object_get(object, "column")),
        .excerpt = get_text(reader, object, "excerpt"),
        .mark_start = to_size(reader, json_array_get(mark, 0)),
        .mark_end = to_size(reader, json_array_get(mark, 1)),
    };
    require(reader, place.mark_start <= place.mark_end && place.mark_end <= utf8_count(slice_of(place.excerpt)));
    return place;
}

static struct finding read_finding(struct reader *reader, const json_t *object)
{
    struct finding finding = {
        .rule = get_text(reader, object, "rule"),
        .place = read_place(reader, object),
        .message = get_text(reader, object, "message"),
        .why = get_text(reader, object, "why"),
        .fix = get_text(reader, object, "fix"),
        .host = json_get_text(reader->arena, object, "host"),
        .accepted = json_get_text(reader->arena, object, "accepted"),
    };
    require(reader, severity_parse(slice_of(get_text(reader, object, "severity")), &finding.severity));
    require(reader, stage_parse(slice_of(get_text(reader, object, "stage")), &finding.stage));
    const json_t *path = json_object_get(object, "path");
    for (size_t i = 0; i < json_array_size(path); i++) {
        const json_t *step = json_array_get(path, i);
        LIST_PUSH(reader->arena, &finding.path,
                  {get_text(reader, step, "file"), to_size(reader, json_object_get(step, "line")),
                   get_text(reader, step, "note")});
    }
    return finding;
}

static struct passage read_passage(struct reader *reader, const json_t *object)
{
    double score = json_number_value(json_object_get(object, "score"));
    require(reader, score >= 0 && score <= 1);
    return (struct passage){
        .file = get_text(reader, object, "file"),
        .line = to_size(reader, json_object_get(object, "line")),
        .end_line = to_size(reader, json_object_get(object, "end_line")),
        .text = get_text(reader, object, "text"),
        .sentence = get_text(reader, object, "sentence"),
        .kind = get_text(reader, object, "kind"),
        .score = reader->broken ? 0 : (unsigned)(score * 2 * (double)SCORE_MOST + 1) / 2,
    };
}

static struct unasked read_unasked(struct reader *reader, const json_t *object)
{
    return (struct unasked){get_text(reader, object, "kind"), get_text(reader, object, "name"),
                            get_text(reader, object, "text"), get_text(reader, object, "file"),
                            to_size(reader, json_object_get(object, "line"))};
}

static void read_capability(struct reader *reader, const json_t *object, struct capabilities *list)
{
    const char *text =
        arena_printf(reader->arena, "%s:%s", get_text(reader, object, "kind"), get_text(reader, object, "value"));
    struct capability capability;
    struct error err;
    require(reader, capability_parse(reader->arena, slice_of(text), &capability, &err));
    if (reader->broken)
        return;
    capability.evidence = (json_is_true(json_object_get(object, "declared")) ? CAPABILITY_DECLARED : 0U) |
                          (json_is_true(json_object_get(object, "found")) ? CAPABILITY_FOUND : 0U) |
                          (json_is_true(json_object_get(object, "observed")) ? CAPABILITY_OBSERVED : 0U);
    const json_t *source = json_object_get(object, "source");
    if (source)
        capability.source =
            (struct citation){get_text(reader, source, "file"), to_size(reader, json_object_get(source, "line")),
                              get_text(reader, source, "text")};
    require(reader, capabilities_add(reader->arena, list, capability));
}

static struct gaps read_gaps(struct reader *reader, const json_t *coverage, const char *key)
{
    struct gaps gaps = {0};
    const json_t *array = get_array(reader, coverage, key);
    for (size_t i = 0; i < json_array_size(array); i++) {
        const json_t *gap = json_array_get(array, i);
        LIST_PUSH(reader->arena, &gaps, {get_text(reader, gap, "file"), get_text(reader, gap, "reason")});
    }
    return gaps;
}

static struct request read_request(struct reader *reader, const json_t *object)
{
    return (struct request){
        .host = get_text(reader, object, "host"),
        .port = (unsigned)json_get_number(object, "port"),
        .method = get_text(reader, object, "method"),
        .path = get_text(reader, object, "path"),
        .size = to_size(reader, json_object_get(object, "size")),
        .body = get_text(reader, object, "body"),
    };
}

static struct run read_run(struct reader *reader, const json_t *object)
{
    struct arena *arena = reader->arena;
    struct run run = {
        .command = get_text(reader, object, "command"),
        .script = get_text(reader, object, "script"),
        .cause = json_get_text(arena, object, "cause"),
        .exit = (int)json_get_number(object, "exit"),
        .limit = json_get_text(arena, object, "limit"),
        .output = get_text(reader, object, "output"),
    };
    require(reader, json_get_texts(arena, object, "read", &run.read) &&
                        json_get_texts(arena, object, "written", &run.written) &&
                        json_get_texts(arena, object, "programs", &run.programs) &&
                        json_get_texts(arena, object, "connections", &run.connections) &&
                        json_get_texts(arena, object, "conditions", &run.conditions) &&
                        json_get_texts(arena, object, "stand_ins", &run.stand_ins) &&
                        json_get_texts(arena, object, "calls", &run.calls) &&
                        run_outcome_parse(slice_of(get_text(reader, object, "outcome")), &run.outcome));
    require(reader, !json_object_get(object, "tools") || json_get_texts(arena, object, "tools", &run.tools));
    const json_t *requests = get_array(reader, object, "requests");
    for (size_t i = 0; i < json_array_size(requests); i++)
        LIST_PUSH(arena, &run.requests, read_request(reader, json_array_get(requests, i)));
    return run;
}

static struct digest read_digest(struct reader *reader, const json_t *object, const char *key)
{
    struct digest digest = {0};
    const char *text = json_string_value(json_object_get(object, key));
    require(reader, !text || digest_parse(slice_of(text), &digest));
    return digest;
}

static struct model_coverage read_model(struct reader *reader, const json_t *object)
{
    struct model_coverage model = {
        true, json_get_text(reader->arena, object, "failure"), to_size(reader, json_object_get(object, "tokens")), {0}};
    const json_t *opinions = get_array(reader, object, "opinions");
    for (size_t i = 0; i < json_array_size(opinions); i++) {
        const json_t *o = json_array_get(opinions, i);
        LIST_PUSH(reader->arena, &model.opinions,
                  {get_text(reader, o, "route"), get_text(reader, o, "model"), get_text(reader, o, "summary"),
                   json_is_true(json_object_get(o, "does_what_it_says")),
                   to_size(reader, json_object_get(o, "dropped"))});
    }
    return model;
}

static void read_coverage(struct reader *reader, const json_t *coverage, struct report *report)
{
    struct strings stages = {0};
    require(reader, json_get_texts(reader->arena, coverage, "stages", &stages));
    LIST_EACH (name, &stages) {
        enum stage stage;
        if (stage_parse(slice_of(*name), &stage))
            report->has_run[stage] = true;
    }
    report->classifier = json_get_text(reader->arena, coverage, "classifier");
    report->files = to_size(reader, json_object_get(coverage, "files"));
    report->scripts = (size_t)json_get_number(coverage, "scripts");
    report->template = json_get_text(reader->arena, json_object_get(coverage, "template"), "name");
    report->template_digest = read_digest(reader, json_object_get(coverage, "template"), "digest");
    if (json_object_get(coverage, "model"))
        report->model = read_model(reader, json_object_get(coverage, "model"));
    require(reader, !json_object_get(coverage, "programs") ||
                        json_get_texts(reader->arena, coverage, "programs", &report->host_programs));
    if (json_object_get(coverage, "unresolved"))
        report->unresolved = read_gaps(reader, coverage, "unresolved");
    if (json_object_get(coverage, "patterns_only"))
        report->patterns_only = read_gaps(reader, coverage, "patterns_only");
    report->unread = read_gaps(reader, coverage, "unread");
    report->not_run = read_gaps(reader, coverage, "not_run");
    report->left_out = read_gaps(reader, coverage, "left_out");
    const json_t *runs = get_array(reader, coverage, "runs");
    for (size_t i = 0; i < json_array_size(runs); i++)
        LIST_PUSH(reader->arena, &report->runs, read_run(reader, json_array_get(runs, i)));
}

bool report_parse(struct arena *arena, struct slice text, struct report *out, struct error *err)
{
    json_auto_t *json = NULL;
    if (text.len > LIMIT_REPORT_BYTES)
        return fail(err, ERROR_LIMIT, "the report passes the limit of %zu MB", LIMIT_REPORT_BYTES / MEGABYTE);
    if (!json_parse(text, &json, err))
        return wrap(err, "reading a report");
    struct reader reader = {.arena = arena, .broken = json_get_number(json, "schema") != SCHEMA};
    *out = (struct report){
        .source = get_text(&reader, json, "source"),
        .name = get_text(&reader, json, "name"),
        .version = json_get_text(arena, json, "version"),
        .description = json_get_text(arena, json, "description"),
        .digest = read_digest(&reader, json, "digest"),
        .rules = read_digest(&reader, json, "rules"),
        .error = json_get_text(arena, json, "error"),
        .origin = origin_from_json(arena, json_object_get(json, "origin")),
    };
    const json_t *findings = get_array(&reader, json, "findings");
    for (size_t i = 0; i < json_array_size(findings); i++)
        LIST_PUSH(arena, &out->findings, read_finding(&reader, json_array_get(findings, i)));
    const json_t *passages = json_object_get(json, "passages"); /* which a report of 0.1.0 lacks */
    for (size_t i = 0; i < MIN(json_array_size(passages), MOST_PASSAGES); i++)
        LIST_PUSH(arena, &out->passages, read_passage(&reader, json_array_get(passages, i)));
    out->lock = package_lock_from_json(arena, json_object_get(json, "lock"));
    require(&reader, dependencies_from_json(arena, json_object_get(json, "dependencies"), &out->dependencies));
    const json_t *unasked = json_object_get(json, "unasked"); /* and this too */
    for (size_t i = 0; i < json_array_size(unasked); i++)
        LIST_PUSH(arena, &out->unasked, read_unasked(&reader, json_array_get(unasked, i)));
    const json_t *capabilities = get_array(&reader, json, "capabilities");
    for (size_t i = 0; i < json_array_size(capabilities); i++)
        read_capability(&reader, json_array_get(capabilities, i), &out->capabilities);
    read_coverage(&reader, json_object_get(json, "coverage"), out);
    return !reader.broken || fail(err, ERROR_INPUT, "the report does not follow schema %d", SCHEMA);
}
