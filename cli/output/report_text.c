#include "cli/output/report_text.h"

#include "cli/output/run_text.h"
#include "lib/base/utf8.h"
#include "lib/skill/capability_list.h"

enum style report_verdict_style(enum verdict verdict)
{
    if (verdict == VERDICT_CLEAN)
        return STYLE_GOOD;
    return verdict == VERDICT_SUSPICIOUS ? STYLE_WARNING : STYLE_BAD;
}

static void print_excerpt(const struct output *out, const struct place *place, enum style style)
{
    struct slice excerpt = slice_of(place->excerpt);
    size_t start = utf8_prefix(excerpt, place->mark_start).len, end = utf8_prefix(excerpt, place->mark_end).len;
    output_text(out, STYLE_FAINT, "%5zu | ", place->line);
    size_t lead = output_bytes(out, STYLE_PLAIN, slice_range(excerpt, 0, start));
    size_t marked = output_bytes(out, style, slice_range(excerpt, start, end));
    output_bytes(out, STYLE_PLAIN, slice_from(excerpt, end));
    output_newline(out);
    if (marked == 0)
        return;
    output_text(out, STYLE_FAINT, "      | %*s", (int)lead, "");
    char carets[120];
    output_bytes(out, style, (struct slice){memset(carets, '^', sizeof carets), MIN(marked, sizeof carets)});
    output_newline(out);
}

static void report_print_finding(const struct output *out, const struct finding *finding)
{
    AUTO_ARENA *arena = arena_open();
    const struct place *place = &finding->place;
    enum style style =
        finding->severity < SEVERITY_MEDIUM ? STYLE_BOLD : report_verdict_style(severity_verdict(finding->severity));
    output_text(out, STYLE_BOLD, "%s:%zu:%zu: ", place->file, place->line, place->column);
    output_text(out, style, "%s: ", severity_name(finding->severity));
    output_text(out, STYLE_PLAIN, "%s ", finding->message);
    output_text(out, STYLE_FAINT, "[%s]", finding->rule);
    output_newline(out);
    if (*place->excerpt)
        print_excerpt(out, place, style);
    LIST_EACH (step, &finding->path)
        output_wrapped(out, step == finding->path.items ? " path: " : "    -> ", step_format(arena, step));
    if (finding->accepted)
        output_wrapped(out, "   ok: ", finding->accepted);
    output_wrapped(out, "  why: ", finding->why);
    output_wrapped(out, "  fix: ", finding->fix);
    output_newline(out);
}

void report_print_findings(const struct output *out, const struct report *report)
{
    LIST_EACH (finding, &report->findings)
        report_print_finding(out, finding);
}

enum { SOURCE_INDENT = 31, SOURCE_POINTS = 80 };

static void print_packages(const struct output *out, const struct report *report)
{
    AUTO_ARENA *arena = arena_open();
    struct strings locked = package_lock_list(arena, &report->lock);
    if (!report->dependencies.count)
        return;
    output_heading(out, locked.count ? "Packages, locked" : "Packages that --packages would add");
    LIST_EACH (dependency, &report->dependencies)
        output_line(out, "  %s %s%s  (%s, %s:%zu)", dependency->type, dependency->name, dependency->constraint,
                    dependency_basis_words[dependency->basis], dependency->file, dependency->line);
    struct buffer all = {.arena = arena};
    LIST_EACH (package, &locked)
        buffer_printf(&all, "%s%s", all.len ? ", " : "", *package);
    if (locked.count)
        output_wrapped(out, "  as: ", buffer_string(&all));
    LIST_EACH (gap, &report->unresolved)
        output_line(out, "  not installed: %s: %s", gap->file, gap->reason);
    output_newline(out);
}

static void print_capabilities(const struct output *out, const struct capabilities *capabilities)
{
    if (!capabilities->count)
        return;
    output_heading(out, "Capabilities");
    output_text(out, STYLE_FAINT, "  declared  found  observed");
    output_newline(out);
    AUTO_ARENA *arena = arena_open();
    struct capabilities list = capabilities_for_reading(arena, capabilities);
    LIST_EACH (capability, &list) {
        unsigned evidence = capability->evidence;
        const struct citation *source = &capability->source;
        output_text(out, STYLE_PLAIN, "  %-10s%-7s%-10s", evidence & CAPABILITY_DECLARED ? "yes" : "-",
                    evidence & CAPABILITY_FOUND ? "yes" : "-", evidence & CAPABILITY_OBSERVED ? "yes" : "-");
        output_text(out, capability_is_unusual(capability) ? STYLE_WARNING : STYLE_PLAIN, "%s",
                    capability_format(arena, capability));
        output_line(out, "%s", capability_gloss(capability));
        if (!source->file)
            continue;
        output_text(out, STYLE_FAINT, "%*s%s:%zu: %.*s", SOURCE_INDENT, "", source->file, source->line,
                    SLICE_ARGS(utf8_prefix(slice_of(source->text), SOURCE_POINTS)));
        output_newline(out);
    }
    output_newline(out);
}

static void print_unasked(const struct output *out, const struct unasked_list *list)
{
    if (!list->count)
        return;
    output_heading(out, "What the agent runs or allows without asking");
    LIST_EACH (u, list)
        output_line(out, "  %s:%zu: %s%s%s: %s", u->file, u->line, u->kind, *u->name ? " " : "", u->name, u->text);
    output_newline(out);
}

static void print_gaps(const struct output *out, const char *heading, const struct gaps *gaps)
{
    if (!gaps->count)
        return;
    output_heading(out, heading);
    LIST_EACH (gap, gaps)
        output_line(out, "  %s: %s", gap->file, gap->reason);
    output_newline(out);
}

void report_print_opinions(const struct output *out, const struct report *report)
{
    AUTO_ARENA *arena = arena_open();
    struct strings lines = report_opinions(arena, report);
    LIST_EACH (line, &lines)
        output_wrapped(out, "  ", *line);
}

void report_print_details(const struct output *out, const struct report *report)
{
    print_unasked(out, &report->unasked);
    print_capabilities(out, &report->capabilities);
    print_packages(out, report);
    if (report->has_run[STAGE_SANDBOX]) {
        output_heading(out, "Sandbox");
        run_print_all(out, report);
        output_newline(out);
        print_gaps(out, "Not run", &report->not_run);
    }
    if (report->model.was_asked) {
        output_heading(out, "Second opinion");
        report_print_opinions(out, report);
        output_newline(out);
    }
    print_gaps(out, "Not read", &report->unread);
    print_gaps(out, "Checked with patterns only", &report->patterns_only);
    print_gaps(out, "Left out of the bundle", &report->left_out);
}

void report_print_verdict(const struct output *out, const struct report *report)
{
    size_t notes = 0;
    LIST_EACH (finding, &report->findings)
        notes += finding->severity < SEVERITY_MEDIUM || finding->accepted;
    size_t findings = report->findings.count - notes;
    output_text(out, STYLE_BOLD, "%s: ", report->source);
    output_text(out, report_verdict_style(report_verdict(report)), "%s", verdict_name(report_verdict(report)));
    output_text(out, STYLE_PLAIN, " (%zu finding%s, %zu note%s, %zu file%s", findings, plural(findings), notes,
                plural(notes), report->files, plural(report->files));
    if (report->not_run.count)
        output_text(out, STYLE_PLAIN, ", %zu %s%s not run", report->not_run.count,
                    report->has_run[STAGE_SANDBOX] ? "item" : "script", plural(report->not_run.count));
    output_line(out, "%s)", report->model.failure ? ", no model read all of it" : "");
}
