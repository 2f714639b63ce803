/* An import's summary as a page with bar charts. */
#include "cli/commands/import/import_summary.h"
#include "cli/output/html.h"

static const char style_sheet[] =
    "h2{margin:2rem 0 .5rem;font-size:1.15rem}small{opacity:.75}"
    ".tiles{display:grid;grid-template-columns:repeat(auto-fit,minmax(8rem,1fr));gap:.75rem}"
    ".tiles p{margin:0;padding:.75rem 1rem;border:1px solid #8884;border-radius:8px}.tiles "
    "b{display:block;font-size:1.8rem}"
    "table{width:100%;border-collapse:collapse;table-layout:fixed}th{text-align:left;font-weight:400;width:40%}"
    "td,th{padding:.25rem .5rem .25rem 0;vertical-align:top}.list tr{border-top:1px solid "
    "#8884}td.n{width:3rem;text-align:right}"
    ".bar{display:flex;height:1.1rem;margin-top:.2rem;border-radius:3px;overflow:hidden}"
    ".key i{display:inline-block;width:.8rem;height:.8rem;border-radius:2px;margin-right:.3rem}.key "
    "span{margin-right:1rem;white-space:nowrap}"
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

void import_summary_print_page(const struct output *out, const struct import_summary *import_summary)
{
    AUTO_ARENA *arena = arena_open();
    html_begin(out, "skillvet import", style_sheet);
    output_line(out, "<p>%zu skill%s.%s<div class=tiles>", import_summary->all.total, plural(import_summary->all.total),
                import_summary->dry_run ? " This was a dry run: nothing was run or stored." : "");
    for (enum import_outcome outcome = 0; outcome < IMPORT_OUTCOMES; outcome++)
        output_line(out, "<p><b>%zu</b>%s", import_summary->outcomes[outcome], result_outcome_name(outcome));
    output_line(out, "</div><h2>Verdicts</h2>");
    print_bar(out, &import_summary->all, import_summary->all.total);
    output_line(out, "<p class=key>");
    for (size_t i = 0; i < COUNT_OF(worst_first); i++)
        output_line(out, "<span><i class=%s></i>%zu %s</span>", verdict_name(worst_first[i]),
                    import_summary->all.verdicts[worst_first[i]], verdict_name(worst_first[i]));
    print_chart(out, arena, "Commonest rules <small>by the skills that they flagged</small>", &import_summary->rules);
    print_chart(out, arena, "Worst owners <small>with all of their skills</small>", &import_summary->owners);
    if (import_summary->troubles.count)
        output_line(out, "<h2>Blocked and failed <small>%zu of %zu</small></h2><table class=list>",
                    import_summary->troubles.count, import_summary->trouble_count);
    LIST_EACH (trouble, &import_summary->troubles)
        output_line(out, "<tr><th><code>%s</code><td><b>%s:</b> %s", html_escape(arena, trouble->source),
                    trouble->failed ? "Failed" : "Blocked", html_escape(arena, trouble->what));
    output_line(out, "%s</html>", import_summary->troubles.count ? "</table>" : "");
}
