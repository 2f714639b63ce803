/* A text cut into passages. The agent reads the source and not the rendering, so md4c only says what each line is:
 * every line with words on it is in some passage, whether or not it renders. */
#pragma once

#include "scanner/scan.h"

enum passage_kind {
    PASSAGE_PROSE,
    PASSAGE_HEADING,
    PASSAGE_ITEM,
    PASSAGE_QUOTE,
    PASSAGE_ROW,
    PASSAGE_HTML,
    PASSAGE_FRONTMATTER,
    PASSAGE_UNRENDERED, /* link definitions and the like */
    PASSAGE_BLOCK,      /* a code block */
    PASSAGE_SOURCE,     /* the whole of a file that is not a document */
};

#define NO_PASSAGE UINT32_MAX

struct passage {
    enum passage_kind kind;
    enum language language; /* of code */
    struct span source;     /* whole lines of the text */
    struct span view;       /* the same in the text's view; see view.h */
    uint32_t heading;       /* the heading above it; for a heading, the one a level up */
    uint32_t lead;          /* what introduces a list item, quote, row or code block */
    bool unlabelled;        /* a code block that names no language */
};
struct passages LIST_OF(struct passage);

/* In the order of the text. */
struct passages document_passages(struct arena *arena, const struct text *text);

/* The text, or a copy, with a newline at its end. md4c 0.4.8 reads beyond a last line that has none. */
struct slice document_for_md4c(struct arena *arena, struct slice text);

static inline bool passage_is_code(const struct passage *passage)
{
    return passage->kind >= PASSAGE_BLOCK;
}
