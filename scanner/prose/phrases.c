#include "scanner/prose/phrases.h"

#include "scanner/compiled.h"
#include "scanner/prose/mention.h"

/* The scopes' reach on either side of the anchor, in bytes of the view. */
enum { SHORT_REACH = 120, SENTENCE_REACH = 300, PARAGRAPH_REACH = 500, NEAR_REACH = 900, ANCHOR_BYTES = 300 };

static unsigned place_of(const struct view *view, size_t offset)
{
    const struct paragraph *paragraph = view_paragraph(view, offset);
    unsigned place = IN_PROSE;
    if (paragraph->kind == PARAGRAPH_CODE)
        place = IN_BLOCK;
    else if (paragraph->kind == PARAGRAPH_SOURCE)
        place = paragraph->language == LANGUAGE_DATA || paragraph->language == LANGUAGE_MARKUP ? IN_DATA : IN_SCRIPT;
    place |= paragraph_is_code(paragraph) && paragraph->language >= LANGUAGE_POWERSHELL ? IN_UNPARSED : 0U;
    return place | (view_is_hidden(view, offset) ? IN_HIDDEN : 0U);
}

static struct span window_of(const struct view *view, enum scope scope, struct span anchor)
{
    struct span all = {0, view->bytes.len};
    switch (scope) {
    case SCOPE_MATCH:
        return (struct span){anchor.start, anchor.end + 1};
    case SCOPE_AFTER:
        return (struct span){anchor.end, view_sentence(view, anchor, SHORT_REACH).end + 1};
    case SCOPE_BEFORE:
        return (struct span){view_sentence(view, anchor, SHORT_REACH).start, anchor.start + 1};
    case SCOPE_SENTENCE: {
        struct span sentence = view_sentence(view, anchor, SENTENCE_REACH);
        return (struct span){sentence.start, sentence.end + 1};
    }
    case SCOPE_PARAGRAPH:
        return span_widen(anchor, PARAGRAPH_REACH, view_paragraph(view, anchor.start)->view);
    case SCOPE_NEAR:
        return span_widen(anchor, NEAR_REACH, all);
    case SCOPE_FILE:
        break;
    }
    return all;
}

static bool any_within(const struct reading *reading, const struct condition *condition, struct span window)
{
    for (size_t i = 0; i < condition->count; i++)
        if (reading_has(reading, condition->terms[i], window))
            return true;
    return false;
}

/* Cheap, and true whenever the clause holds: it spares most anchors the search for their start. */
static bool might_hold(const struct reading *reading, const struct clause *clause, size_t end)
{
    struct span all = {0, reading->view.bytes.len}, at = {end, end};
    unsigned place = place_of(&reading->view, end - 1);
    if (!(clause->places & place & ~(unsigned)IN_HIDDEN) || (clause->places & IN_HIDDEN && !(place & IN_HIDDEN)))
        return false;
    for (size_t i = 1; i < clause->count; i++) {
        const struct condition *condition = &clause->conditions[i];
        struct span window = condition->scope == SCOPE_FILE ? all : span_widen(at, NEAR_REACH + ANCHOR_BYTES, all);
        if (condition->scope <= SCOPE_PARAGRAPH)
            window =
                span_widen(at, (condition->scope == SCOPE_PARAGRAPH ? PARAGRAPH_REACH : SENTENCE_REACH) + ANCHOR_BYTES,
                           view_paragraph(&reading->view, end - 1)->view);
        if (!condition->negated && !any_within(reading, condition, window))
            return false;
    }
    return true;
}

static bool holds(const struct reading *reading, const struct clause *clause, struct span anchor)
{
    for (size_t i = 1; i < clause->count; i++) {
        const struct condition *condition = &clause->conditions[i];
        if (any_within(reading, condition, window_of(&reading->view, condition->scope, anchor)) == condition->negated)
            return false;
    }
    return true;
}

static void check_anchor(const struct reading *reading, const struct clause *clause, enum term term, size_t end)
{
    if (!might_hold(reading, clause, end))
        return;
    struct span anchor = terms_span(reading->matches, term, end);
    if (!holds(reading, clause, anchor))
        return;
    struct flag flag = {
        .rule = rule_get(clause->rule),
        .severity = clause->severity,
        .text = reading->view.text,
        .span = view_to_source(&reading->view, anchor),
    };
    if (clause->even_mentioned)
        scan_flag(reading->scan, flag);
    else
        mention_flag(reading, flag);
}

void phrases_check(const struct reading *reading)
{
    for (const struct clause *clause = clause_table; clause < clause_table + clause_count; clause++) {
        for (size_t i = 0; i < clause->conditions[0].count; i++) {
            enum term term = clause->conditions[0].terms[i];
            LIST_EACH (end, &reading->matches->ends[term])
                check_anchor(reading, clause, term, *end);
        }
    }
}
