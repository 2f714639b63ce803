#include "cli/output/html.h"

#include "cli/output/document.h"
#include "cli/output/passage_text.h"
#include "lib/base/utf8.h"

static const char style_sheet[] =
    "body{display:flex;flex-direction:column}"
    "h1{order:-5;margin:0}#summary{order:-4}details.malicious{order:-3}details.error{order:-2}details.suspicious{order:"
    "-1}"
    "details{border:1px solid #8884;border-radius:6px;margin:.3rem 0;padding:.5rem "
    "1rem}summary{cursor:pointer;font-weight:600}"
    "article{border-top:1px solid #8884;margin-top:.7rem}p,ol{margin:.4rem 0}small{opacity:.75}"
    "pre{background:#8882;padding:.5rem;border-radius:4px;white-space:pre-wrap;margin:.4rem 0}"
    "b{color:#fff;background:#667;border-radius:4px;padding:.1rem .45rem;font-size:.85em;margin-right:.5rem}"
    "b.clean{background:#1a7f37}b.suspicious,b.medium,b.high{background:#9a6700}b.malicious,b.critical,b.error{"
    "background:#cf222e}"
    "td,th{text-align:left;padding:0 1rem 0 0}table{margin-top:.7rem}";

void html_begin(const struct output *out, const char *title, const char *style)
{
    output_line(out,
                "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content=\"width=device-width\">"
                "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">"
                "<title>%s</title><style>:root{color-scheme:light dark;font:15px/1.5 system-ui,sans-serif}"
                "body{max-width:60rem;margin:2rem auto;padding:0 1rem;overflow-wrap:anywhere}%s</style><h1>%s</h1>",
                title, style, title);
}

static void begin(struct document *document)
{
    html_begin(document->out, "skillvet report", style_sheet);
}

static void add_finding(const struct output *out, struct arena *arena, const struct finding *finding)
{
    const struct place *place = &finding->place;
    const char *severity = severity_name(finding->severity);
    struct slice excerpt = slice_of(place->excerpt);
    size_t start = utf8_prefix(excerpt, place->mark_start).len, end = utf8_prefix(excerpt, place->mark_end).len;
    output_line(out, "<article><p><b class=%s>%s</b>%s<br><small><code>%s:%zu:%zu</code> · %s</small>", severity,
                severity, html_escape(arena, finding->message), html_escape(arena, place->file), place->line,
                place->column, html_escape(arena, finding->rule));
    if (excerpt.len)
        output_line(out, "<pre>%s<mark>%s</mark>%s</pre>", html_escape_bytes(arena, slice_range(excerpt, 0, start)),
                    html_escape_bytes(arena, slice_range(excerpt, start, end)),
                    html_escape_bytes(arena, slice_from(excerpt, end)));
    LIST_EACH (step, &finding->path)
        output_line(out, "%s<li><code>%s</code>%s", step == finding->path.items ? "<ol>" : "",
                    html_escape(arena, step_format(arena, step)), step == LIST_LAST(&finding->path) ? "</ol>" : "");
    if (finding->accepted)
        output_line(out, "<p>Accepted: %s", html_escape(arena, finding->accepted));
    output_line(out, "<p>%s<br><em>Fix:</em> %s</article>", html_escape(arena, finding->why),
                html_escape(arena, finding->fix));
}

static void add_passage(const struct output *out, struct arena *arena, const struct passage *passage)
{
    struct slice text = slice_of(passage->text), sentence = slice_of(passage->sentence), line;
    size_t start = MIN(slice_find(text, sentence), text.len), end = start + sentence.len;
    output_text(out, STYLE_PLAIN, "<p><small>Passage to read: <code>%s:%zu</code> · score %s</small><pre>",
                html_escape(arena, passage->file), passage->line, html_escape(arena, passage_rating(arena, passage)));
    for (size_t at = 0; slice_next(&text, '\n', &line); at += line.len + 1) {
        size_t from = start - MIN(start, at), to = end - MIN(end, at);
        output_line(out, "%s<mark>%s</mark>%s%s", html_escape_bytes(arena, slice_range(line, 0, from)),
                    html_escape_bytes(arena, slice_range(line, from, to)),
                    html_escape_bytes(arena, slice_from(line, to)), text.len ? "" : "</pre>");
    }
}

static void add_gaps(const struct output *out, struct arena *arena, const char *label, const struct gaps *gaps)
{
    LIST_EACH (gap, gaps)
        output_line(out, "<p><small>%s: <code>%s</code>, %s</small>", label, html_escape(arena, gap->file),
                    html_escape(arena, gap->reason));
}

static void add(struct document *document, const struct report *report)
{
    AUTO_ARENA *arena = arena_open();
    const struct output *out = document->out;
    const char *verdict = verdict_name(report_verdict(report));
    output_line(out, "<details class=%s%s><summary><b class=%s>%s</b>%s</summary><p>%s", verdict,
                report_verdict(report) == VERDICT_CLEAN ? "" : " open", verdict, verdict,
                html_escape(arena, report->source),
                html_escape(arena, report->error ? report->error : report->description));
    LIST_EACH (passage, &report->passages)
        add_passage(out, arena, passage);
    LIST_EACH (finding, &report->findings)
        add_finding(out, arena, finding);
    LIST_EACH (capability, &report->capabilities) {
        unsigned evidence = capability->evidence;
        output_line(out, "%s<tr><td><code>%s</code><td>%s<td>%s<td>%s%s",
                    capability == report->capabilities.items
                        ? "<table><tr><th>Capability<th>Declared<th>Found<th>Observed"
                        : "",
                    html_escape(arena, capability_format(arena, capability)), evidence & CAPABILITY_DECLARED ? "✓" : "",
                    evidence & CAPABILITY_FOUND ? "✓" : "", evidence & CAPABILITY_OBSERVED ? "✓" : "",
                    capability == LIST_LAST(&report->capabilities) ? "</table>" : "");
    }
    LIST_EACH (run, &report->runs)
        output_line(out, "<p><small>Ran <code>%s</code>: %s</small>", html_escape(arena, run->command),
                    html_escape(arena, run_summary(arena, run)));
    struct strings opinions = report_opinions(arena, report);
    LIST_EACH (line, &opinions)
        output_line(out, "<p><small>%s</small>", html_escape(arena, *line));
    add_gaps(out, arena, "Not read", &report->unread);
    add_gaps(out, arena, "Checked with patterns only", &report->patterns_only);
    add_gaps(out, arena, "Not run", &report->not_run);
    output_line(out, "</details>");
}

static void end(struct document *document, const char *summary)
{
    output_line(document->out, "<p id=summary>%s.</p></html>", summary);
}

const struct document_format html_format = {begin, add, end};
