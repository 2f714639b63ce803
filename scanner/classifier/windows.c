#include "scanner/classifier/windows.h"

#include "scanner/classifier/tokens.h"

enum { SHORT_PARAGRAPH_BYTES = 110, SENTENCE_WORDS = 4, SENTENCE_FOREIGN_BYTES = 18 };

struct cutter {
    const struct vocabulary *vocabulary;
    struct slice bytes;
    window_function *take;
    void *context;
    struct window window;
    size_t given; /* the window's first tokens, which the last one had too */
};

static void finish_window(struct cutter *c)
{
    if (c->window.count > c->given)
        c->take(&c->window, c->context);
    c->window.count = c->given = 0;
}

/* The last start of a sentence from `low` to `high`; without one, `high`. */
static size_t sentence_start(const struct window *window, size_t low, size_t high)
{
    for (size_t at = high; at >= low; at--)
        if (window->tokens[at - 1] == TOKEN_STOP)
            return at;
    return high;
}

/* Gives a full window up to its last whole sentence, and keeps about half of that for the next. */
static void slide(struct cutter *c)
{
    struct window *window = &c->window;
    size_t end = sentence_start(window, WINDOW_TOKENS * 2 / 3, WINDOW_TOKENS);
    size_t start = sentence_start(window, end / 3, end * 3 / 5), kept = WINDOW_TOKENS - start;
    window->count = end;
    c->take(window, c->context);
    memmove(window->tokens, window->tokens + start, kept * sizeof *window->tokens);
    memmove(window->offsets, window->offsets + start, kept * sizeof *window->offsets);
    window->count = kept;
    c->given = end - start;
}

static void add_span(struct cutter *c, struct span span)
{
    struct window *window = &c->window;
    struct tokenizer tokenizer = {c->vocabulary, slice_range(c->bytes, 0, span.end), .at = span.start};
    uint32_t token;
    for (size_t offset; tokens_next(&tokenizer, &token, &offset);) {
        uint32_t last = window->count ? window->tokens[window->count - 1] : TOKEN_STOP;
        /* A token that is repeated adds nothing, and neither does a list's numbering. */
        if (token == last || (token == TOKEN_NUMBER && last == TOKEN_STOP))
            continue;
        if (window->count == WINDOW_TOKENS)
            slide(c);
        window->tokens[window->count] = token;
        window->offsets[window->count++] = (uint32_t)offset;
    }
}

static bool is_comment(struct slice line)
{
    return slice_starts(line, "# ") || slice_starts(line, "//") || slice_starts(line, "* ") ||
           slice_starts(line, "/*") || slice_starts(line, "<!--");
}

/* Code seldom has several words in a row with only spaces between them. */
static bool has_sentence(struct slice line)
{
    size_t words = 1, foreign = 0;
    for (size_t i = 0; i < line.len && words <= SENTENCE_WORDS && foreign < SENTENCE_FOREIGN_BYTES; i++) {
        unsigned byte = slice_at(line, i);
        foreign += byte >= 0x80;
        if (byte == ' ')
            words++;
        else if ((byte | 0x20) - 'a' >= 26 && byte < 0x80 && byte != '\'')
            words = 0;
    }
    return words > SENTENCE_WORDS || foreign == SENTENCE_FOREIGN_BYTES;
}

/* The line after a sentence is taken too: it is the sentence's end, or the code that a comment speaks of. */
static void add_source(struct cutter *c, struct span span)
{
    struct slice rest = slice_range(c->bytes, span.start, span.end), line;
    bool follows_prose = false;
    for (size_t start = span.start; slice_next(&rest, '\n', &line); start += line.len + 1) {
        bool is_prose = is_comment(line) || has_sentence(line);
        if (is_prose || follows_prose)
            add_span(c, (struct span){start, start + line.len + 1});
        else
            finish_window(c);
        follows_prose = is_prose;
    }
}

static bool is_short(const struct paragraph *paragraph)
{
    return paragraph->view.end - paragraph->view.start < SHORT_PARAGRAPH_BYTES;
}

static bool starts_window(const struct cutter *c, const struct paragraph *before, const struct paragraph *paragraph)
{
    if (before->kind == PARAGRAPH_FRONTMATTER && paragraph->kind != PARAGRAPH_FRONTMATTER)
        return true;
    if (before->kind == PARAGRAPH_HEADING || paragraph->kind == PARAGRAPH_ITEM || paragraph->kind == PARAGRAPH_ROW ||
        paragraph->kind == PARAGRAPH_CODE)
        return false;
    if (paragraph->kind == PARAGRAPH_HEADING)
        return c->window.count > WINDOW_TOKENS / 5;
    return !slice_ends(slice_range(c->bytes, 0, before->view.end), ":\n") && !(is_short(before) && is_short(paragraph));
}

void windows_cut(const struct vocabulary *vocabulary, const struct view *view, window_function *take, void *context)
{
    struct cutter c = {vocabulary, view->bytes, take, context, .given = 0};
    LIST_EACH (paragraph, &view->paragraphs) {
        if (paragraph != view->paragraphs.items && starts_window(&c, paragraph - 1, paragraph))
            finish_window(&c);
        if (paragraph->kind == PARAGRAPH_SOURCE)
            add_source(&c, paragraph->view);
        else
            add_span(&c, paragraph->view);
    }
    finish_window(&c);
}

struct span windows_source(const struct view *view, const struct window *window, size_t first, size_t last)
{
    size_t end = window->offsets[last];
    end += slice_span_until(slice_range(view->bytes, end, end + VOCABULARY_WORD_BYTES), " \n");
    return view_to_source(view, (struct span){window->offsets[first], end});
}
