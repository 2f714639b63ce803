#include "cli/submission_view.h"

#include "cli/report_text.h"
#include "lib/skill/report_json.h"

static json_t *history_to_json(const struct audit_trail *history)
{
    json_t *array = json_array();
    LIST_EACH (entry, history)
        json_array_append_new(array, json_pack("{s:o, s:o, s:o, s:o}", "time", json_text(entry->time), "actor",
                                               json_text(entry->actor), "action", json_text(entry->action), "reason",
                                               json_text(entry->reason)));
    return array;
}

/* The report's object with the registry's fields on top. The caller owns it. */
static bool submission_to_json(struct arena *arena, struct registry *registry, const struct submission *s, json_t **out,
                               struct error *err)
{
    struct report report;
    struct audit_trail history;
    if (!registry_report(registry, arena, s, &report, err) || !registry_history(registry, arena, s->id, &history, err))
        return false;
    *out = report_to_json(&report);
    json_object_update_new(*out, json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:o}", "id", json_text(s->id), "state",
                                           json_text(s->state), "owner", json_text(s->name.owner), "name",
                                           json_text(s->name.slug), "version", json_text(s->name.version), "submitter",
                                           json_text(s->submitter), "submitted", json_text(s->submitted), "history",
                                           history_to_json(&history)));
    return true;
}

static enum style verdict_style(const struct submission *submission)
{
    enum verdict verdict;
    return verdict_parse(slice_of(submission->verdict), &verdict) ? report_verdict_style(verdict) : STYLE_BAD;
}

bool submission_print_list(const struct invocation *call, struct registry *registry, const struct submissions *list,
                           const char *if_none, struct error *err)
{
    const struct output *out = &call->out, errors = output_to(stderr);
    if (call->format == FORMAT_TEXT && !list->count)
        output_line(&errors, "%s",
                    registry_exists(registry)
                        ? if_none
                        : arena_printf(call->arena, "There is no registry in %s yet.", registry_location(registry)));
    else if (call->format == FORMAT_TEXT)
        output_line(out, "%-12s%-12s%-19s%-12s%s", "ID", "VERDICT", "STATE", "SUBMITTED", "NAME");
    LIST_EACH (submission, list) {
        AUTO_ARENA *arena = arena_open();
        json_t *json;
        if (call->format == FORMAT_JSON) {
            if (!submission_to_json(arena, registry, submission, &json, err))
                return false;
            output_json(out, json);
            continue;
        }
        output_text(out, STYLE_PLAIN, "%-12s", submission->id);
        output_text(out, verdict_style(submission), "%-12s", submission->verdict);
        output_line(out, "%-19s%-12.10s%s", submission->state, submission->submitted,
                    name_format(arena, &submission->name));
    }
    return true;
}

static void print_head(const struct invocation *call, const struct submission *submission, const struct report *report)
{
    const struct output *out = &call->out;
    output_text(out, STYLE_BOLD, "%s  ", name_format(call->arena, &submission->name));
    output_text(out, verdict_style(submission), "%s", submission->verdict);
    output_line(out, ", %s", submission->state);
    output_wrapped(out, "      id: ", submission->id);
    output_wrapped(out, "    says: ", *submission->description ? submission->description : "(no description)");
    if (strcmp(report->name, submission->name.slug) != 0)
        output_wrapped(out, "loads as: ", report->name);
    output_wrapped(out, "  source: ", report->source);
    output_wrapped(out, "  digest: ", digest_format(call->arena, &submission->digest));
    if (report->error)
        output_wrapped(out, "   error: ", report->error);
    output_newline(out);
}

static void print_files(const struct output *out, const struct bundle *bundle)
{
    output_text(out, STYLE_BOLD, "Files");
    output_newline(out);
    LIST_EACH (file, bundle_files(bundle))
        output_line(out, "  %8zu  %s", file->bytes.len, file->path);
    output_newline(out);
}

static void print_history(const struct output *out, const struct audit_trail *history)
{
    output_text(out, STYLE_BOLD, "History");
    output_newline(out);
    LIST_EACH (entry, history) {
        output_line(out, "  %s  %s by %s", entry->time, entry->action, entry->actor);
        if (entry->reason)
            output_wrapped(out, "      ", entry->reason);
    }
}

bool submission_print(const struct invocation *call, struct registry *registry, const struct submission *submission,
                      bool with_files, struct error *err)
{
    struct report report;
    struct audit_trail history;
    const struct bundle *bundle = NULL;
    if (call->format == FORMAT_JSON) {
        struct submissions one = {0};
        LIST_PUSH(call->arena, &one, *submission);
        return submission_print_list(call, registry, &one, "", err);
    }
    if (!registry_report(registry, call->arena, submission, &report, err) ||
        !registry_history(registry, call->arena, submission->id, &history, err) ||
        (with_files && !registry_bundle(registry, call->arena, &submission->digest, &bundle, err)))
        return false;
    print_head(call, submission, &report);
    report_print_findings(&call->out, &report);
    report_print_details(&call->out, &report);
    if (bundle)
        print_files(&call->out, bundle);
    print_history(&call->out, &history);
    return true;
}

void submission_print_outcome(const struct invocation *call, const struct submission *submission)
{
    AUTO_ARENA *arena = arena_open();
    const char *name = name_format(arena, &submission->name);
    output_text(&call->out, STYLE_BOLD, "%s", submission->id);
    output_line(&call->out, "  %s  %s", name, submission->state);
    if (strcmp(submission->state, STATE_IN_REVIEW) == 0)
        output_line(&call->out, "Next, a reviewer runs: skillvet review show %s", submission->id);
    else if (strcmp(submission->state, STATE_BLOCKED) == 0)
        output_line(&call->out, "If this is a mistake: skillvet appeal %s --reason TEXT", submission->id);
    else if (strcmp(submission->state, STATE_PUBLISHED) == 0)
        output_line(&call->out, "Install it with: skillvet install %s", name);
}
