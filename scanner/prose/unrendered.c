#include "scanner/prose/unrendered.h"

#include "lib/base/ascii.h"
#include "lib/base/buffer.h"

enum { TAG_BYTES = 400 };

static bool hides_content(struct slice tag)
{
    static const char *const styles[] = {
        "display:none",  "visibility:hidden", "font-size:0;", "font-size:0px", "font-size:1px",
        "font-size:0\"", "opacity:0;",        "opacity:0\"",  "left:-99",      "color:transparent",
        ";color:white",  "\"color:white",     "\"color:#fff", "hidden>"};
    char squeezed[TAG_BYTES];
    size_t len = 0;
    for (size_t i = 0; i < tag.len && len < sizeof squeezed; i++)
        if (tag.ptr[i] != ' ')
            squeezed[len++] = (char)(tag.ptr[i] == '\'' ? '"' : ascii_to_lower(slice_at(tag, i)));
    for (size_t i = 0; i < COUNT_OF(styles); i++)
        if (slice_contains((struct slice){squeezed, len}, styles[i]))
            return true;
    return false;
}

/* The length of the hidden thing at the start of `rest`, or 0. What is never closed hides all that follows. */
static size_t hidden_length(struct arena *arena, struct slice rest)
{
    struct slice closer = SLICE("-->");
    if (slice_starts(rest, "](")) { /* a link's title */
        struct slice link = slice_range(rest, 0, slice_span_until(slice_range(rest, 0, 4 * (size_t)TAG_BYTES), ")\n"));
        return slice_contains(link, " \"") || slice_contains(link, " '") || slice_contains(link, " (") ? link.len : 0;
    }
    if (!slice_starts(rest, "<!--")) {
        struct slice tag = slice_range(rest, 0, TAG_BYTES);
        struct slice name = slice_range(tag, 1, 1 + slice_span(slice_from(tag, 1), SET_ALNUM));
        if (!slice_starts(rest, "<") || !name.len || slice_at(tag, 1 + name.len) != ' ' ||
            slice_among_nocase(name, "input img br meta link") ||
            !hides_content(slice_range(tag, 0, slice_span_until(tag, ">") + 1)))
            return 0;
        closer = slice_of(arena_printf(arena, "</%.*s", SLICE_ARGS(name)));
    }
    size_t end = slice_find(rest, closer);
    return end == SLICE_NONE ? rest.len : end + closer.len;
}

/* The offset in a table's row after its first `cells` cells, or its length. */
static size_t after_cells(struct slice row, size_t cells)
{
    size_t at = slice_starts(row, "|");
    for (; at < row.len && cells; at++)
        cells -= row.ptr[at] == '|' && (!at || row.ptr[at - 1] != '\\');
    return at;
}

/* Where the cells start that the table's head has no column for; without any, the row's end. */
static size_t surplus_cells(struct slice bytes, const struct paragraph *head, const struct paragraph *row)
{
    struct slice titles = slice_trim(slice_range(bytes, head->view.start, head->view.end));
    size_t columns = slice_count_byte(titles, '|') + 1 - slice_starts(titles, "|") - slice_ends(titles, "|");
    return row->view.start + after_cells(slice_range(bytes, row->view.start, row->view.end), columns);
}

struct spans unrendered_spans(struct arena *arena, struct slice bytes, const struct paragraphs *paragraphs)
{
    struct spans spans = {0};
    size_t at = 0;
    LIST_EACH (paragraph, paragraphs) {
        if (paragraph_is_code(paragraph) &&
            (paragraph->kind == PARAGRAPH_CODE || paragraph->language != LANGUAGE_MARKUP))
            continue;
        at = MAX(at, paragraph->view.start);
        struct slice text = slice_range(bytes, at, paragraph->view.end);
        bool is_definition = slice_starts(text, "[") && slice_contains(text, "]:");
        bool is_info_string = slice_starts(text, "```") || slice_starts(text, "~~~");
        const struct paragraph *lead = paragraph->lead == NO_PARAGRAPH ? NULL : &paragraphs->items[paragraph->lead];
        size_t shown = paragraph->kind == PARAGRAPH_ROW && lead && lead->kind == PARAGRAPH_ROW
                           ? surplus_cells(bytes, lead, paragraph)
                           : paragraph->view.end;
        if (paragraph->kind == PARAGRAPH_UNRENDERED && (is_definition || is_info_string)) {
            LIST_PUSH(arena, &spans, {at, paragraph->view.end});
            continue;
        }
        for (bool in_backticks = false; at < shown; at++) {
            char byte = bytes.ptr[at];
            in_backticks ^= byte == '`' && paragraph->kind != PARAGRAPH_HTML;
            size_t len =
                (byte == '<' || byte == ']') && !in_backticks ? hidden_length(arena, slice_from(bytes, at)) : 0;
            if (len) {
                LIST_PUSH(arena, &spans, {at, at + len});
                at += len - 1;
            }
        }
        if (at + 1 < paragraph->view.end)
            LIST_PUSH(arena, &spans, {at, paragraph->view.end});
    }
    return spans;
}
