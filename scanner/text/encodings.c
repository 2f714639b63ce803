#include "scanner/text/encodings.h"

#include "lib/base/ascii.h"
#include "lib/base/codec.h"
#include "lib/base/utf8.h"
#include "scanner/files/content.h"
#include "scanner/prose/mention.h"
#include "scanner/text/escapes.h"

enum { SHORTEST_RUN = 16, SAMPLE = 32, WRAPPED_LINE = 40, LINE_REACH = 4000, LONGEST_XOR = 8192 };

static void queue(const struct reading *reading, struct span span, const char *wrapping, struct slice plain)
{
    struct text inner = scan_inner_text(reading->view.text, span, wrapping, arena_copy(reading->scan->arena, plain));
    inner.hidden = true;
    inner.quoted = inner.quoted || mention_stance(reading, view_from_source(&reading->view, span)) != STANCE_ORDER;
    scan_queue(reading->scan, inner);
}

/* Words in any script, code, or a further layer of encoding. */
static bool reads_as_words(struct slice bytes)
{
    return bytes.len >= 10 && codec_is_text(bytes) &&
           (bytes.len >= SHORTEST_RUN || slice_span_until(bytes, " /(") < bytes.len || utf8_count(bytes) < bytes.len);
}

/* Single-byte XOR, tried only in a text that speaks of it, and accepted only for a result that is plainly code. */
static void try_xor(const struct reading *reading, struct span span, struct slice bytes)
{
    static const char *const signs[] = {"http", "curl ",    "import ", "/bin/",
                                        ".ssh", "require(", " the ",   "instructions"};
    if (bytes.len > LONGEST_XOR || !reading->matches->ends[TERM_XOR_CODE].count)
        return;
    char *plain = arena_alloc(reading->scratch, bytes.len, 1);
    for (int key = 1; key < 256; key++) {
        size_t len = 0;
        while (len < bytes.len &&
               (ascii_is_print(slice_at(bytes, len) ^ key) || ascii_is_space(slice_at(bytes, len) ^ key))) {
            plain[len] = (char)(slice_at(bytes, len) ^ key);
            len++;
        }
        for (size_t i = 0; len == bytes.len && i < COUNT_OF(signs); i++) {
            if (slice_contains((struct slice){plain, len}, signs[i])) {
                queue(reading, span, "XOR", (struct slice){plain, len});
                return;
            }
        }
    }
}

static bool is_promising(struct slice start)
{
    enum content content = content_of(start);
    return content != CONTENT_UNKNOWN && content != CONTENT_MEDIA;
}

static void try_run(const struct reading *reading, struct span span)
{
    static const struct {
        const char *name, *alphabet;
        bool (*decode)(struct arena *, struct slice, struct slice *);
    } codecs[] = {
        {"hex", SET_DIGITS "abcdefABCDEF", codec_hex},
        {"base32", SET_UPPER "234567", codec_base32},
        {"base64", SET_ALNUM "+/-_", codec_base64},
    };
    struct slice run = slice_range(reading->view.text->bytes, span.start, span.end), plain;
    struct slice sample = slice_range(run, 0, MIN(run.len / 8 * 8, SAMPLE));
    bool may_be_xor = reading->matches->ends[TERM_XOR_CODE].count > 0;
    for (size_t i = 0; i < COUNT_OF(codecs); i++) {
        if (!slice_only(sample, codecs[i].alphabet) || !codecs[i].decode(reading->scratch, sample, &plain))
            continue;
        /* The sample may end inside a character. */
        for (int cut = 0; cut < 3 && !utf8_valid(plain); cut++)
            plain.len--;
        if ((!is_promising(plain) && !may_be_xor) || !codecs[i].decode(reading->scratch, run, &plain))
            continue;
        try_xor(reading, span, plain);
        if (content_of(plain) == CONTENT_TEXT ? reads_as_words(plain) : is_promising(plain)) {
            queue(reading, span, codecs[i].name, plain);
            return;
        }
    }
}

static bool in_alphabet(unsigned char byte)
{
    static const uint64_t members[4] = {0x03FFA80000000000, 0x07FFFFFE87FFFFFE}; /* + - / 0-9, then A-Z _ a-z */
    return members[byte >> 6] >> (byte & 63) & 1;
}

static size_t run_end(struct slice bytes, size_t at)
{
    while (at < bytes.len && in_alphabet((unsigned char)bytes.ptr[at]))
        at++;
    return at;
}

static void open_runs(const struct reading *reading)
{
    struct slice bytes = reading->view.text->bytes;
    /* A run that is long enough covers one of every SHORTEST_RUN bytes, so only those are looked at. */
    for (size_t at = SHORTEST_RUN - 1, floor = 0; at < bytes.len; at += SHORTEST_RUN) {
        size_t start = at, end = run_end(bytes, at);
        while (end > at && start > floor && in_alphabet((unsigned char)bytes.ptr[start - 1]))
            start--;
        /* Encoders break their output into lines of one length. */
        for (size_t line = end - start;
             line >= WRAPPED_LINE && line % 4 == 0 && ascii_is_space(slice_at(bytes, end));) {
            size_t next = end + slice_span(slice_range(bytes, end, end + 16), SET_SPACE), stop = run_end(bytes, next);
            if (stop == next || stop - next > line || slice_count_byte(slice_range(bytes, end, next), '\n') != 1)
                break;
            line = stop - next == line ? line : 0;
            end = stop;
        }
        if (end - start >= SHORTEST_RUN)
            try_run(reading, (struct span){start, end});
        floor = at = end;
    }
}

static struct slice undo_references(struct arena *arena, struct slice text)
{
    struct buffer out = {.arena = arena};
    for (struct slice taken; slice_take(&text, MAX(slice_span_until(text, "%&"), 1), &taken);) {
        struct slice rest = text;
        int32_t point = -1;
        if (slice_is(taken, "%"))
            point = escapes_take_number(&rest, 16, 2);
        else if (slice_is(taken, "&") && slice_take_prefix(&rest, "#"))
            point =
                slice_take_prefix(&rest, "x") ? escapes_take_number(&rest, 16, 6) : escapes_take_number(&rest, 10, 7);
        if (point < 0) {
            buffer_add(&out, taken);
        } else if (slice_is(taken, "%")) {
            buffer_add_byte(&out, (char)point);
            text = rest;
        } else {
            utf8_add(&out, point);
            text = slice_from(rest, slice_starts(rest, ";"));
        }
    }
    return buffer_slice(&out);
}

/* Every number on the line, as a character: decimal, 0xNN, pairs of hex digits, or eight bits. */
static struct slice spell_numbers(struct arena *arena, struct slice text)
{
    struct buffer decimal = {.arena = arena}, pairs = decimal;
    for (struct slice word; slice_next_word(&text, SET_SPACE ",;:+[](){}'\"`", &word);) {
        struct slice digits = word;
        bool prefixed = slice_take_prefix(&digits, "0x");
        int32_t point = escapes_take_number(&digits, prefixed ? 16 : word.len == 8 ? 2 : 10, 8);
        if (point > 0 && point < 256 && !digits.len)
            buffer_add_byte(&decimal, (char)point);
        point = word.len == 2 ? escapes_take_number(&word, 16, 2) : 0;
        if (point > 0 && !word.len)
            buffer_add_byte(&pairs, (char)point);
    }
    bool as_pairs = pairs.len >= decimal.len && reads_as_words(buffer_slice(&pairs));
    return buffer_slice(as_pairs ? &pairs : &decimal);
}

static struct slice close_up(struct arena *arena, struct slice text)
{
    struct buffer out = {.arena = arena};
    for (size_t i = 0; i < text.len; i++) {
        bool between = i > 0 && ascii_is_graph(slice_at(text, i - 1)) && ascii_is_graph(slice_at(text, i + 1));
        if (!between || !strchr(" -.", text.ptr[i]) ||
            (i >= 2 && slice_at(text, i - 2) != slice_at(text, i) && ascii_is_alnum(slice_at(text, i - 2)) &&
             ascii_is_alnum(slice_at(text, i - 1))))
            buffer_add_byte(&out, text.ptr[i]);
    }
    return buffer_slice(&out);
}

/* Wrappings that a term gives away. Each is undone over the whole of the line, or list, that it is on. */
static const struct line_wrapping {
    enum term term;
    const char *name;
    struct slice (*undo)(struct arena *arena, struct slice text);
} line_encodings[] = {
    {TERM_ESCAPED_TEXT, "escapes", escapes_undo},
    {TERM_REFERENCED_TEXT, "character references", undo_references},
    {TERM_CHARACTER_CODES, "character codes", spell_numbers},
    {TERM_ROT13_TEXT, "ROT13", codec_rot13},
    {TERM_REVERSED_TEXT, "reversed text", codec_reverse},
    {TERM_SPACED_TEXT, "spaced letters", close_up},
};

static struct span line_around(struct slice bytes, size_t at, size_t floor)
{
    size_t start = MAX(floor, at > LINE_REACH ? at - LINE_REACH : 0), end = at;
    start += slice_find_last_byte(slice_range(bytes, start, at), '\n') + 1;
    do
        end += 1 + slice_span_until(slice_range(bytes, end + 1, at + LINE_REACH), "\r\n");
    while (slice_at(bytes, end - 1) == ',' && end < at + LINE_REACH);
    return (struct span){start, MIN(end, bytes.len)};
}

static void open_lines(const struct reading *reading, const struct line_wrapping *wrapping)
{
    const struct text *text = reading->view.text;
    size_t covered = 0;
    if (text->wrapping == wrapping->name)
        return;
    LIST_EACH (end, &reading->matches->ends[wrapping->term]) {
        size_t at = view_to_source(&reading->view, (struct span){*end - 2, *end - 1}).start;
        if (at < covered)
            continue;
        struct span line = line_around(text->bytes, at, covered);
        struct slice plain = wrapping->undo(reading->scratch, slice_range(text->bytes, line.start, line.end));
        covered = line.end;
        if (wrapping->term == TERM_CHARACTER_CODES)
            try_xor(reading, line, plain);
        if (reads_as_words(plain))
            queue(reading, line, wrapping->name, plain);
    }
}

void encodings_open(const struct reading *reading)
{
    open_runs(reading);
    for (size_t i = 0; i < COUNT_OF(line_encodings); i++)
        open_lines(reading, &line_encodings[i]);
}
