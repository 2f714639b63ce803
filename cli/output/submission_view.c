#include "cli/output/submission_view.h"

#include "cli/output/changes.h"
#include "cli/output/passage_text.h"
#include "cli/output/report_text.h"
#include "cli/prompt.h"
#include "client/shown.h"
#include "lib/base/map.h"
#include "lib/skill/report_json.h"
#include "registry/submission_id.h"

enum { ID_COLUMNS = SUBMISSION_ID_LEN + 2 };

static bool check_choice(const char *kind, const char *value, const char *choices, struct error *err)
{
    return !value || slice_among(slice_of(value), choices) ||
           fail(err, ERROR_USAGE, "there is no %s '%s'; the %ss are: %s", kind, value, kind, choices);
}

bool submission_read_filter(const struct invocation *invocation, struct registry *registry, struct queue_filter *out,
                            struct error *err)
{
    const char *state = invocation_option(invocation, OPTION_STATE),
               *owner = invocation_option(invocation, OPTION_OWNER), *like = invocation_option(invocation, OPTION_LIKE);
    struct slice rule = slice_of(invocation_option(invocation, OPTION_RULE));
    struct submission model = {0};
    size_t count;
    if (!invocation_limit(invocation, &count, err))
        return false;
    if (rule.len && !slice_ends(rule, "*") && !slice_starts(rule, "local/") && !rule_find(rule))
        return fail(err, ERROR_USAGE, "there is no rule '%s'; `skillvet explain` lists them", rule.ptr);
    if (like && !registry_submission(registry, invocation->arena, like, &model, err))
        return false;
    *out = (struct queue_filter){STATE_IN_REVIEW,
                                 invocation_option(invocation, OPTION_VERDICT),
                                 invocation_option(invocation, OPTION_TAG),
                                 owner ? name_handle(invocation->arena, slice_of(owner)) : NULL,
                                 model.family,
                                 invocation_option(invocation, OPTION_RULE),
                                 count};
    if (state)
        state_parse(state, &out->state);
    return check_choice("state", state, STATE_NAMES, err) &&
           check_choice("verdict", out->verdict, "clean suspicious malicious error", err) &&
           check_choice("tag", out->tag, REPORT_TAGS, err);
}

struct submissions submission_group_copies(struct arena *arena, const struct submissions *list)
{
    struct map families = {0};
    struct submissions grouped = {0};
    LIST_EACH (submission, list) {
        struct submissions *family = map_get(&families, slice_of(submission->family));
        if (!family)
            map_put(arena, &families, slice_of(submission->family), family = ARENA_NEW(arena, struct submissions));
        LIST_PUSH(arena, family, *submission);
    }
    LIST_EACH (submission, list) {
        struct submissions *family = map_get(&families, slice_of(submission->family));
        LIST_EACH (member, family)
            LIST_PUSH(arena, &grouped, *member);
        family->count = 0;
    }
    return grouped;
}

const struct audit_entry *submission_comment(const struct audit_trail *history)
{
    const struct audit_entry *comment = NULL;
    LIST_EACH (entry, history)
        if (entry->reason &&
            slice_among(slice_of(entry->action), "approve amend reject request-changes revoke recall ban"))
            comment = entry;
    return comment;
}

json_t *submission_summary(const struct submission *s)
{
    return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:o, s:b, s:o, s:o, s:b, s:b}", "id", json_text(s->id), "state",
                     json_text(state_name(s->state)), "owner", json_text(s->name.owner), "name",
                     json_text(s->name.slug), "version", json_text(s->name.version), "submitter",
                     json_text(s->submitter), "submitted", json_text(s->submitted), "waits", s->waits, "family",
                     json_text(s->family), "claimant", json_text(s->claimant), "owner_verified", !s->is_unverified,
                     "private", s->alias != NULL);
}

/* The report's object with the registry's fields on top. */
static json_t *submission_to_json(const struct submission *submission, const struct report *report,
                                  const struct audit_trail *history)
{
    json_t *json = report_to_json(report), *entries = json_array();
    LIST_EACH (entry, history)
        json_array_append_new(entries, json_pack("{s:o, s:o, s:o, s:o}", "time", json_text(entry->time), "actor",
                                                 json_text(entry->actor), "action", json_text(entry->action), "reason",
                                                 json_text(entry->reason)));
    json_object_update_new(json, submission_summary(submission));
    json_object_set_new(json, "history", entries);
    if (strcmp(submission->verdict, VERDICT_PENDING) == 0)
        json_object_set_new(json, "verdict", json_string(VERDICT_PENDING));
    return json;
}

static bool print_json(const struct invocation *invocation, struct registry *registry,
                       const struct submission *submission, const char *source, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct report report;
    struct audit_trail history;
    if (!registry_report(registry, arena, submission, &report, err) ||
        !registry_history(registry, arena, submission->id, &history, err))
        return false;
    report.source = source ? source : report.source;
    output_json(&invocation->out, submission_to_json(submission, &report, &history));
    return true;
}

static enum style verdict_style(const struct submission *submission)
{
    enum verdict verdict;
    return verdict_parse(slice_of(submission->verdict), &verdict) ? report_verdict_style(verdict) : STYLE_FAINT;
}

bool submission_note_shown(const struct registry *registry, const struct submission *submission,
                           const struct capabilities *capabilities, struct error *err)
{
    bool may_be_approved = submission->waits || state_in(submission->state, STATES(VETTING) | STATES(BLOCKED));
    bool needs_record = may_be_approved && (capabilities || registry_is_remote(registry));
    return !needs_record || shown_remember(submission, capabilities, err) || err->kind != ERROR_UNTRUSTED;
}

static void print_table(const struct output *out, const struct submissions *list, bool is_forecast)
{
    output_line(out, "%-*s%-12s%-19s%-12s%s", ID_COLUMNS, "ID", "VERDICT", "STATE", "SUBMITTED", "NAME");
    LIST_EACH (s, list) {
        AUTO_ARENA *arena = arena_open();
        bool is_copy = s != list->items && slice_is(slice_of(s->family), s[-1].family);
        output_text(out, STYLE_PLAIN, "%-*s", ID_COLUMNS, s->id);
        output_text(out, verdict_style(s), "%-12s", s->verdict);
        const char *state = s->state != STATE_PUBLISHED ? state_name(s->state)
                            : is_forecast               ? "ready to sign"
                            : s->waits                  ? "published, queued"
                                                        : state_name(s->state);
        output_text(out, STYLE_PLAIN, "%-19s%-12.10s%s%s", state, s->submitted, is_copy ? "≈ " : "",
                    name_format(arena, &s->name));
        LIST_EACH (tag, &s->tags)
            output_text(out, STYLE_FAINT, "%s%s", tag == s->tags.items ? "  " : " ", *tag);
        if (s->claimant)
            output_text(out, STYLE_FAINT, "  (with %s)", s->claimant);
        output_newline(out);
    }
}

bool submission_print_list(const struct invocation *invocation, struct registry *registry,
                           const struct submissions *list, const char *if_none, struct error *err)
{
    LIST_EACH (submission, list)
        if (!submission_note_shown(registry, submission, NULL, err))
            return false;
    if (!list->count)
        invocation_remark(invocation, "%s",
                          registry_exists(registry) ? if_none
                                                    : arena_printf(invocation->arena, "There is no registry in %s yet.",
                                                                   registry_location(registry)));
    else if (invocation->format == FORMAT_TEXT)
        print_table(&invocation->out, list, false);
    LIST_EACH (submission, list)
        if (invocation->format == FORMAT_JSON && !print_json(invocation, registry, submission, NULL, err))
            return false;
    return true;
}

bool submission_preview(const struct invocation *invocation, const struct submissions *results, const char *question)
{
    bool is_dry = invocation_option(invocation, OPTION_DRY_RUN) != NULL;
    struct output out = is_dry ? invocation->out : output_to(stderr);
    if (invocation->format == FORMAT_TEXT || (!is_dry && prompt_is_possible())) {
        output_line(&out, "%zu submission%s would become:", results->count, plural(results->count));
        print_table(&out, results, true);
    }
    LIST_EACH (result, results) {
        json_t *json = is_dry && invocation->format == FORMAT_JSON ? submission_summary(result) : NULL;
        if (json && json_object_update_new(json, json_pack("{s:i, s:b, s:s?}", "schema", 1, "dry_run", true, "digest",
                                                           digest_format(invocation->arena, &result->digest))) == 0)
            output_json(&invocation->out, json);
    }
    return !is_dry && (invocation_option(invocation, OPTION_YES) || !prompt_is_possible() || prompt_confirm(question));
}

static void print_head(const struct output *out, const struct review_details *d, bool for_reviewer)
{
    const struct submission *submission = &d->submission;
    struct facts facts = for_reviewer ? review_details_facts(d) : (struct facts){0};
    const struct audit_entry *last = for_reviewer ? NULL : submission_comment(&d->history);
    output_text(out, STYLE_BOLD, "%s  ", name_format(d->arena, &submission->name));
    output_text(out, verdict_style(submission), "%s", submission->verdict);
    output_line(out, ", %s", state_name(submission->state));
    if (last)
        output_wrapped(out, " comment: ", arena_printf(d->arena, "%s (%s)", last->reason, last->actor));
    output_wrapped(out, "      id: ", submission->id);
    output_wrapped(out, "    says: ", *submission->description ? submission->description : "(no description)");
    LIST_EACH (fact, &facts)
        output_wrapped(out, arena_printf(d->arena, "%8s: ", fact->label), fact->text);
    output_wrapped(out, "  source: ", d->report.source);
    output_wrapped(out, "  digest: ", digest_format(d->arena, &submission->digest));
    if (d->report.error)
        output_wrapped(out, "   error: ", d->report.error);
    output_newline(out);
}

void submission_print(const struct invocation *invocation, const struct review_details *d, bool for_reviewer)
{
    const struct output *out = &invocation->out;
    if (invocation->format == FORMAT_JSON) {
        json_t *json = submission_to_json(&d->submission, &d->report, &d->history);
        if (for_reviewer)
            json_object_update_new(json, review_details_background_to_json(d));
        output_json(out, json);
        return;
    }
    print_head(out, d, for_reviewer);
    if (strcmp(d->submission.verdict, VERDICT_PENDING) != 0) {
        passages_print(out, &d->report.passages, for_reviewer ? 0 : SCORE_NOTABLE, d->bundle, d->earlier);
        report_print_findings(out, &d->report);
        report_print_details(out, &d->report);
    }
    if (for_reviewer) {
        output_heading(out, "Files");
        LIST_EACH (file, bundle_files(d->bundle))
            output_line(out, "  %8zu  %s", file->bytes.len, file->path);
        output_newline(out);
    }
    output_heading(out, "History");
    LIST_EACH (entry, &d->history) {
        output_line(out, "  %s  %s by %s", entry->time, entry->action, entry->actor);
        if (entry->reason)
            output_wrapped(out, "      ", entry->reason);
    }
}

/* The release stands whether or not this can be read back. */
static void print_signed(const struct output *out, struct registry *registry, const struct submission *submission)
{
    AUTO_ARENA *arena = arena_open();
    struct capabilities approved = {0};
    struct error unread;
    if (!changes_signed_capabilities(registry, arena, submission, &approved, &unread))
        return;
    output_text(out, STYLE_PLAIN, "Signed for%s", approved.count ? ":" : " no capability");
    LIST_EACH (capability, &approved)
        output_text(out, STYLE_PLAIN, " %s", capability_format(arena, capability));
    output_newline(out);
}

bool submission_print_outcome(const struct invocation *invocation, struct registry *registry,
                              const struct submission *submission, struct error *err)
{
    return submission_print_sent(invocation, registry, submission, NULL, err);
}

bool submission_print_sent(const struct invocation *invocation, struct registry *registry,
                           const struct submission *submission, const char *source, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *name = name_format(arena, &submission->name);
    if (!submission_note_shown(registry, submission, NULL, err))
        return false;
    if (invocation->format == FORMAT_JSON)
        return print_json(invocation, registry, submission, source, err);
    output_text(&invocation->out, STYLE_BOLD, "%s", submission->id);
    output_line(&invocation->out, "  %s  %s", name, state_name(submission->state));
    bool approves = strcmp(invocation->command->name, "review approve") == 0;
    if (approves && submission->state == STATE_PUBLISHED)
        print_signed(&invocation->out, registry, submission);
    if (submission->waits)
        output_line(&invocation->out, "Next, %s reviewer runs: skillvet review show %s", approves ? "a second" : "a",
                    submission->id);
    else if (submission->state == STATE_VETTING)
        output_line(&invocation->out, "Follow it with: skillvet status %s", submission->id);
    else if (submission->state == STATE_BLOCKED)
        output_line(&invocation->out, "If this is a mistake: skillvet appeal %s --reason TEXT", submission->id);
    else if (submission->state == STATE_PUBLISHED)
        output_line(&invocation->out, "Install it with: skillvet install %s", name);
    return true;
}
