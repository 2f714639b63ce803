/* SARIF 2.1.0: one run, with each path relative to its repository, or else to the working folder. */
#include "cli/output/document.h"
#include "lib/base/buffer.h"
#include "lib/base/fs.h"
#include "lib/base/map.h"
#include "lib/base/path.h"
#include "lib/net/http.h"
#include "lib/skill/bundle.h"

static const char *level_of(enum severity severity)
{
    return severity >= SEVERITY_HIGH ? "error" : severity == SEVERITY_MEDIUM ? "warning" : "note";
}

/* The folder that a report's paths start from, as it is named in the log. */
static const char *base_of(struct arena *arena, const char *source)
{
    struct slice real = slice_of(fs_real_path(arena, source)), root, inner;
    if (bundle_is_main_name(path_name(real)))
        real = path_parent(real);
    for (root = real; root.len && !fs_exists(arena_printf(arena, "%.*s/.git", SLICE_ARGS(root)));)
        root = path_parent(root);
    if (!root.len)
        root = slice_of(fs_real_path(arena, "."));
    return arena_string(arena, path_within(real, root, &inner) ? inner : real);
}

static json_t *location_of(struct arena *arena, const char *base, const char *file, json_t *region)
{
    struct slice path = slice_of(path_join(arena, base, file));
    struct buffer uri = {.arena = arena};
    buffer_add_text(&uri, slice_starts(path, "/") ? "file://" : "");
    for (struct slice rest = path, name; slice_next(&rest, '/', &name);)
        buffer_printf(&uri, "%s%s", name.ptr == path.ptr ? "" : "/", http_escape(arena, arena_string(arena, name)));
    return json_pack("{s:{s:{s:s, s:s*}, s:o*}}", "physicalLocation", "artifactLocation", "uri", buffer_string(&uri),
                     "uriBaseId", slice_starts(path, "/") ? NULL : "%SRCROOT%", "region", region);
}

/* Viewers read [text](target) in a message as a link, and {0} as a placeholder. */
static json_t *message_of(struct arena *arena, const char *text)
{
    struct buffer escaped = {.arena = arena};
    for (; *text; text++) {
        buffer_repeat(&escaped, '\\', strchr("[]\\", *text) != NULL);
        buffer_repeat(&escaped, *text, *text == '{' || *text == '}' ? 2 : 1);
    }
    return json_pack("{s:o}", "text", json_text(buffer_string(&escaped)));
}

static json_t *flow_of(struct arena *arena, const char *base, const struct steps *path)
{
    json_t *steps = json_array();
    LIST_EACH (step, path) {
        json_t *location =
            location_of(arena, base, step->file, json_pack("{s:I}", "startLine", (json_int_t)MAX(step->line, 1)));
        json_object_set_new(location, "message", message_of(arena, step->note));
        json_array_append_new(steps, json_pack("{s:o}", "location", location));
    }
    return json_pack("[{s:[{s:o}]}]", "threadFlows", "locations", steps);
}

/* GitHub takes an alert's severity from its rule, so each severity that a rule's findings have needs a descriptor. */
static const char *descriptor_id(struct arena *arena, const char *rule, enum severity severity)
{
    return arena_printf(arena, "%s/%s", rule, severity_name(severity));
}

static json_t *descriptor_of(const char *id, const struct finding *finding)
{
    static const char *const scores[] = {"0.0", "2.0", "5.0", "7.5", "9.5"};
    const struct rule *rule = rule_find(slice_of(finding->rule));
    enum severity severity = finding->severity;
    json_t *tags = rule && rule->owasp ? json_pack("[s, s+]", "security", "OWASP-", rule->owasp) : json_array();
    return json_pack("{s:o, s:{s:o}, s:{s:o}, s:{s:o}, s:{s:s}, s:{s:o, s:s}}", "id", json_text(id), "shortDescription",
                     "text", json_text(rule ? rule->message : finding->message), "fullDescription", "text",
                     json_text(finding->why), "help", "text", json_text(finding->fix), "defaultConfiguration", "level",
                     level_of(severity), "properties", "tags", tags, "security-severity", scores[severity]);
}

static json_t *result_of(struct arena *arena, const char *base, const struct finding *finding, const char *fingerprint)
{
    const struct place *place = &finding->place;
    json_t *region = json_pack("{s:I, s:I, s:I, s:{s:o}}", "startLine", (json_int_t)place->line, "startColumn",
                               (json_int_t)place->column, "endColumn",
                               (json_int_t)(place->column + place->mark_end - place->mark_start), "snippet", "text",
                               json_text(place->excerpt));
    return json_pack("{s:o, s:s, s:o, s:[o], s:{s:s}, s:o*, s:{s:s, s:o}}", "ruleId",
                     json_text(descriptor_id(arena, finding->rule, finding->severity)), "level",
                     level_of(finding->severity), "message", message_of(arena, finding->message), "locations",
                     location_of(arena, base, place->file, region), "partialFingerprints", "skillvet/v1", fingerprint,
                     "codeFlows", finding->path.count ? flow_of(arena, base, &finding->path) : NULL, "properties",
                     "severity", severity_name(finding->severity), "rule", json_text(finding->rule));
}

static void begin(struct document *document)
{
    document->state = json_pack("{s:{}, s:[], s:[]}", "rules", "results", "errors");
}

static void add(struct document *document, const struct report *report)
{
    AUTO_ARENA *arena = arena_open();
    const char *base = base_of(arena, report->source);
    json_t *rules = json_object_get(document->state, "rules");
    struct map seen = {0};
    if (report->error)
        json_array_append_new(
            json_object_get(document->state, "errors"),
            json_pack("{s:s, s:o}", "level", "error", "message",
                      message_of(arena, arena_printf(arena, "%s: %s", report->source, report->error))));
    LIST_EACH (finding, &report->findings) {
        if (finding->accepted) /* GitHub would open an alert for it, since it ignores `suppressions` */
            continue;
        /* Identical lines share a fingerprint, and a viewer would merge them. */
        const char *own = finding_fingerprint(arena, report->name, finding), *fingerprint = own;
        for (int repeat = 2; !map_add(arena, &seen, slice_of(fingerprint)); repeat++)
            fingerprint = arena_printf(arena, "%s:%d", own, repeat);
        const char *id = descriptor_id(arena, finding->rule, finding->severity);
        if (!json_object_get(rules, id))
            json_object_set_new(rules, id, descriptor_of(id, finding));
        json_array_append_new(json_object_get(document->state, "results"),
                              result_of(arena, base, finding, fingerprint));
    }
}

/* Each rule's worst descriptor gets the rule's own id. */
static void shorten_id(const json_t *descriptors, json_t *object, const char *key)
{
    AUTO_ARENA *arena = arena_open();
    struct slice rule, name;
    enum severity severity;
    if (!slice_cut_last(slice_of(json_get_text(arena, object, key)), '/', &rule, &name) ||
        !severity_parse(name, &severity))
        return;
    for (enum severity worse = severity + 1; worse <= SEVERITY_CRITICAL; worse++)
        if (json_object_get(descriptors, descriptor_id(arena, arena_string(arena, rule), worse)))
            return;
    json_object_set_new(object, key, json_text(arena_string(arena, rule)));
}

static void end(struct document *document, const char *summary)
{
    json_auto_t *state = document->state;
    json_t *rules = json_array(), *errors = json_object_get(state, "errors"), *descriptor;
    const char *id;
    (void)summary;
    json_t *descriptors = json_object_get(state, "rules"), *results = json_object_get(state, "results");
    json_object_foreach (descriptors, id, descriptor) {
        shorten_id(descriptors, descriptor, "id");
        json_array_append(rules, descriptor);
    }
    for (size_t i = 0; i < json_array_size(results); i++)
        shorten_id(descriptors, json_array_get(results, i), "ruleId");
    json_t *run = json_pack("{s:{s:{s:s, s:s, s:o}}, s:s, s:[{s:b, s:O}], s:O}", "tool", "driver", "name", "skillvet",
                            "semanticVersion", SKILLVET_VERSION, "rules", rules, "columnKind", "unicodeCodePoints",
                            "invocations", "executionSuccessful", json_array_size(errors) == 0,
                            "toolExecutionNotifications", errors, "results", results);
    output_json(document->out,
                json_pack("{s:s, s:s, s:[o]}", "$schema",
                          "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json",
                          "version", "2.1.0", "runs", run));
}

const struct document_format sarif_format = {begin, add, end};
