#include "cli/commands/import/result.h"

#include "cli/output/report_text.h"
#include "cli/output/submission_view.h"
#include "lib/base/path.h"
#include "lib/skill/report_json.h"

const char *result_outcome_name(enum import_outcome outcome)
{
    static const char *const names[] = {"queued", "blocked", "failed", "unchanged"};
    return names[outcome];
}

bool result_is_harmful(const struct result *result)
{
    struct report scanned = result->report;
    scanned.error = NULL;
    enum state state = result->submission.state;
    return state_in(state, STATES(BLOCKED) | STATES(REVOKED)) ||
           (report_verdict(&scanned) == VERDICT_MALICIOUS && !state_in(state, STATES(IN_REVIEW) | STATES(PUBLISHED)));
}

struct strings result_held_back(struct arena *arena, const struct result *result)
{
    struct strings paths = {0};
    LIST_EACH (gap, &result->report.left_out)
        if (strcmp(gap->reason, REPORT_HELD_BACK) == 0)
            LIST_PUSH(arena, &paths, gap->file);
    return paths;
}

/* The variables that it reads and that are named as credentials are. */
static struct strings keys_of(struct arena *arena, const struct report *report)
{
    struct strings keys = {0};
    LIST_EACH (capability, &report->capabilities) {
        bool is_key = false;
        for (struct slice rest = slice_of(capability->value), word; slice_next(&rest, '_', &word);)
            is_key = is_key ||
                     slice_among_nocase(word, "key apikey token secret password pass pat credentials cookie mnemonic");
        if (capability->kind == CAPABILITY_ENV && is_key)
            LIST_PUSH(arena, &keys, capability->value);
    }
    return keys;
}

const char *result_next_step(const struct invocation *invocation, struct arena *arena, const struct result *r)
{
    const struct submission *s = &r->submission;
    bool migrates = r->placement.group && !r->placement.is_managed;
    bool is_under_way =
        migrates && strcmp(invocation->command->name, "migrate") == 0 && !invocation_option(invocation, OPTION_DRY_RUN);
    if (is_under_way && result_is_harmful(r))
        return "this will set it aside";
    if (is_under_way && r->is_approved && !r->error && !r->is_signed)
        return "this will put its signed copy in place";
    if (result_is_harmful(r))
        return migrates             ? "`skillvet migrate` sets it aside"
               : r->placement.group ? "remove what installed it"
                                    : "do not install it";
    if (r->error)
        return arena_printf(arena, "mend this: %s", r->error);
    if (r->is_signed)
        return "nothing, it is a signed install";
    if (r->is_approved)
        return migrates ? "`skillvet migrate` puts its signed copy in place" : "nothing, it is published";
    if (!s->id)
        return migrates ? "`skillvet migrate` queues it for review" : "`skillvet import` queues it for review";
    return s->waits ? arena_printf(arena, "wait for the review of %s", s->id)
                    : arena_printf(arena, "it is %s; `skillvet status %s` says why", state_name(s->state), s->id);
}

static void print_list(const struct output *out, const char *label, const struct strings *items)
{
    LIST_EACH (item, items)
        output_text(out, STYLE_PLAIN, "%s%s", item == items->items ? label : ", ", *item);
}

static void print_line(const struct invocation *invocation, const struct result *r, struct arena *arena)
{
    const struct output *out = &invocation->out;
    const struct origin *origin = &r->report.origin;
    struct strings keys = keys_of(arena, &r->report), held = result_held_back(arena, r);
    struct slice inner;
    const char *home = getenv("HOME");
    bool is_home = home && *home == '/' && path_within(slice_of(r->report.source), slice_of(home), &inner);
    output_text(out, report_verdict_style(report_verdict(&r->report)), "%-11s",
                verdict_name(report_verdict(&r->report)));
    output_text(out, STYLE_BOLD, "%s%s", is_home ? "~/" : "", is_home ? inner.ptr : r->report.source);
    if (origin->slug && (!slice_starts(slice_of(r->report.source), "clawhub:") || r->is_signed))
        output_text(out, STYLE_PLAIN, "  %s",
                    name_format(arena, &(struct name){origin->owner, origin->slug, origin->version}));
    else if (r->placement.group && r->report.digest.hex[0])
        output_text(out, STYLE_PLAIN, "  no known owner");
    output_text(out, STYLE_PLAIN, "%s", origin->pinned ? ", pinned" : "");
    if (origin->changes)
        output_text(out, origin->changes == CHANGES_MADE ? STYLE_WARNING : STYLE_PLAIN,
                    origin->changes == CHANGES_MADE ? ", changed locally" : ", not changed");
    if (r->shadowed_by)
        output_text(out, STYLE_WARNING, ", shadowed by %s", r->shadowed_by);
    if (r->report.model.failure)
        output_text(out, STYLE_WARNING, ", no model read all of it");
    print_list(out, "; keys: ", &keys);
    print_list(out, "; held back: ", &held);
    print_list(out,
               r->is_private ? "; private, as these may be your own: " : "; these may be your own: ", &r->own_files);
    output_text(out, STYLE_FAINT, "; next: %s", result_next_step(invocation, arena, r));
    output_newline(out);
}

void result_print(const struct invocation *invocation, const struct result *r)
{
    AUTO_ARENA *arena = arena_open();
    if (invocation->format != FORMAT_JSON) {
        print_line(invocation, r, arena);
        return;
    }
    struct strings keys = keys_of(arena, &r->report), held = result_held_back(arena, r);
    json_t *json = report_to_json(&r->report);
    if (r->submission.verdict)
        json_object_update_new(json, submission_summary(&r->submission));
    json_object_update_new(json,
                           json_pack("{s:s, s:o*, s:o, s:o, s:o, s:o}", "outcome", result_outcome_name(r->outcome),
                                     "error", r->error ? json_text(r->error) : NULL, "shadowed_by",
                                     json_text(r->shadowed_by), "keys", json_texts(&keys), "held_back",
                                     json_texts(&held), "next", json_text(result_next_step(invocation, arena, r))));
    json_object_update_new(json, json_pack("{s:o, s:b}", "own_files", json_texts(&r->own_files), "private",
                                           r->is_private || r->submission.alias));
    output_json(&invocation->out, json);
}
