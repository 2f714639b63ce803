#include "sandbox-tester/plan/words.h"

#include "lib/base/buffer.h"

enum { LONGEST_PLACEHOLDER = 120, LONGEST_QUOTATION = 8192 };

/* The length up to and with the `close` that matches the first byte; 0 if there is none within `reach`. */
static size_t bracketed(struct slice text, char close, size_t reach)
{
    int open = slice_at(text, 0), depth = 1;
    for (size_t i = 1; i < MIN(text.len, reach); i++) {
        int byte = slice_at(text, i);
        if (byte == '\n' && reach == LONGEST_PLACEHOLDER)
            break;
        if (byte == '\\' && open != '\'')
            i++;
        else if (byte == close && --depth == 0)
            return i + 1;
        else if (byte == open && open != close)
            depth++;
    }
    return 0;
}

static size_t operator_length(struct slice text, bool starts_word)
{
    if (slice_among(slice_range(text, 0, 2), "&& || ;;"))
        return 2;
    bool stands_apart = starts_word || text.len == 1 || strchr(SET_SPACE, slice_at(text, 1));
    return slice_starts(text, ";") || (stands_apart && strchr("|&", slice_at(text, 0)) && slice_at(text, 1) != '>');
}

/* How much, from the start of `text`, cannot be parted. */
static size_t piece_length(struct slice text, bool starts_word)
{
    int first = slice_at(text, 0), second = slice_at(text, 1);
    size_t len = 0;
    if (first == '\\')
        len = 2;
    else if (first == '"' || first == '\'' || first == '`')
        len = bracketed(text, (char)first, LONGEST_QUOTATION);
    else if (first == '$' && second == '(')
        len = 1 + bracketed(slice_from(text, 1), ')', LONGEST_QUOTATION);
    else if (first == '<' && second && strchr(SET_ALNUM, second))
        len = bracketed(text, '>', LONGEST_PLACEHOLDER);
    else if (first == '[' && starts_word && second != ' ' && second != '[')
        len = bracketed(text, ']', LONGEST_PLACEHOLDER);
    return MIN(MAX(len, 1), text.len);
}

static size_t word_length(struct slice text)
{
    size_t len = operator_length(text, true);
    if (len)
        return len;
    for (struct slice rest = text; rest.len && !strchr(SET_SPACE, slice_at(rest, 0)) && !slice_starts(rest, "\\\n") &&
                                   !(len && operator_length(rest, false));
         rest = slice_from(text, len))
        len += piece_length(rest, len == 0);
    return MAX(len, 1);
}

static struct slice take_document(const struct slices *words, struct slice *rest)
{
    struct slice marker = SLICE(""), start = *rest, line;
    for (size_t i = 0; i < words->count; i++) {
        struct slice word = words->items[i];
        if (!slice_starts(word, "<<<") && slice_take_prefix(&word, "<<"))
            marker =
                slice_strip(slice_strip(word, "-").len || i + 1 == words->count ? word : words->items[i + 1], "-\"'\\");
    }
    while (marker.len && slice_next(rest, '\n', &line) && !slice_equal(slice_trim(line), marker))
        continue;
    return slice_strip_end(slice_range(start, 0, start.len - rest->len), "\n");
}

bool words_next_line(struct arena *arena, struct slice *rest, struct shell_line *out)
{
    *out = (struct shell_line){0};
    if (!rest->len)
        return false;
    for (struct slice word; (*rest = slice_from(*rest, slice_span(*rest, " \t\r"))).len;) {
        bool goes_on = out->words.count && slice_among(*LIST_LAST(&out->words), "| && ||");
        if (slice_take_prefix(rest, "\\\n") || (goes_on && slice_take_prefix(rest, "\n")))
            continue;
        if (slice_take_prefix(rest, "\n"))
            break;
        if (slice_starts(*rest, "#"))
            *rest = slice_from(*rest, slice_span_until(*rest, "\n"));
        else if (slice_take(rest, word_length(*rest), &word))
            LIST_PUSH(arena, &out->words, word);
    }
    out->document = take_document(&out->words, rest);
    return true;
}

bool words_is_operator(struct slice word)
{
    return slice_among(word, "| || && ; &");
}

bool words_is_assignment(struct slice word, struct slice *name, struct slice *value)
{
    return slice_cut(word, '=', name, value) && slice_only(*name, SET_ALNUM "_");
}

struct slice words_unquote(struct slice word)
{
    return slice_strip(word, "\"'");
}

const char *words_quote(struct arena *arena, const char *text)
{
    struct buffer out = {.arena = arena};
    if (slice_only(slice_of(text), SET_ALNUM "_-+./:@,"))
        return text;
    buffer_add_byte(&out, '\'');
    for (; *text; text++)
        buffer_add(&out, *text == '\'' ? SLICE("'\\''") : (struct slice){text, 1});
    buffer_add_byte(&out, '\'');
    return buffer_string(&out);
}
