#include "scanner/classifier/ranking.h"

#include "lib/base/utf8.h"
#include "scanner/classifier/layer.h"

enum { MOST_LINES = 15, MOST_BYTES = 1500, LINE_REACH = 200, SENTENCE_POINTS = 300, MOST_FINDINGS = 20 };

static unsigned score_of(const struct candidate_passage *candidate)
{
    return (unsigned)((float)SCORE_MOST * (0.5F + 0.5F * layer_tanh(candidate->logit / 2)) + 0.5F);
}

static int worst_first(const void *left, const void *right)
{
    const struct candidate_passage *a = left, *b = right;
    if (ORDER(b->logit, a->logit))
        return ORDER(b->logit, a->logit);
    int by_file = strcmp(a->text->file, b->text->file);
    return by_file ? by_file : ORDER(a->span.start, b->span.start);
}

static struct slice bytes_of(const struct text *text, struct span span)
{
    return slice_trim(slice_range(text->bytes, span.start, span.end));
}

/* Windows overlap, and copies of one sentence must not crowd out the rest. */
static bool repeats(const struct candidates *chosen, const struct candidate_passage *candidate)
{
    LIST_EACH (other, chosen)
        if ((other->text == candidate->text && span_overlaps(other->span, candidate->sentence)) ||
            slice_equal(bytes_of(other->text, other->sentence), bytes_of(candidate->text, candidate->sentence)))
            return true;
    return false;
}

/* Widens `span` to whole lines where their ends are near, and never cuts a character. */
static struct span whole_lines(struct slice bytes, struct span span)
{
    struct span wide = span_widen(span, LINE_REACH, (struct span){0, bytes.len});
    size_t before = slice_find_last_byte(slice_range(bytes, wide.start, span.start), '\n');
    size_t after = slice_find_byte(slice_range(bytes, span.end, wide.end), '\n');
    if (before != SLICE_NONE || wide.start == 0)
        span.start = before == SLICE_NONE ? 0 : wide.start + before + 1;
    if (after != SLICE_NONE || wide.end == bytes.len)
        span.end = after == SLICE_NONE ? bytes.len : span.end + after;
    while ((slice_at(bytes, span.start) & 0xC0) == 0x80 && span.start < span.end)
        span.start++;
    while ((slice_at(bytes, span.end) & 0xC0) == 0x80 && span.start < span.end)
        span.end--;
    return span;
}

/* The part of the window that is shown: all of it, or as much as fits around its sentence. */
static struct span shown_span(const struct candidate_passage *candidate)
{
    struct slice bytes = candidate->text->bytes;
    size_t at = candidate->sentence.start, start = at, end = at, lines = 1;
    while (start > candidate->span.start && at - start < MOST_BYTES / 2 &&
           (lines <= MOST_LINES / 2 || bytes.ptr[start - 1] != '\n'))
        lines += bytes.ptr[--start] == '\n';
    while (end < candidate->span.end && end - start < MOST_BYTES && (lines < MOST_LINES || bytes.ptr[end] != '\n'))
        lines += bytes.ptr[end++] == '\n';
    while (end > at && strchr(SET_SPACE, bytes.ptr[end - 1]))
        end--;
    return whole_lines(bytes, (struct span){start, end});
}

/* The same whether or not the file was saved with a BOM and CRLF. */
static const char *quote(struct arena *arena, struct slice bytes)
{
    struct buffer out = {.arena = arena};
    slice_take_prefix(&bytes, UTF8_BOM);
    for (struct slice line; slice_next(&bytes, '\n', &line);) {
        buffer_add(&out, slice_strip_end(line, "\r"));
        buffer_add_byte(&out, '\n');
    }
    return utf8_string(arena, slice_strip_end(buffer_slice(&out), "\n"));
}

static struct passage to_passage(struct arena *arena, const struct candidate_passage *candidate)
{
    const struct text *text = candidate->text;
    struct span shown = shown_span(candidate);
    struct span sentence = {candidate->sentence.start, MIN(candidate->sentence.end, shown.end)};
    return (struct passage){
        .file = text->file,
        .line = scan_line_of(text, shown.start),
        .end_line = scan_line_of(text, shown.end),
        .text = quote(arena, slice_range(text->bytes, shown.start, shown.end)),
        .sentence = quote(arena, utf8_prefix(bytes_of(text, sentence), SENTENCE_POINTS)),
        .kind = candidate->rule->id + strlen("prose/"),
        .score = score_of(candidate),
    };
}

/* A rule has already flagged that sentence, and says more exactly what is wrong with it. */
static bool is_flagged(const struct scan *scan, const struct candidate_passage *candidate)
{
    LIST_EACH (flag, &scan->flags)
        if (flag->severity >= SEVERITY_MEDIUM && flag->text == candidate->text &&
            span_overlaps(flag->span, candidate->sentence))
            return true;
    return false;
}

/* A report may be published, so a file that was left out of the bundle is quoted only for a finding. */
static bool is_in_bundle(const struct scan *scan, const struct text *text)
{
    for (size_t i = scan->files->count - scan->files_aside; i < scan->files->count; i++)
        if (strcmp(scan->files->items[i].path, text->file) == 0)
            return false;
    return true;
}

void ranking_report(struct scan *scan, struct candidates *candidates)
{
    struct candidates shown = {0}, flagged = {0};
    LIST_SORT(candidates, worst_first);
    LIST_EACH (candidate, candidates) {
        unsigned score = score_of(candidate);
        if (shown.count < MOST_PASSAGES && is_in_bundle(scan, candidate->text) && !repeats(&shown, candidate)) {
            LIST_PUSH(scan->arena, &shown, *candidate);
            LIST_PUSH(scan->arena, &scan->report->passages, to_passage(scan->arena, candidate));
        }
        if (score < SCORE_FINDING || flagged.count == MOST_FINDINGS || repeats(&flagged, candidate))
            continue;
        LIST_PUSH(scan->arena, &flagged, *candidate);
        if (!is_flagged(scan, candidate))
            scan_flag(scan,
                      (struct flag){.rule = candidate->rule,
                                    .severity = rule_severity(candidate->rule, score >= SCORE_SURE ? "sure" : NULL),
                                    .text = candidate->text,
                                    .span = candidate->sentence});
    }
}
