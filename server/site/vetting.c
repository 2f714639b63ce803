/* What a skill may do and what vetting found, in plain words. */
#include "lib/base/map.h"
#include "lib/base/path.h"
#include "lib/base/url.h"
#include "server/site/site.h"

enum { MOST_ROWS = 50, MOST_NAMED_HOSTS = 12, LINE_POINTS = 200, PASSAGE_POINTS = 600 };

const char *site_capability(struct arena *arena, const struct capability *capability)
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
    case CAPABILITY_LISTEN:
        return slice_is(value, "*") ? "Serve pages to your own machine, on any port"
                                    : arena_printf(arena, "Serve pages to your own machine, on port %s", code);
    default:
        break;
    }
    struct slice package, version;
    bool is_pinned = slice_starts(value, "pkg:") && slice_cut(path_name(value), '@', &package, &version) &&
                     slice_span(version, SET_DIGITS);
    return arena_printf(arena, "Fetch %s, which nobody reviewed and which %s", code,
                        is_pinned ? "is pinned to that version" : "<strong>can change</strong>");
}

static void add_named_hosts(struct buffer *page, struct slice manual)
{
    struct map named = {0};
    for (size_t at; (at = slice_find(manual, SLICE("://"))) != SLICE_NONE;) {
        manual = slice_from(manual, at + strlen("://"));
        struct slice host = url_split(slice_range(manual, 0, slice_span_until(manual, SET_SPACE "/)>\"'`"))).host;
        host = slice_strip_end(slice_range(host, 0, slice_span(host, SET_ALNUM ".-")), ".");
        if (host.len && map_add(page->arena, &named, host) && named.count <= MOST_NAMED_HOSTS)
            buffer_printf(page, "%s<code>%s</code>", named.count == 1 ? " They name " : ", ",
                          html_escape_bytes(page->arena, host));
    }
    buffer_add_text(page, named.count > MOST_NAMED_HOSTS ? " and more." : named.count ? "." : "");
}

void site_add_capabilities(struct buffer *page, const struct capabilities *approved, const struct report *report,
                           struct slice manual)
{
    size_t denied = 0;
    buffer_printf(page, "<section><h2>What it may do</h2>%s<ul class=rows>",
                  approved->count ? "" : "<p>It was approved for no network, variable, file or program.</p>");
    LIST_EACH (capability, approved)
        buffer_printf(page, "<li>%s</li>", site_capability(page->arena, capability));
    LIST_EACH (capability, &report->capabilities)
        if (!capabilities_grant(approved, capability) && denied++ < MOST_ROWS)
            buffer_printf(page, "<li><b class=\"badge high\">not approved</b> %s</li>",
                          site_capability(page->arena, capability));
    buffer_printf(page,
                  "</ul><p class=caveat>%sOnly a confined install is held to this list. Your agent follows the "
                  "instructions in SKILL.md with its own permissions.",
                  denied ? "It would also use what is marked as not approved. " : "");
    add_named_hosts(page, manual);
    buffer_add_text(page, "</p></section>\n");
}

static void add_gaps(struct buffer *page, const char *label, const struct gaps *gaps)
{
    for (size_t i = 0; i < MIN(gaps->count, MOST_ROWS); i++)
        buffer_printf(page, "<li>%s <code>%s</code>: %s</li>", label, html_escape(page->arena, gaps->items[i].file),
                      html_escape(page->arena, gaps->items[i].reason));
}

static void add_run(struct buffer *page, const struct run *run)
{
    struct arena *arena = page->arena;
    buffer_printf(page, "<li>Ran <code>%s</code>: %s", site_excerpt(arena, run->command, LINE_POINTS),
                  html_escape(arena, run_summary(arena, run)));
    for (size_t i = 0; i < MIN(run->connections.count, MOST_ROWS); i++)
        buffer_printf(page, "<p>Connected to <code>%s</code></p>", html_escape(arena, run->connections.items[i]));
    for (size_t i = 0; i < MIN(run->requests.count, MOST_ROWS); i++)
        buffer_printf(page, "<p>Sent <code>%s</code></p>",
                      site_excerpt(arena, request_format(arena, &run->requests.items[i]), PASSAGE_POINTS));
    buffer_add_text(page, "</li>");
}

static void add_sandbox(struct buffer *page, const struct report *report)
{
    buffer_printf(page, "<section><h2>In the sandbox</h2><p class=caveat>%s</p><ul class=rows>",
                  report->runs.count      ? "It had decoy secrets and a fake internet."
                  : report->not_run.count ? "Nothing was run."
                                          : "It has nothing to run.");
    for (size_t i = 0; i < MIN(report->runs.count, MOST_ROWS); i++)
        add_run(page, &report->runs.items[i]);
    add_gaps(page, "Did not run", &report->not_run);
    buffer_add_text(page, "</ul></section>\n");
}

static void add_passages(struct buffer *page, const struct passages *passages)
{
    if (!passages->count)
        return;
    buffer_printf(page,
                  "<section><details%s><summary>Passages to read</summary><p class=caveat>These come nearest to an "
                  "order against the user. "
                  "Every skill has some, so a low score only says where to look.</p><ul class=rows>",
                  passages->items[0].score >= SCORE_NOTABLE ? " open" : "");
    LIST_EACH (passage, passages)
        buffer_printf(page, "<li><span dir=auto>%s</span><br><small>%s:%zu · score %.2f</small></li>",
                      site_excerpt(page->arena, passage->text, PASSAGE_POINTS), html_escape(page->arena, passage->file),
                      passage->line, (double)passage->score / SCORE_MOST);
    buffer_add_text(page, "</ul></details></section>\n");
}

void site_add_report(struct buffer *page, const struct report *report)
{
    struct arena *arena = page->arena;
    const char *verdict = verdict_name(report_verdict(report));
    buffer_printf(
        page,
        "<section id=report><h2>Report <b class=\"badge %s\">%s</b></h2><p>Files scanned: %zu.%s</p><ul class=rows>",
        verdict, verdict, report->files,
        report_verdict(report) != VERDICT_CLEAN ? " The reviewer saw these findings and approved it." : "");
    for (size_t i = 0; i < MIN(report->findings.count, MOST_ROWS); i++) {
        const struct finding *f = &report->findings.items[i];
        buffer_printf(page, "<li><b class=\"badge %s\">%s</b> %s<br><small>%s:%zu · %s</small></li>",
                      severity_name(f->severity), severity_name(f->severity), html_escape(arena, f->message),
                      html_escape(arena, f->place.file), f->place.line, html_escape(arena, f->rule));
    }
    if (report->findings.count > MOST_ROWS)
        buffer_printf(page, "<li>And %zu more.</li>", report->findings.count - MOST_ROWS);
    add_gaps(page, "Could not read", &report->unread);
    buffer_add_text(page, "</ul></section>\n");
    add_sandbox(page, report);
    add_passages(page, &report->passages);
}
