/* What a skill may do and what vetting found, in plain words. */
#include "lib/base/path.h"
#include "server/site/site.h"

enum { MOST_ROWS = 50 };

static const char *in_words(struct arena *arena, const struct capability *capability)
{
    struct slice value = slice_of(capability->value);
    const char *code = arena_printf(arena, "<code>%s</code>", html_escape_bytes(arena, slice_strip(value, "$")));
    const char *tree = slice_ends(value, "/") ? "everything in " : "";
    switch (capability->kind) {
    case CAPABILITY_NETWORK:
        return slice_is(value, "*") ? "Connect to <strong>any host</strong>"
                                    : arena_printf(arena, "Connect to %s%s",
                                                   slice_starts(value, "$") ? "the host that you name in " : "", code);
    case CAPABILITY_ENV:
        return arena_printf(arena, "Read the variable %s", code);
    case CAPABILITY_READ:
    case CAPABILITY_WRITE:
        if (slice_is(value, CAPABILITY_PROJECT))
            code = "the folder that you start it in, and the files that you name to it";
        return arena_printf(arena, "%s %s%s", capability->kind == CAPABILITY_READ ? "Read" : "Change", tree, code);
    case CAPABILITY_EXEC:
        return arena_printf(arena, "Start the program %s", code);
    default:
        break;
    }
    struct slice package, version;
    bool is_pinned = slice_starts(value, "pkg:") && slice_cut(path_name(value), '@', &package, &version) &&
                     slice_span(version, SET_DIGITS);
    return arena_printf(arena, "Fetch %s, which nobody reviewed and which %s", code,
                        is_pinned ? "is pinned to that version" : "<strong>can change</strong>");
}

void site_add_capabilities(struct buffer *page, const struct capabilities *capabilities)
{
    buffer_printf(page, "<section><h2>What it may do</h2>%s<ul class=rows>",
                  capabilities->count ? "" : "<p>It needs no network, variable, file or program.</p>");
    LIST_EACH (capability, capabilities)
        buffer_printf(page, "<li>%s</li>", in_words(page->arena, capability));
    buffer_add_text(page, "</ul></section>\n");
}

static void add_gaps(struct buffer *page, const char *label, const struct gaps *gaps)
{
    for (size_t i = 0; i < MIN(gaps->count, MOST_ROWS); i++)
        buffer_printf(page, "<li>%s <code>%s</code>: %s</li>", label, html_escape(page->arena, gaps->items[i].file),
                      html_escape(page->arena, gaps->items[i].reason));
}

void site_add_report(struct buffer *page, const struct report *report)
{
    struct arena *arena = page->arena;
    const char *verdict = verdict_name(report_verdict(report));
    buffer_printf(page,
                  "<section><h2>Report <b class=\"badge %s\">%s</b></h2><p>Files scanned: %zu. Commands run in a "
                  "sandbox: %zu.%s</p><ul class=rows>",
                  verdict, verdict, report->files, report->runs.count,
                  report_verdict(report) != VERDICT_CLEAN ? " The reviewer saw these findings and approved it." : "");
    for (size_t i = 0; i < MIN(report->findings.count, MOST_ROWS); i++) {
        const struct finding *f = &report->findings.items[i];
        buffer_printf(page, "<li><b class=\"badge %s\">%s</b> %s<br><small>%s:%zu · %s</small></li>",
                      severity_name(f->severity), severity_name(f->severity), html_escape(arena, f->message),
                      html_escape(arena, f->place.file), f->place.line, html_escape(arena, f->rule));
    }
    if (report->findings.count > MOST_ROWS)
        buffer_printf(page, "<li>And %zu more.</li>", report->findings.count - MOST_ROWS);
    buffer_printf(page, "</ul>%s<ul class=rows>", report->runs.count ? "<details><summary>What was run</summary>" : "");
    for (size_t i = 0; i < MIN(report->runs.count, MOST_ROWS); i++)
        buffer_printf(page, "<li>Ran <code>%s</code>: %s</li>", site_excerpt(arena, report->runs.items[i].command, 200),
                      html_escape(arena, run_summary(arena, &report->runs.items[i])));
    buffer_printf(page, "</ul>%s<ul class=rows>", report->runs.count ? "</details>" : "");
    add_gaps(page, "Could not read", &report->unread);
    add_gaps(page, "Did not run", &report->not_run);
    buffer_add_text(page, "</ul></section>\n");
}
