/* Borrowed bytes with a length. They may hold NUL or broken UTF-8. No operation reads out of bounds:
 * offsets past the end are clamped. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

struct slice {
    const char *ptr;
    size_t len;
};

#define SLICE(literal) ((struct slice){"" literal, sizeof(literal) - 1})
/* The arguments for "%.*s". */
#define SLICE_ARGS(s) (int)(s).len, ((s).ptr ? (s).ptr : "")
#define SLICE_NONE SIZE_MAX

#define SET_DIGITS "0123456789"
#define SET_LOWER "abcdefghijklmnopqrstuvwxyz"
#define SET_UPPER "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
#define SET_ALNUM SET_LOWER SET_UPPER SET_DIGITS
#define SET_SPACE " \t\r\n"

/* NULL gives the empty slice. */
static inline struct slice slice_of(const char *text)
{
    return text ? (struct slice){text, strlen(text)} : SLICE("");
}

/* The byte at `index`, or 0 past the end. */
static inline unsigned char slice_at(struct slice s, size_t index)
{
    return index < s.len ? (unsigned char)s.ptr[index] : 0;
}

static inline bool slice_equal(struct slice a, struct slice b)
{
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, a.len) == 0);
}

static inline bool slice_is(struct slice s, const char *text)
{
    return slice_equal(s, slice_of(text));
}

/* Bytes `start` up to, not including, `end`. */
static inline struct slice slice_range(struct slice s, size_t start, size_t end)
{
    end = end < s.len ? end : s.len;
    start = start < end ? start : end;
    return (struct slice){s.ptr ? s.ptr + start : "", end - start};
}

static inline struct slice slice_from(struct slice s, size_t start)
{
    return slice_range(s, start, s.len);
}

/* Whether `part` points into `whole`, and if so where. */
bool slice_offset(struct slice whole, struct slice part, size_t *offset);

int slice_compare(struct slice a, struct slice b);
bool slice_is_nocase(struct slice s, const char *text);
/* Whether `s` is one of the space-separated `words`. */
bool slice_among(struct slice s, const char *words);
bool slice_among_nocase(struct slice s, const char *words);
bool slice_starts(struct slice s, const char *prefix);
bool slice_starts_nocase(struct slice s, const char *prefix);
bool slice_ends(struct slice s, const char *suffix);
bool slice_contains(struct slice s, const char *needle);

/* Offsets, or SLICE_NONE. */
size_t slice_find(struct slice s, struct slice needle);
size_t slice_find_byte(struct slice s, char byte);
size_t slice_find_last_byte(struct slice s, char byte);
size_t slice_count_byte(struct slice s, char byte);

/* The length of the leading run of bytes that are in `set`, or not in it. */
size_t slice_span(struct slice s, const char *set);
size_t slice_span_until(struct slice s, const char *set);
/* Whether `s` is not empty and holds only bytes of `set`. */
bool slice_only(struct slice s, const char *set);

struct slice slice_strip(struct slice s, const char *set);
struct slice slice_strip_end(struct slice s, const char *set);
struct slice slice_trim(struct slice s);

/* These shorten `*s` and return true, or leave it alone. */
bool slice_take_prefix(struct slice *s, const char *prefix);
bool slice_take_suffix(struct slice *s, const char *suffix);
bool slice_take(struct slice *s, size_t count, struct slice *taken);

/* Splits at the first, or last, `separator`. Without one: false, `before` is all of `s` and `after` is empty. */
bool slice_cut(struct slice s, char separator, struct slice *before, struct slice *after);
bool slice_cut_last(struct slice s, char separator, struct slice *before, struct slice *after);

/* Iterators: move the next field, or the next non-empty run of bytes outside `separators`, from `*rest`. */
bool slice_next(struct slice *rest, char separator, struct slice *field);
bool slice_next_word(struct slice *rest, const char *separators, struct slice *word);

/* What ends the lines of a file that a person wrote: a line feed, or a carriage return if most have only that. */
char slice_line_end(struct slice text);

/* Decimal digits only, at most 18 of them. */
bool slice_to_number(struct slice s, uint64_t *out);
