#include "scanner/files/bytecode.h"

#include "lib/base/ascii.h"
#include "lib/base/path.h"

enum { HEADER_BYTES = 16, SIZE_OFFSET = 12, SHORTEST_WORD = 3 };

/* Names that the compiler adds. */
#define IMPLICIT_WORDS \
    "module lambda listcomp dictcomp setcomp genexpr locals return AssertionError __name__ __module__ __qualname__ " \
    "__doc__ __class__ __classcell__ __annotations__ __firstlineno__ __static_attributes__"
#define WORD_BYTES SET_ALNUM "_"

/* a/__pycache__/b.cpython-311.pyc and a/b.pyc both stand for a/b.py. */
static const struct text *source_of(struct scan *scan, const struct text *text)
{
    struct slice folder = path_parent(slice_of(text->file)), stem, rest;
    slice_cut(path_name(slice_of(text->file)), '.', &stem, &rest);
    if (slice_is(path_name(folder), "__pycache__"))
        folder = path_parent(folder);
    const char *name = arena_printf(scan->arena, "%.*s.py", SLICE_ARGS(stem));
    return text->parent
               ? NULL
               : map_get(&scan->texts, slice_of(path_join(scan->arena, arena_string(scan->arena, folder), name)));
}

static bool next_word(struct slice *rest, struct slice *word)
{
    *rest = slice_from(*rest, slice_span_until(*rest, WORD_BYTES));
    return rest->len && slice_take(rest, slice_span(*rest, WORD_BYTES), word);
}

static size_t number_at(struct slice bytes, size_t at, size_t width)
{
    size_t number = 0;
    while (width--)
        number = number << 8 | slice_at(bytes, at + width);
    return number;
}

/* The string that marshal would read at `at`, if it is all printable. */
static struct slice string_at(struct slice bytes, size_t at)
{
    int type = slice_at(bytes, at) & 0x7F;
    size_t width = type == 'z' || type == 'Z' ? 1 : type == 'a' || type == 'A' ? 4 : 0;
    size_t len = number_at(bytes, at + 1, width);
    struct slice text = slice_range(bytes, at + 1 + width, at + 1 + width + len);
    for (size_t i = 0; i < text.len; i++)
        if (!ascii_is_print(slice_at(text, i)) && !ascii_is_space(slice_at(text, i)))
            return SLICE("");
    return text.len == len ? text : SLICE("");
}

static const char *unexplained_word(struct arena *arena, struct slice bytes, struct slice source)
{
    AUTO_ARENA *scratch = arena_open();
    struct map words = {0};
    for (struct slice word; next_word(&source, &word);) {
        map_add(scratch, &words, word);
        map_add(scratch, &words, slice_from(word, 1)); /* after an escape such as \n */
    }
    for (size_t at = HEADER_BYTES; at < bytes.len; at++) {
        struct slice text = string_at(bytes, at);
        at += text.len;
        for (struct slice rest = slice_ends(text, ".py") ? SLICE("") : text, word; next_word(&rest, &word);)
            if (word.len >= SHORTEST_WORD && !map_get(&words, word) && !slice_among(word, IMPLICIT_WORDS))
                return arena_string(arena, slice_range(word, 0, 60));
    }
    return NULL;
}

void bytecode_check(struct scan *scan, const struct text *text)
{
    const struct text *source = source_of(scan, text);
    bool records_size = number_at(text->bytes, 4, 4) == 0;
    const char *word = source ? unexplained_word(scan->arena, text->bytes, source->bytes) : NULL;
    if (!source)
        scan_unread(scan, "coverage/unread", text, "bytecode without its source");
    else if (word || !records_size || number_at(text->bytes, SIZE_OFFSET, 4) != source->bytes.len)
        scan_unread(scan, "coverage/unread", text,
                    arena_printf(scan->arena, "bytecode that %s does not account for%s%s", source->file,
                                 word ? ", naming " : "", word ? word : ""));
    else
        scan_flag_rule(scan, "supply/bytecode", text, (struct span){0, 0}, NULL);
}
