/* An import as a page: a row for each skill, and then the commonest rules and the worst owners. */
#include "cli/commands/import/import_summary.h"
#include "cli/output/html.h"

static const char style_sheet[] =
    "h2{margin:2rem 0 .5rem;font-size:1.15rem}small{opacity:.75}"
    ".tiles{display:grid;grid-template-columns:repeat(auto-fit,minmax(8rem,1fr));gap:.75rem}"
    ".tiles p{margin:0;padding:.75rem 1rem;border:1px solid #8884;border-radius:8px}.tiles "
    "b{display:block;font-size:1.8rem}"
    "table{width:100%;border-collapse:collapse;table-layout:fixed}th{text-align:left;font-weight:400;width:40%}"
    "td,th{padding:.25rem .5rem .25rem 0;vertical-align:top}"
    "td.n{width:3rem;text-align:right}"
    ".bar{display:flex;height:1.1rem;margin-top:.2rem;border-radius:3px;overflow:hidden}"
    ".skills{list-style:none;padding:0}.skills li{display:grid;grid-template-columns:6.5rem "
    "minmax(0,1fr);gap:.75rem;padding:.6rem 0;border-top:1px solid #8884}"
    ".skills p{margin:0;overflow-wrap:anywhere}.tag{align-self:start;padding:.1rem "
    "0;border-radius:4px;text-align:center;font-size:.85rem;color:#fff}"
    ".tag.suspicious{color:#000}.tag.clean{background:#1a7f37}.revoked{background:#82071e}.failed{background:#667}"
    ".clean{background:#2da44e}.suspicious{background:#d4a72c}.malicious{background:#cf222e}.error{background:#778}";

static const enum verdict worst_first[] = {VERDICT_MALICIOUS, VERDICT_SUSPICIOUS, VERDICT_ERROR, VERDICT_CLEAN};

static void print_bar(const struct output *out, const struct count *count, size_t longest)
{
    output_line(out, "<div class=bar style=width:%.1f%%>", 100.0 * (double)count->total / (double)MAX(longest, 1));
    for (size_t i = 0; i < COUNT_OF(worst_first); i++) {
        size_t n = count->verdicts[worst_first[i]];
        if (n)
            output_line(out, "<i class=%s style=flex:%zu title=\"%zu %s\"></i>", verdict_name(worst_first[i]), n, n,
                        verdict_name(worst_first[i]));
    }
    output_line(out, "</div>");
}

static void print_chart(const struct output *out, struct arena *arena, const char *heading, const struct counts *counts)
{
    size_t longest = 0;
    if (!counts->count)
        return;
    LIST_EACH (count, counts)
        longest = MAX(longest, (*count)->total);
    output_line(out, "<h2>%s</h2><table>", heading);
    LIST_EACH (count, counts) {
        output_line(out, "<tr><th><code>%s</code><td class=n>%zu<td>", html_escape(arena, (*count)->name),
                    (*count)->total);
        print_bar(out, *count, longest);
    }
    output_line(out, "</table>");
}

static const char *reason_of(struct arena *arena, const struct result *r, enum row_kind kind)
{
    const struct finding *worst = r->report.findings.count ? r->report.findings.items : NULL;
    size_t others = 0;
    LIST_EACH (finding, &r->report.findings)
        others += finding != worst && finding->severity >= SEVERITY_MEDIUM;
    if (kind == ROW_REVOKED)
        return arena_printf(arena, "It is the same as %s, which was revoked; `skillvet status %s` says why.",
                            name_format(arena, &r->submission.name), r->submission.id);
    if (kind == ROW_FAILED)
        return arena_text(arena, r->error ? r->error : r->report.error);
    if (kind == ROW_CLEAN || !worst)
        return kind == ROW_CLEAN ? "No finding worth a look." : "Some of it could not be read.";
    return arena_printf(arena, "%s (%s:%zu)%s", worst->message, worst->place.file, worst->place.line,
                        others ? arena_printf(arena, ", and %zu more", others) : "");
}

struct skill_row import_summary_row(struct arena *arena, const struct invocation *invocation, const struct result *r)
{
    static const enum row_kind kinds[] = {[VERDICT_CLEAN] = ROW_CLEAN,
                                          [VERDICT_SUSPICIOUS] = ROW_SUSPICIOUS,
                                          [VERDICT_MALICIOUS] = ROW_MALICIOUS,
                                          [VERDICT_ERROR] = ROW_FAILED};
    enum row_kind kind = kinds[report_verdict(&r->report)];
    kind = r->submission.state == STATE_REVOKED ? ROW_REVOKED : r->error && kind != ROW_MALICIOUS ? ROW_FAILED : kind;
    return (struct skill_row){kind,
                              r->report.findings.count ? r->report.findings.items[0].severity : SEVERITY_INFO,
                              arena_text(arena, r->report.name),
                              arena_text(arena, r->report.source),
                              reason_of(arena, r, kind),
                              kind == ROW_FAILED ? "mend that, and import it again"
                                                 : result_next_step(invocation, arena, r)};
}

static int worst_row_first(const void *left, const void *right)
{
    const struct skill_row *a = left, *b = right;
    int order = a->kind != b->kind ? ORDER(a->kind, b->kind) : ORDER(b->severity, a->severity);
    return order ? order : strcmp(a->source, b->source);
}

/* With what stands between backticks as code. */
static const char *with_code(struct arena *arena, const char *text)
{
    struct buffer html = {.arena = arena};
    struct slice rest = slice_of(text), piece;
    for (bool is_code = false; slice_next(&rest, '`', &piece); is_code = !is_code)
        buffer_printf(&html, is_code ? "<code>%s</code>" : "%s", html_escape_bytes(arena, piece));
    return buffer_string(&html);
}

void import_summary_print_page(const struct output *out, struct import_summary *import_summary)
{
    static const char *const names[ROW_KINDS] = {"revoked", "malicious", "failed", "suspicious", "clean"};
    AUTO_ARENA *arena = arena_open();
    const size_t *outcomes = import_summary->outcomes;
    size_t counts[ROW_KINDS] = {0};
    LIST_SORT(&import_summary->rows, worst_row_first);
    LIST_EACH (row, &import_summary->rows)
        counts[row->kind]++;
    html_begin(out, "skillvet import", style_sheet);
    output_line(out,
                import_summary->dry_run ? "<p>%zu skill%s. This was a dry run, so nothing was run or stored. An import "
                                          "would queue %zu for review, and block %zu."
                                        : "<p>%zu skill%s. This import queued %zu for review, and blocked %zu.",
                import_summary->all.total, plural(import_summary->all.total), outcomes[IMPORT_QUEUED],
                outcomes[IMPORT_BLOCKED]);
    output_line(out, "<div class=tiles>");
    for (enum row_kind kind = 0; kind < ROW_KINDS; kind++)
        output_line(out, "<p><b>%zu</b>%s", counts[kind], names[kind]);
    output_line(out, "</div><h2>Each skill <small>worst first</small></h2><ul class=skills>");
    LIST_EACH (row, &import_summary->rows) {
        AUTO_ARENA *scratch = arena_open();
        output_line(
            out,
            "<li><b class=\"tag %s\">%s</b><div><p><b>%s</b> <small>%s</small><p>%s<p><small>Next:</small> %s</div>",
            names[row->kind], names[row->kind], html_escape(scratch, row->name), html_escape(scratch, row->source),
            with_code(scratch, row->reason), with_code(scratch, row->next_step));
    }
    output_line(out, "</ul>");
    print_chart(out, arena, "Commonest rules <small>by the skills that they flagged</small>", &import_summary->rules);
    print_chart(out, arena, "Worst owners <small>with all of their skills</small>", &import_summary->owners);
    output_line(out, "</html>");
}
