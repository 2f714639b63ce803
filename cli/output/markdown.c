/* Markdown, as for a comment on a pull request. Whatever comes from a skill goes inside a code span, where nothing is
 * markup, a link or a mention. */
#include "cli/output/document.h"
#include "cli/output/passage_text.h"
#include "lib/base/terminal.h"

static const char *code(struct arena *arena, const char *text)
{
    struct slice safe = slice_of(terminal_safe(arena, text));
    struct buffer fence = {.arena = arena};
    do
        buffer_add_byte(&fence, '`');
    while (slice_find(safe, buffer_slice(&fence)) != SLICE_NONE);
    const char *pad = fence.len > 1 || !safe.len ? " " : "", *marks = buffer_string(&fence);
    return arena_printf(arena, "%s%s%s%s%s", marks, pad, safe.ptr, pad, marks);
}

static void begin(struct document *document)
{
    output_line(document->out, "# skillvet report");
}

static void add_finding(const struct output *out, struct arena *arena, const struct finding *finding)
{
    const struct place *place = &finding->place;
    const struct rule *rule = rule_find(slice_of(finding->rule));
    struct slice detail = slice_of(finding->message);
    const char *own = rule && slice_take_prefix(&detail, rule->message) ? rule->message : "";
    detail = slice_strip(detail, ": ");
    output_line(out, "- **%s** %s%s%s (%s)", severity_name(finding->severity), own, *own && detail.len ? ": " : "",
                detail.len ? code(arena, arena_string(arena, detail)) : "", code(arena, finding->rule));
    output_line(out, "  - At %s%s%s",
                code(arena, arena_printf(arena, "%s:%zu:%zu", place->file, place->line, place->column)),
                *place->excerpt ? ": " : "", *place->excerpt ? code(arena, place->excerpt) : "");
    LIST_EACH (step, &finding->path)
        output_line(out, "  - Step %td: %s", step - finding->path.items + 1, code(arena, step_format(arena, step)));
    if (finding->accepted)
        output_line(out, "  - Accepted: %s", code(arena, finding->accepted));
    if (rule) {
        output_line(out, "  - Why: %s", rule->why);
        output_line(out, "  - Fix: %s", rule->fix);
    }
}

static void add_gaps(const struct output *out, struct arena *arena, const char *label, const struct gaps *gaps)
{
    LIST_EACH (gap, gaps)
        output_line(out, "- %s: %s", label, code(arena, arena_printf(arena, "%s: %s", gap->file, gap->reason)));
}

static void add(struct document *document, const struct report *report)
{
    AUTO_ARENA *arena = arena_open();
    const struct output *out = document->out;
    output_newline(out);
    output_line(out, "## %s: %s", code(arena, report->source), verdict_name(report_verdict(report)));
    output_newline(out);
    if (report->error)
        output_line(out, "- **error** %s", code(arena, report->error));
    LIST_EACH (finding, &report->findings)
        add_finding(out, arena, finding);
    LIST_EACH (passage, &report->passages)
        if (passage->score >= SCORE_NOTABLE)
            output_line(out, "- Passage to read at %s: %s",
                        code(arena, arena_printf(arena, "%s:%zu", passage->file, passage->line)),
                        code(arena, passage->sentence));
    output_text(out, STYLE_PLAIN, "- Capabilities:%s", report->capabilities.count ? "" : " none");
    LIST_EACH (capability, &report->capabilities)
        output_text(out, STYLE_PLAIN, " %s", code(arena, capability_format(arena, capability)));
    output_newline(out);
    LIST_EACH (run, &report->runs)
        output_line(out, "- Ran %s: %s", code(arena, run->command), code(arena, run_summary(arena, run)));
    struct strings opinions = report_opinions(arena, report);
    LIST_EACH (line, &opinions)
        output_line(out, "- %s", code(arena, *line));
    add_gaps(out, arena, "Not read", &report->unread);
    add_gaps(out, arena, "Checked with patterns only", &report->patterns_only);
    add_gaps(out, arena, "Not run", &report->not_run);
}

static void end(struct document *document, const char *summary)
{
    output_newline(document->out);
    output_line(document->out, "%s.", summary);
}

const struct document_format markdown_format = {begin, add, end};
