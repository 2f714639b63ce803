#include "cli/review/overview.h"

#include "cli/output/passage_text.h"
#include "cli/output/report_text.h"
#include "cli/output/run_text.h"
#include "lib/base/map.h"
#include "lib/base/utf8.h"
#include "lib/skill/capability_list.h"

enum { LABEL_COLUMNS = 10, PASSAGE_LINES = 4, CELL_COLUMNS = 39 };

/* How many lines each part gets. */
struct layout {
    size_t description, passages, passage_lines, findings, excerpts, capability_rows, capability_columns, sandbox;
};

bool overview_read(struct arena *arena, struct registry *registry, const char *id, struct overview *out,
                   struct error *err)
{
    *out = (struct overview){0};
    const struct review_details *d = &out->review_details;
    if (!review_details_read(arena, registry, id, &out->review_details, err) ||
        !changes_read(registry, d, &out->changes, err))
        return false;
    out->passages = passages_new_first(arena, &d->report.passages, d->earlier);
    /* A note is worth a look if it is behind a tag, or says that something was passed over. One of each will do. */
    struct map noted = {0};
    LIST_EACH (finding, &d->report.findings) {
        const struct rule *rule = rule_find(slice_of(finding->rule));
        bool is_telling =
            !rule || rule->tag ||
            slice_among(slice_of(rule->threat), "quotation manifest foreign-code unpinned secret-theft persistence");
        if (finding->severity >= SEVERITY_MEDIUM || (is_telling && map_add(arena, &noted, slice_of(finding->rule))))
            LIST_PUSH(arena, &out->findings, *finding);
    }
    LIST_EACH (capability, &d->report.capabilities)
        capabilities_add(arena, &out->offered, *capability);
    LIST_EACH (capability, &d->background.approved) {
        capabilities_add(arena, &out->offered, *capability);
        capabilities_add(arena, &out->ticked, *capability);
    }
    out->offered = capabilities_for_reading(arena, &out->offered);
    return true;
}

const struct finding *overview_finding(const struct overview *overview)
{
    return overview->cursor < overview->findings.count ? &overview->findings.items[overview->cursor] : NULL;
}

const struct capability *overview_capability(const struct overview *overview)
{
    size_t index = overview->cursor - overview->findings.count;
    return !overview_finding(overview) && index < overview->offered.count ? &overview->offered.items[index] : NULL;
}

static void print_labelled(const struct output *out, const char *label, enum style style, const char *text)
{
    output_text(out, STYLE_FAINT, "%*s  ", LABEL_COLUMNS - 2, label);
    output_text(out, style, "%s", text);
    output_newline(out);
}

/* Breaks at spaces where there are any. The last line takes the rest, and the screen cuts that. */
static struct strings wrap_lines(struct arena *arena, const char *text, size_t width, size_t most)
{
    struct strings lines = {0};
    for (struct slice rest = slice_of(text), start, word; rest.len;) {
        size_t columns = 0;
        struct slice after = rest;
        while (after.len && columns < width - LABEL_COLUMNS - 2)
            columns += utf8_width(utf8_next(&after));
        struct slice line = lines.count + 1 == most ? rest : slice_range(rest, 0, rest.len - after.len);
        if (line.len < rest.len && slice_cut_last(line, ' ', &start, &word) && word.len < 30)
            line = start;
        LIST_PUSH(arena, &lines, arena_string(arena, line));
        rest = slice_trim(slice_from(rest, line.len));
    }
    return lines;
}

static struct strings description_lines(const struct review_details *d, size_t width, size_t most)
{
    return wrap_lines(d->arena, *d->submission.description ? d->submission.description : "(no description)", width,
                      most);
}

/* Where all of it does not fit, it starts at the sentence that counted most. */
static struct strings passage_lines(const struct review_details *d, const struct passage *passage, size_t width,
                                    size_t most)
{
    struct slice text = slice_of(passage->text);
    size_t sentence = slice_find(text, slice_of(passage->sentence));
    struct strings lines = {0};
    for (int cuts = 0; cuts < 2 && (!cuts || lines.count > most); cuts++) {
        struct buffer joined = {.arena = d->arena};
        size_t start = cuts && sentence != SLICE_NONE ? sentence : 0;
        buffer_printf(&joined, "%s:%zu%s ", passage->file, passage->line, start ? " …" : "");
        for (struct slice rest = slice_from(text, start), word; slice_next_word(&rest, SET_SPACE, &word);)
            buffer_printf(&joined, " %.*s", SLICE_ARGS(word));
        lines = wrap_lines(d->arena, buffer_string(&joined), width, cuts ? most : SIZE_MAX);
    }
    return lines;
}

/* Each gets a line, and `passage_lines` more are shared out, the worst passage first. */
static void print_passages(const struct output *out, const struct overview *overview, const struct layout *layout)
{
    const struct review_details *d = &overview->review_details;
    size_t spare = layout->passage_lines;
    if (!overview->passages.count)
        return;
    output_text(out, STYLE_BOLD, "Passages to read");
    output_text(out, STYLE_FAINT, "  v shows all %zu in context", overview->passages.count);
    output_newline(out);
    for (size_t i = 0; i < layout->passages; i++) {
        const struct passage *passage = &overview->passages.items[i];
        size_t share = MIN(spare, MAX(i ? 1 : PASSAGE_LINES - 1, spare / (layout->passages - i)));
        struct strings lines = passage_lines(d, passage, out->width, 1 + share);
        const char *label = arena_printf(d->arena, "%s%.4s", passage_is_new(passage, d->earlier) ? "new " : "",
                                         passage_rating(d->arena, passage));
        spare -= lines.count - 1;
        LIST_EACH (line, &lines)
            print_labelled(out, line == lines.items ? label : "",
                           passage->score >= SCORE_NOTABLE ? STYLE_WARNING : STYLE_PLAIN, *line);
    }
}

static struct facts sandbox_facts(const struct review_details *d)
{
    struct facts facts = {0};
    struct buffer unseen = {.arena = d->arena};
    struct map seen = {0};
    LIST_PUSH(d->arena, &facts, {"sandbox", run_totals(d->arena, &d->report), false});
    struct strings opinions = report_opinions(d->arena, &d->report);
    LIST_EACH (line, &opinions)
        LIST_PUSH(d->arena, &facts, {"model", *line, false});
    LIST_EACH (gap, &d->report.unread)
        buffer_printf(&unseen, "%s%s (not read)", unseen.len ? ", " : "", gap->file);
    LIST_EACH (gap, &d->report.not_run)
        if (map_add(d->arena, &seen, slice_of(gap->file)))
            buffer_printf(&unseen, "%s%s (not run)", unseen.len ? ", " : "", gap->file);
    LIST_EACH (run, &d->report.runs)
        if (run->outcome != OUTCOME_DIED || run_is_only_a_module(run))
            map_add(d->arena, &seen, slice_of(run->script));
    LIST_EACH (run, &d->report.runs)
        if (map_add(d->arena, &seen, slice_of(run->script)))
            buffer_printf(&unseen, "%s%s (died at start)", unseen.len ? ", " : "", run->script);
    if (unseen.len)
        LIST_PUSH(d->arena, &facts, {"unseen", buffer_string(&unseen), true});
    LIST_EACH (run, &d->report.runs) {
        LIST_EACH (request, &run->requests) {
            struct slice line = slice_of(request_format(d->arena, request));
            if (map_add(d->arena, &seen, slice_range(line, 0, slice_span_until(line, "?"))))
                LIST_PUSH(d->arena, &facts, {"sent", line.ptr, false});
        }
    }
    LIST_EACH (run, &d->report.runs)
        if (map_add(d->arena, &seen, slice_of(run->command)))
            LIST_PUSH(d->arena, &facts,
                      {"ran",
                       arena_printf(d->arena, "%.*s (%s)", (int)slice_span_until(slice_of(run->command), "\n"),
                                    run->command, run_summary(d->arena, run)),
                       false});
    return facts;
}

static size_t grant(size_t *room, size_t wanted)
{
    size_t given = MIN(*room, wanted);
    *room -= given;
    return given;
}

/* The most needed lines come first. */
static struct layout lay_out(const struct overview *overview, size_t room, size_t width, const struct facts *sandbox)
{
    struct layout l = {.capability_columns = 1};
    size_t findings = overview->findings.count, capabilities = overview->offered.count,
           description = description_lines(&overview->review_details, width, SIZE_MAX).count;
    l.description = grant(&room, MIN(description, 2));
    l.sandbox = grant(&room, sandbox->count > 1 && sandbox->items[1].warns ? 2 : 1);
    l.passages = grant(&room, MIN(overview->passages.count, 1));
    l.findings = grant(&room, MIN(findings, 3));
    l.capability_rows = grant(&room, MIN(capabilities, 3));
    l.excerpts = grant(&room, l.findings);
    l.passage_lines = grant(&room, l.passages);
    l.passages += grant(&room, MIN(overview->passages.count - l.passages, room / 3));
    while (capabilities > (l.capability_rows + room * 2 / 3) * l.capability_columns &&
           (l.capability_columns + 1) * CELL_COLUMNS <= width)
        l.capability_columns++;
    size_t rows = (capabilities + l.capability_columns - 1) / l.capability_columns;
    l.capability_rows +=
        grant(&room, MIN(rows - MIN(rows, l.capability_rows), findings > l.findings ? room * 2 / 3 : room));
    l.findings += grant(&room, findings - l.findings);
    l.excerpts += grant(&room, l.findings - l.excerpts);
    l.passages += grant(&room, overview->passages.count - l.passages);
    l.description += grant(&room, description - l.description);
    l.sandbox += grant(&room, MIN(sandbox->count - l.sandbox, l.passages ? room - room / 3 : room));
    l.passage_lines += grant(&room, l.passages * PASSAGE_LINES);
    return l;
}

static void print_findings(const struct output *out, const struct overview *overview, const struct layout *layout)
{
    struct arena *arena = overview->review_details.arena;
    size_t count = overview->findings.count, others = overview->review_details.report.findings.count - count;
    size_t first = overview_finding(overview) && overview->cursor >= layout->findings
                       ? overview->cursor + 1 - layout->findings
                       : 0;
    output_text(out, STYLE_BOLD, count ? "Findings" : "No finding worth a look");
    output_text(out, STYLE_FAINT, "%s%s",
                count > layout->findings
                    ? arena_printf(arena, "  %zu to %zu of %zu", first + 1, first + layout->findings, count)
                    : "",
                others ? arena_printf(arena, "  (%zu more note%s under x)", others, plural(others)) : "");
    output_newline(out);
    for (size_t i = first; overview->findings.items && i < first + layout->findings; i++) {
        const struct finding *finding = &overview->findings.items[i];
        struct slice excerpt = slice_of(finding->place.excerpt);
        output_text(out, i == overview->cursor ? STYLE_CHOSEN : STYLE_PLAIN, "%c%zu", i == overview->cursor ? '>' : ' ',
                    i + 1);
        output_text(out,
                    finding->severity < SEVERITY_MEDIUM ? STYLE_FAINT
                                                        : report_verdict_style(severity_verdict(finding->severity)),
                    " %-7s", finding->severity < SEVERITY_MEDIUM ? "note" : severity_name(finding->severity));
        output_line(out, "%s%s", finding->severity == SEVERITY_CRITICAL ? " " : "", finding->message);
        if (i - first >= layout->excerpts)
            continue;
        output_text(out, STYLE_FAINT, "%*s%s:%zu  ", LABEL_COLUMNS, "", finding->place.file, finding->place.line);
        output_bytes(
            out, STYLE_PLAIN,
            slice_from(excerpt,
                       utf8_prefix(excerpt, finding->place.mark_start > 12 ? finding->place.mark_start - 12 : 0).len));
        output_newline(out);
    }
}

/* It is the end of a host or a path that says whose it is, so the middle gives way. For a URL it is the start. */
static const char *shorten(struct arena *arena, struct slice text, size_t room)
{
    size_t count = utf8_count(text), start = slice_contains(text, "://") ? room : room * 2 / 5;
    if (count <= room + 1)
        return text.ptr;
    return arena_printf(arena, "%.*s…%s", SLICE_ARGS(utf8_prefix(text, start)),
                        text.ptr + utf8_prefix(text, count - (room - start)).len);
}

static void print_capability(const struct output *out, const struct overview *overview, size_t index, size_t width)
{
    struct arena *arena = overview->review_details.arena;
    const struct capability *c = &overview->offered.items[index];
    const char *text = capability_format(arena, c);
    bool is_chosen = c == overview_capability(overview), is_new = false;
    LIST_EACH (each, &overview->changes.new_capabilities)
        is_new = is_new || (overview->review_details.background.baseline_kind && strcmp(*each, text) == 0);
    size_t used = output_text(out, is_chosen ? STYLE_CHOSEN : STYLE_PLAIN, "%c[%c]", is_chosen ? '>' : ' ',
                              capabilities_find(&overview->ticked, c) ? 'x' : ' ');
    used += output_text(out, STYLE_FAINT, " %c%c%c ", c->evidence & CAPABILITY_DECLARED ? 'D' : '-',
                        c->evidence & CAPABILITY_FOUND ? 'F' : '-', c->evidence & CAPABILITY_OBSERVED ? 'O' : '-');
    used += output_text(out, STYLE_WARNING, "%s", is_new ? "+" : "");
    size_t room = width - used - (slice_contains(slice_of(text), "://") ? 8 : 2);
    used += output_text(out, capability_is_unusual(c) ? STYLE_WARNING : STYLE_PLAIN, "%s",
                        shorten(arena, slice_of(text), room));
    output_text(out, STYLE_PLAIN, "%*s", (int)(width - MIN(used, width)), "");
}

static void print_capabilities(const struct output *out, const struct overview *overview, const struct layout *l)
{
    size_t count = overview->offered.count, at_once = MAX(l->capability_rows * l->capability_columns, 1);
    size_t first =
               overview_capability(overview) ? (overview->cursor - overview->findings.count) / at_once * at_once : 0,
           end = MIN(count, first + at_once);
    output_text(out, STYLE_BOLD, count ? "Capabilities" : "No capabilities");
    const struct capability *chosen = overview_capability(overview);
    if (count > at_once)
        output_text(out, STYLE_WARNING, "  %zu to %zu of %zu", first + 1, end, count);
    if (chosen && chosen->source.file && overview->cursor)
        output_text(out, STYLE_FAINT, "  %s:%zu  %s", chosen->source.file, chosen->source.line, chosen->source.text);
    else
        output_text(out, STYLE_FAINT, "%s", count ? "  D declared  F found  O observed" : "");
    output_newline(out);
    for (size_t row = first; overview->offered.items && row < MIN(end, first + l->capability_rows); row++) {
        for (size_t i = row; i < end; i += l->capability_rows)
            print_capability(out, overview, i, (out->width - 1) / l->capability_columns);
        output_newline(out);
    }
}

void overview_print(const struct output *out, const struct overview *overview, size_t height, const char *place)
{
    const struct review_details *d = &overview->review_details;
    struct facts facts = review_details_facts(d), sandbox = sandbox_facts(d);
    if (d->background.baseline_kind)
        LIST_PUSH(
            d->arena, &facts,
            {"diff", changes_summary(d->arena, &overview->changes), overview->changes.new_capabilities.count > 0});
    size_t fixed = 3 + facts.count + (overview->passages.count > 0);
    struct layout layout = lay_out(overview, MAX(height, fixed + 4) - fixed, out->width, &sandbox);
    output_text(out, report_verdict_style(report_verdict(&d->report)), "%s", verdict_name(report_verdict(&d->report)));
    output_text(out, STYLE_BOLD, "  %s", name_format(d->arena, &d->submission.name));
    output_text(out, STYLE_FAINT, "  %s  %s", place, d->submission.id);
    output_newline(out);
    struct strings description = description_lines(d, out->width, layout.description);
    LIST_EACH (line, &description)
        print_labelled(out, line == description.items ? "says" : "", STYLE_PLAIN, *line);
    LIST_EACH (fact, &facts)
        print_labelled(out, fact->label, fact->warns ? STYLE_WARNING : STYLE_PLAIN, fact->text);
    print_passages(out, overview, &layout);
    print_findings(out, overview, &layout);
    print_capabilities(out, overview, &layout);
    for (size_t i = 0; i < layout.sandbox; i++) {
        const struct fact *fact = &sandbox.items[i];
        print_labelled(out, i && strcmp(fact->label, fact[-1].label) == 0 ? "" : fact->label,
                       fact->warns ? STYLE_WARNING : STYLE_PLAIN, fact->text);
    }
}
