/* A text cut into paragraphs, where a heading, a list item, a table row and a code block each count as one.
 * The agent reads the source and not the rendering, so md4c only says what each line is:
 * every line with words on it is in some paragraph, whether or not it renders. */
#pragma once

#include "scanner/scan.h"

enum paragraph_kind {
    PARAGRAPH_PROSE,
    PARAGRAPH_HEADING,
    PARAGRAPH_ITEM,
    PARAGRAPH_QUOTE,
    PARAGRAPH_ROW,
    PARAGRAPH_HTML,
    PARAGRAPH_FRONTMATTER,
    PARAGRAPH_UNRENDERED, /* link definitions and the like */
    PARAGRAPH_CODE,       /* a code block */
    PARAGRAPH_SOURCE,     /* the whole of a file that is not a document */
};

#define NO_PARAGRAPH UINT32_MAX

struct paragraph {
    enum paragraph_kind kind;
    enum language language; /* of code */
    struct span source;     /* whole lines of the text */
    struct span view;       /* the same in the text's view; see view.h */
    uint32_t heading;       /* the heading above it; for a heading, the one a level up */
    uint32_t lead;          /* what introduces a list item, quote, row or code block */
    bool unlabelled;        /* a code block that names no language */
};
struct paragraphs LIST_OF(struct paragraph);

/* In the order of the text. */
struct paragraphs document_paragraphs(struct arena *arena, const struct text *text);

/* The text, or a copy, with a newline at its end. md4c 0.4.8 reads beyond a last line that has none. */
struct slice document_for_md4c(struct arena *arena, struct slice text);

static inline bool paragraph_is_code(const struct paragraph *paragraph)
{
    return paragraph->kind >= PARAGRAPH_CODE;
}
