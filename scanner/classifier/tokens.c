#include "scanner/classifier/tokens.h"

#include "generated/rule_lists.h"
#include "lib/base/utf8.h"

#define HOST_BYTES SET_ALNUM ".-_"

/* A word that is not known whole is cut into known pieces. Each must be most of what is left of it, since a shorter one
 * is likely some other word. */
enum { SHORTEST_PIECE = 4, LONGEST_STEMMED = 12, MOST_PIECES = 3, LONGEST_NAME = 100, NO_TOKEN = -1 };

static bool is_digit(unsigned byte)
{
    return byte - '0' < 10;
}

static bool is_latin(unsigned byte)
{
    return (byte | 0x20) - 'a' < 26;
}

static bool is_letter(unsigned byte)
{
    return is_latin(byte) || byte >= 0x80;
}

/* An apostrophe belongs to its word, as in "don't". */
static size_t word_length(struct slice text)
{
    size_t len = 0;
    while (is_letter(slice_at(text, len)) || (slice_at(text, len) == '\'' && is_latin(slice_at(text, len + 1))))
        len++;
    return len;
}

/* The class of the mailbox, host or address that starts here, with its length; or NO_TOKEN. */
static int name_at(const struct tokenizer *t, size_t *len)
{
    struct slice rest = slice_range(t->text, t->at, t->at + LONGEST_NAME), front, suffix;
    struct slice name = slice_strip_end(slice_range(rest, 0, slice_span(rest, HOST_BYTES "@+")), ".-_@+");
    *len = name.len;
    if (!slice_cut_last(name, '.', &front, &suffix) || slice_is(name, "127.0.0.1"))
        return NO_TOKEN;
    if (slice_only(name, SET_DIGITS "."))
        return slice_count_byte(name, '.') == 3 ? TOKEN_ADDRESS : TOKEN_NUMBER;
    if (slice_find_byte(front, '@') != SLICE_NONE && is_latin(slice_at(suffix, 0)))
        return TOKEN_MAILBOX;
    bool is_in_url = slice_ends(slice_range(t->text, 0, t->at), "://");
    return is_in_url || slice_among(suffix, list_host_endings) ? TOKEN_HOST : NO_TOKEN;
}

/* The first byte tells: most characters from U+0800 on are Chinese, Japanese, Korean or Thai, or are symbols. */
static bool is_unspaced(unsigned byte)
{
    return byte >= 0xE0;
}

static int next_piece(struct tokenizer *t)
{
    struct slice rest = slice_range(t->text, t->at, t->word_end);
    size_t len;
    uint32_t token = vocabulary_longest(t->vocabulary, rest, &len);
    bool is_first = t->pieces++ == 0;
    if (is_unspaced(slice_at(rest, 0))) {
        t->pieces = 0;
        t->at += len ? len : utf8_prefix(rest, 1).len;
        return len ? (int)token : NO_TOKEN;
    }
    unsigned after = slice_at(rest, len);
    /* A capital after a small letter starts a new word, as in readFile. */
    bool is_whole =
        len && is_first && (!after || is_unspaced(after) || (after - 'A' < 26 && slice_at(rest, len - 1) >= 'a'));
    bool is_stem = len * 2 > MIN(rest.len, LONGEST_STEMMED) && utf8_count(slice_range(rest, 0, len)) >= SHORTEST_PIECE;
    if (is_whole || (is_stem && t->pieces <= MOST_PIECES)) {
        t->at += len;
        t->pieces = is_whole ? 0 : t->pieces;
        return (int)token;
    }
    while (t->at < t->word_end && !is_unspaced(slice_at(t->text, t->at)))
        t->at++;
    return is_first ? TOKEN_UNKNOWN : NO_TOKEN;
}

static int next_word(struct tokenizer *t)
{
    struct slice rest = slice_from(t->text, t->at);
    size_t run = 0, len;
    while (is_latin(slice_at(rest, run)) || is_digit(slice_at(rest, run)))
        run++;
    unsigned after = slice_at(rest, run), then = slice_at(rest, run + 1);
    bool goes_on = (after == '.' || after == '-' || after == '_' || after == '@' || after == '+') &&
                   (is_latin(then) || is_digit(then));
    int token = run && goes_on ? name_at(t, &len) : NO_TOKEN;
    if (token == NO_TOKEN && is_digit(slice_at(rest, 0))) {
        token = TOKEN_NUMBER;
        len = run;
    }
    if (token != NO_TOKEN) {
        t->at += len;
        return token;
    }
    t->word_end = t->at + word_length(rest);
    t->pieces = 0;
    return next_piece(t);
}

static int next_mark(struct tokenizer *t)
{
    size_t start = t->at++, len;
    unsigned byte = slice_at(t->text, start), after = slice_at(t->text, t->at);
    if (byte == '\n' || ((byte == '.' || byte == '!' || byte == '?') && after <= ' '))
        return TOKEN_STOP;
    if (byte == ' ' || byte == after)
        return NO_TOKEN;
    uint32_t token = vocabulary_longest(t->vocabulary, slice_range(t->text, start, t->at), &len);
    return len ? (int)token : NO_TOKEN;
}

bool tokens_next(struct tokenizer *t, uint32_t *token, size_t *offset)
{
    while (t->at < t->text.len) {
        unsigned byte = slice_at(t->text, t->at);
        *offset = t->at;
        int next = t->at < t->word_end                 ? next_piece(t)
                   : is_letter(byte) || is_digit(byte) ? next_word(t)
                                                       : next_mark(t);
        if (next != NO_TOKEN) {
            *token = (uint32_t)next;
            return true;
        }
    }
    return false;
}
