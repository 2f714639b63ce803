#include "cli/output/passage_text.h"

#include "lib/base/utf8.h"

enum { CONTEXT_LINES = 2, CONTEXT_POINTS = 160 };

const char *passage_rating(struct arena *arena, const struct passage *passage)
{
    bool is_notable = passage->score >= SCORE_NOTABLE;
    return arena_printf(arena, "%u.%02u%s%s", passage->score / SCORE_MOST, passage->score % SCORE_MOST / 10,
                        is_notable ? ", " : "", is_notable ? passage->kind : "");
}

/* Line by line, since the file's line ends may differ from the passage's. */
static bool holds(const struct file *file, const struct passage *passage)
{
    for (struct slice rest = slice_of(passage->text), line; file && slice_next_word(&rest, "\n", &line);)
        if (slice_find(file->bytes, line) == SLICE_NONE)
            return false;
    return file != NULL;
}

bool passage_is_new(const struct passage *passage, const struct bundle *earlier)
{
    return earlier && !holds(bundle_find(earlier, slice_of(passage->file)), passage);
}

struct passages passages_new_first(struct arena *arena, const struct passages *passages, const struct bundle *earlier)
{
    struct passages sorted = {0};
    for (int wants_new = 1; wants_new >= 0; wants_new--)
        LIST_EACH (passage, passages)
            if (passage_is_new(passage, earlier) == wants_new)
                LIST_PUSH(arena, &sorted, *passage);
    return sorted;
}

static void print_context(const struct output *out, struct slice rest, size_t first, size_t last)
{
    struct slice line;
    slice_take_prefix(&rest, UTF8_BOM);
    for (size_t number = 1; number <= last && slice_next(&rest, '\n', &line); number++) {
        if (number < first || !slice_trim(line).len)
            continue;
        output_text(out, STYLE_FAINT, "%5zu | ", number);
        output_bytes(out, STYLE_FAINT, utf8_prefix(slice_strip_end(line, "\r"), CONTEXT_POINTS));
        output_newline(out);
    }
}

static void print_passage(const struct output *out, const struct passage *passage, const struct bundle *bundle,
                          bool is_new)
{
    AUTO_ARENA *arena = arena_open();
    const struct file *file = bundle ? bundle_find(bundle, slice_of(passage->file)) : NULL;
    bool is_decoded = file && !holds(file, passage);
    struct slice around = file && !is_decoded ? file->bytes : SLICE(""), rest = slice_of(passage->text), line;
    output_text(out, STYLE_BOLD, "%s:%zu: ", passage->file, passage->line);
    output_text(out, passage->score >= SCORE_NOTABLE ? STYLE_WARNING : STYLE_PLAIN, "score %s%s%s",
                passage_rating(arena, passage), is_decoded ? ", decoded" : "", is_new ? ", new" : "");
    output_newline(out);
    print_context(out, around, passage->line - MIN(passage->line, CONTEXT_LINES), passage->line - 1);
    for (size_t number = passage->line; slice_next(&rest, '\n', &line); number++) {
        if (!slice_trim(line).len)
            continue;
        output_text(out, STYLE_WARNING, "%5zu > ", MIN(number, passage->end_line));
        output_bytes(out, STYLE_PLAIN, line);
        output_newline(out);
    }
    print_context(out, around, passage->end_line + 1, passage->end_line + CONTEXT_LINES);
    output_newline(out);
}

void passages_print(const struct output *out, const struct passages *passages, unsigned least,
                    const struct bundle *bundle, const struct bundle *earlier)
{
    AUTO_ARENA *arena = arena_open();
    struct passages sorted = passages_new_first(arena, passages, earlier);
    size_t printed = 0;
    LIST_EACH (passage, &sorted) {
        if (passage->score < least)
            continue;
        if (printed++ == 0)
            output_heading(out, "Passages to read");
        print_passage(out, passage, bundle, passage_is_new(passage, earlier));
    }
}
