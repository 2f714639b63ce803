/* Code points over bytes that may not be valid UTF-8. */
#pragma once

#include "lib/base/buffer.h"

enum { UTF8_INVALID = -1, UTF8_REPLACEMENT = 0xFFFD };

#define UTF8_BOM "\xEF\xBB\xBF"

/* Takes one code point from the non-empty `*rest`. A stray byte is taken alone and gives UTF8_INVALID. */
int32_t utf8_next(struct slice *rest);
void utf8_add(struct buffer *buffer, int32_t point);

bool utf8_valid(struct slice text);
/* Code points; a stray byte counts as one. */
size_t utf8_count(struct slice text);
/* The first `count` code points. */
struct slice utf8_prefix(struct slice text, size_t count);

/* A valid C string, code point for code point: stray bytes and NUL become U+FFFD. */
const char *utf8_string(struct arena *arena, struct slice text);
/* Normal form C, and the same with case folded. Both need valid UTF-8. */
struct slice utf8_compose(struct arena *arena, struct slice text);
struct slice utf8_fold(struct arena *arena, struct slice text);

/* Compatibility forms and case folded, and accents taken off. It needs valid UTF-8 too. */
struct slice utf8_unaccent(struct arena *arena, struct slice text);

bool utf8_is_letter_or_digit(int32_t point);
bool utf8_is_control(int32_t point);
/* Draws nothing by itself: format characters, variation selectors, tags and fillers. */
bool utf8_is_invisible(int32_t point);
/* Terminal columns. */
size_t utf8_width(int32_t point);
