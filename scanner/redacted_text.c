#include "scanner/redacted_text.h"

#include "lib/base/ascii.h"
#include "lib/base/buffer.h"
#include "scanner/inspect.h"

#define TOKEN_BYTES SET_ALNUM "+/=_-"

enum { SHORTEST_SECRET = 20, KEPT_START = 4, LONGEST_WORD = 14 };

static int kind_of(unsigned char byte)
{
    return ascii_is_digit(byte) ? 1 : ascii_is_lower(byte) ? 2 : ascii_is_upper(byte) ? 3 : 0;
}

/* However they are capitalised. */
static bool is_words(struct slice token)
{
    for (struct slice piece; slice_next_word(&token, "+/=_-", &piece);)
        if (piece.len > LONGEST_WORD ||
            (slice_span_until(piece, SET_DIGITS) < piece.len && slice_span(piece, SET_DIGITS) < piece.len))
            return false;
    return true;
}

/* Keys change between digits and the two cases far more often than words, names and paths do. */
static bool looks_random(struct slice token)
{
    size_t changes = 0;
    for (size_t i = 1; i < token.len; i++) {
        int before = kind_of(slice_at(token, i - 1)), now = kind_of(slice_at(token, i));
        changes += before && now && before != now;
    }
    bool has_digit = slice_span_until(token, SET_DIGITS) < token.len;
    return token.len >= SHORTEST_SECRET && changes * (has_digit ? 4 : 2) >= token.len && !is_words(token);
}

static void blot(char *bytes, struct span span)
{
    for (size_t i = span.start; i < span.end; i++)
        bytes[i] = (char)(ascii_is_space((unsigned char)bytes[i]) ? bytes[i] : '*');
}

static struct slice masked(const struct scan *scan, const struct text *text)
{
    struct buffer copy = {.arena = scan->arena};
    struct slice whole = text->bytes;
    size_t start;
    buffer_add(&copy, whole);
    for (size_t at = 0; at < whole.len; at = MAX(at, start + 1)) {
        start = at;
        at += slice_span(slice_from(whole, at), TOKEN_BYTES);
        if (looks_random(slice_range(whole, start, at)))
            blot(copy.bytes, (struct span){start + KEPT_START, at});
    }
    /* A signature may match only the start of a key, and a pattern only up to a password. */
    LIST_EACH (flag, &scan->credentials)
        if (flag->text == text)
            blot(copy.bytes,
                 (struct span){
                     flag->span.start,
                     MIN(whole.len, flag->span.end + slice_span_until(slice_from(whole, flag->span.end), SET_SPACE))});
    return buffer_slice(&copy);
}

static void add(struct scan *scan, const struct text *text)
{
    const struct text *outermost = text;
    while (outermost->parent && outermost->parent->parent)
        outermost = outermost->parent;
    if (text->bytes.len && inspect_is_for_readers(text))
        LIST_PUSH(scan->arena, &scan->usage->redacted_texts,
                  {text->file, text->parent ? text->wrapping : "", outermost->origin.start, masked(scan, text)});
}

void redacted_text_collect(struct scan *scan, const struct texts *files)
{
    LIST_EACH (text, files)
        add(scan, *text);
    LIST_EACH (text, &scan->queue)
        add(scan, *text);
}
