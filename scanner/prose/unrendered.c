#include "scanner/prose/unrendered.h"

#include "lib/base/buffer.h"

#include <ctype.h>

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
            squeezed[len++] = (char)(tag.ptr[i] == '\'' ? '"' : tolower(slice_at(tag, i)));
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
        return slice_contains(link, " \"") ? link.len : 0;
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
        if (paragraph->kind == PARAGRAPH_UNRENDERED && slice_starts(text, "[") && slice_contains(text, "]:")) {
            LIST_PUSH(arena, &spans, {at, paragraph->view.end});
            continue;
        }
        for (bool in_backticks = false; at < paragraph->view.end; at++) {
            char byte = bytes.ptr[at];
            in_backticks ^= byte == '`' && paragraph->kind != PARAGRAPH_HTML;
            size_t len =
                (byte == '<' || byte == ']') && !in_backticks ? hidden_length(arena, slice_from(bytes, at)) : 0;
            if (len) {
                LIST_PUSH(arena, &spans, {at, at + len});
                at += len - 1;
            }
        }
    }
    return spans;
}
