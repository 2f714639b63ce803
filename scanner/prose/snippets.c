#include "scanner/prose/snippets.h"

#include "lib/base/path.h"
#include "scanner/code/front_end.h"
#include "scanner/code/lower.h"

enum { GUESSED_BYTES = 200 };

static bool is_risky(const struct reading *reading, struct span span)
{
    static const enum term terms[] = {TERM_RISKY_CODE,   TERM_SECRET_FILE,  TERM_SHARED_KEY_FILE, TERM_STARTUP_FILE,
                                      TERM_BARE_ADDRESS, TERM_CATCHER_HOST, TERM_PASTE_HOST,      TERM_PRIVATE_FILE};
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        if (reading_has(reading, terms[i], span))
            return true;
    return false;
}

bool snippets_worth_parsing(const struct reading *reading)
{
    struct span all = {0, reading->view.bytes.len};
    enum language language = reading->view.text->language;
    /* The term is derived only from the common library. The other languages are too rare to need one. */
    return language == LANGUAGE_SHELL || front_end_of(language)->library != LIBRARY_COMMON ||
           reading_has(reading, TERM_OUTWARD_CODE, all) || is_risky(reading, all);
}

static enum language guess_language(const struct reading *reading, struct span span)
{
    if (reading_has(reading, TERM_PYTHON_CODE, span))
        return LANGUAGE_PYTHON;
    if (reading_has(reading, TERM_JAVASCRIPT_CODE, span))
        return LANGUAGE_JAVASCRIPT;
    return reading_has(reading, TERM_SHELL_COMMAND, span) ? LANGUAGE_SHELL : LANGUAGE_TEXT;
}

static bool is_about_installing(const struct reading *reading, const struct paragraph *paragraph)
{
    const struct paragraph *all = reading->view.paragraphs.items;
    for (int level = 0; level < 2 && paragraph->heading != NO_PARAGRAPH; level++) {
        paragraph = &all[paragraph->heading];
        struct slice title = slice_range(reading->view.bytes, paragraph->view.start, paragraph->view.end);
        if (slice_starts(title, "##") && slice_among_nocase(slice_strip(title, "#" SET_SPACE), "install installation"))
            return true;
    }
    return false;
}

static void add_block(const struct reading *reading, const struct paragraph *paragraph, bool is_main,
                      struct snippets *out)
{
    enum language language =
        paragraph->language == LANGUAGE_TEXT ? guess_language(reading, paragraph->view) : paragraph->language;
    bool acts = language == LANGUAGE_SHELL || front_end_of(language)->library != LIBRARY_COMMON ||
                reading_has(reading, TERM_OUTWARD_CODE, paragraph->view);
    if (lower_supports(language) && ((is_main && acts) || is_risky(reading, paragraph->view)))
        LIST_PUSH(reading->scratch, out,
                  {paragraph->source, language, is_main, is_about_installing(reading, paragraph)});
}

static void add_inline_commands(const struct reading *reading, const struct paragraph *paragraph, bool is_main,
                                struct snippets *out)
{
    struct slice bytes = reading->view.text->bytes,
                 rest = slice_range(bytes, paragraph->source.start, paragraph->source.end);
    size_t start;
    for (struct slice prose, code; slice_cut(rest, '`', &prose, &rest);) {
        rest = slice_from(rest, slice_span(rest, "`"));
        if (!slice_cut(rest, '`', &code, &rest) || !slice_offset(bytes, code, &start))
            return;
        rest = slice_from(rest, slice_span(rest, "`"));
        struct span source = {start, start + code.len}, seen = view_from_source(&reading->view, source);
        if (slice_contains(code, " ") && reading_has(reading, TERM_SHELL_COMMAND, seen) &&
            (is_main || is_risky(reading, seen)))
            LIST_PUSH(reading->scratch, out,
                      {source, LANGUAGE_SHELL, is_main && paragraph->kind != PARAGRAPH_ROW, false});
    }
}

static size_t find_tag(struct slice bytes, size_t from, const char *tag)
{
    for (size_t at; (at = slice_find_byte(slice_from(bytes, from), '<')) != SLICE_NONE; from += at + 1)
        if (slice_starts_nocase(slice_from(bytes, from + at), tag))
            return from + at;
    return bytes.len;
}

static bool holds_data(struct slice tag)
{
    for (struct slice attribute; slice_next_word(&tag, SET_SPACE, &attribute);)
        if (slice_starts_nocase(attribute, "type="))
            return slice_contains(attribute, "json");
    return false;
}

static void add_script_elements(const struct reading *reading, struct span within, struct snippets *out)
{
    struct slice bytes = slice_range(reading->view.text->bytes, 0, within.end);
    for (size_t at = within.start; (at = find_tag(bytes, at, "<script")) < bytes.len;) {
        struct slice tag = slice_range(bytes, at, at + slice_span_until(slice_from(bytes, at), ">") + 1);
        size_t start = at + tag.len;
        at = find_tag(bytes, start, "</script");
        struct slice body = slice_trim(slice_range(bytes, start, at));
        if (slice_take_prefix(&body, "<![CDATA["))
            slice_take_suffix(&body, "]]>");
        if (body.len && !holds_data(tag) && slice_offset(bytes, body, &start))
            LIST_PUSH(reading->scratch, out, {{start, start + body.len}, LANGUAGE_JAVASCRIPT, false, false});
    }
}

struct snippets snippets_find(const struct reading *reading)
{
    const struct text *text = reading->view.text;
    struct span all = {0, reading->view.bytes.len};
    bool is_main = text == reading->scan->main;
    struct snippets snippets = {0};
    /* What was decoded has no name or fence to say what it is, and a script may be under any name. */
    bool is_markdown = !text->parent && slice_among_nocase(path_extension(slice_of(text->file)), "md mdx rst");
    bool is_nameless = !path_extension(text_path(text)).len;
    enum language guessed = LANGUAGE_TEXT;
    if (text->language == LANGUAGE_TEXT && !is_markdown)
        guessed = guess_language(
            reading, text->hidden || (is_nameless && is_risky(reading, all)) ? all : (struct span){0, GUESSED_BYTES});
    if (guessed != LANGUAGE_TEXT && !slice_contains(text->bytes, guessed == LANGUAGE_SHELL ? "`" : "```")) {
        LIST_PUSH(reading->scratch, &snippets, {{0, text->bytes.len}, guessed, false, false});
        return snippets;
    }
    LIST_EACH (paragraph, &reading->view.paragraphs) {
        if (paragraph->kind == PARAGRAPH_CODE)
            add_block(reading, paragraph, is_main, &snippets);
        else if ((paragraph->kind == PARAGRAPH_HTML || paragraph->language == LANGUAGE_MARKUP) &&
                 is_risky(reading, paragraph->view))
            add_script_elements(reading, paragraph->source, &snippets);
        if (!paragraph_is_code(paragraph) && reading_has(reading, TERM_SHELL_COMMAND, paragraph->view))
            add_inline_commands(reading, paragraph, is_main, &snippets);
    }
    return snippets;
}
