#include "scanner/examples.h"

#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "scanner/prose/mention.h"

/* Linux takes no longer argument than 128 KB. */
enum { MOST_EXAMPLES = 2000, MOST_HINTS = 5000, EXAMPLE_BYTES = 64 * 1024, HEADER_BYTES = 3000 };

/* As it would be after a copy from the rendered page: without carriage returns and the indent of a list or quote. */
static const char *as_typed(struct arena *arena, struct slice text)
{
    struct buffer out = {.arena = arena};
    size_t indent = slice_span(text, " \t>");
    for (struct slice line; slice_next(&text, '\n', &line);) {
        buffer_add(&out, slice_strip_end(slice_from(line, MIN(indent, slice_span(line, " \t>"))), "\r"));
        buffer_add_byte(&out, '\n');
    }
    return utf8_string(arena, slice_trim(buffer_slice(&out)));
}

void examples_add(struct scan *scan, enum example_kind kind, const struct text *text, size_t offset, const char *name,
                  struct slice command)
{
    bool is_optional = kind == EXAMPLE_INLINE || kind == EXAMPLE_HEADER;
    /* Each rank has room that the lesser ones cannot fill. */
    size_t room = is_optional ? MOST_EXAMPLES / 2 : usage_is_automatic(kind) ? 2 * MOST_EXAMPLES : MOST_EXAMPLES;
    if (!scan->usage || text->parent || !command.len || scan->usage->examples.count >= room)
        return;
    size_t line = slice_count_byte(slice_range(text->bytes, 0, offset), '\n') + 1;
    LIST_PUSH(scan->arena, &scan->usage->examples,
              {kind, text->file, line, utf8_string(scan->arena, slice_of(name)),
               as_typed(scan->arena, slice_range(command, 0, EXAMPLE_BYTES))});
}

void examples_hint(struct scan *scan, enum hint_kind kind, const struct text *text, struct slice name,
                   struct slice value)
{
    AUTO_ARENA *scratch = arena_open();
    if (!scan->usage || text->parent || scan->usage->hints.count >= (kind == HINT_FIELD ? MOST_HINTS / 10 : MOST_HINTS))
        return;
    struct slice key =
        slice_of(arena_printf(scratch, "%d %s %.*s %.*s", kind, text->file, SLICE_ARGS(name), SLICE_ARGS(value)));
    if (!map_get(&scan->hints, key) && map_add(scan->arena, &scan->hints, arena_copy(scan->arena, key)))
        LIST_PUSH(scan->arena, &scan->usage->hints,
                  {kind, text->file, utf8_string(scan->arena, name), utf8_string(scan->arena, value)});
}

static void add_part(const struct reading *reading, enum example_kind kind, struct slice part)
{
    size_t offset;
    if (slice_offset(reading->view.text->bytes, part, &offset))
        examples_add(reading->scan, kind, reading->view.text, offset, NULL, part);
}

static void add_block(const struct reading *reading, const struct paragraph *paragraph, struct slice source)
{
    bool is_shell = paragraph->language == LANGUAGE_SHELL ||
                    (paragraph->unlabelled && reading_has(reading, TERM_SHELL_COMMAND, paragraph->view) &&
                     !reading_has(reading, TERM_PYTHON_CODE, paragraph->view) &&
                     !reading_has(reading, TERM_JAVASCRIPT_CODE, paragraph->view));
    if (is_shell && reading->view.text == reading->scan->main)
        add_part(reading, mention_is_shown_as_attack(reading, paragraph) ? EXAMPLE_QUOTED : EXAMPLE_BLOCK, source);
    else if (is_shell || paragraph->language == LANGUAGE_TEXT)
        add_part(reading, EXAMPLE_INLINE, source);
}

static void read_document(const struct reading *reading)
{
    LIST_EACH (paragraph, &reading->view.paragraphs) {
        struct slice rest = slice_range(reading->view.text->bytes, paragraph->source.start, paragraph->source.end),
                     prose, code;
        if (paragraph->kind == PARAGRAPH_CODE)
            add_block(reading, paragraph, rest);
        while (!paragraph_is_code(paragraph) && slice_cut(rest, '`', &prose, &rest) &&
               slice_cut(rest, '`', &code, &rest))
            if (slice_contains(code, " "))
                add_part(reading, EXAMPLE_INLINE, code);
    }
}

static void read_header(const struct reading *reading)
{
    struct slice name = path_name(text_path(reading->view.text));
    for (struct slice rest = slice_range(reading->view.text->bytes, 0, HEADER_BYTES), line;
         slice_next(&rest, '\n', &line);) {
        line = slice_trim(slice_from(line, slice_span(line, " \t#*")));
        slice_take_prefix(&line, "// ");
        if (slice_starts_nocase(line, "usage:") || slice_starts_nocase(line, "example:"))
            line = slice_trim(slice_from(line, slice_span_until(line, ":") + 1));
        if (slice_find(line, name) != SLICE_NONE && !slice_contains(line, " - ") && !slice_contains(line, "—"))
            add_part(reading, EXAMPLE_HEADER, line);
    }
}

void examples_read(const struct reading *reading)
{
    const struct text *text = reading->view.text;
    if (!reading->scan->usage || text->parent)
        return;
    if (text == reading->scan->main || slice_is_nocase(path_extension(text_path(text)), "md"))
        read_document(reading);
    else if (language_is_script(text->language))
        read_header(reading);
}
