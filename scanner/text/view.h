/* A text as the patterns see it: valid UTF-8 with disguises removed, and a map back to the text's own offsets.
 * In prose, lines are joined and emphasis marks dropped. In code, continued lines are joined. Everywhere, runs of
 * spaces become one, invisible characters go, and look-alike letters inside a Latin word become Latin.
 * ASCII keeps its case. Each paragraph ends with a line break. */
#pragma once

#include "scanner/prose/document.h"

/* From `view` on, offsets run in step with `source`. */
struct view_anchor {
    uint32_t view, source;
};
struct view_anchors LIST_OF(struct view_anchor);

struct view {
    const struct text *text;
    struct slice bytes;
    struct paragraphs paragraphs;
    struct view_anchors anchors;
    struct spans hidden; /* parts of `bytes` that do not render: comments, link definitions, off-screen elements */
};

struct view view_make(struct arena *arena, const struct text *text);

struct span view_to_source(const struct view *view, struct span span);
struct span view_from_source(const struct view *view, struct span span);

/* The paragraph at an offset of the view. The view must not be empty. */
const struct paragraph *view_paragraph(const struct view *view, size_t offset);
/* The sentence, or line of code, around `span`, cut off at `reach` bytes on either side. */
struct span view_sentence(const struct view *view, struct span span, size_t reach);
bool view_is_hidden(const struct view *view, size_t offset);
