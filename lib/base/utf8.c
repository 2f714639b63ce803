#include "lib/base/utf8.h"

#include <utf8proc.h>

int32_t utf8_next(struct slice *rest)
{
    int32_t point = slice_at(*rest, 0);
    utf8proc_ssize_t len = 1;
    if (point >= 0x80)
        len = utf8proc_iterate((const uint8_t *)rest->ptr, (utf8proc_ssize_t)MIN(rest->len, 4), &point);
    *rest = slice_from(*rest, len > 0 ? (size_t)len : 1);
    return len > 0 ? point : UTF8_INVALID;
}

void utf8_add(struct buffer *buffer, int32_t point)
{
    point = utf8proc_codepoint_valid(point) ? point : UTF8_REPLACEMENT;
    buffer->len += (size_t)utf8proc_encode_char(point, (uint8_t *)buffer_reserve(buffer, 4));
}

bool utf8_valid(struct slice text)
{
    while (text.len)
        if (utf8_next(&text) == UTF8_INVALID)
            return false;
    return true;
}

size_t utf8_count(struct slice text)
{
    size_t count = 0;
    for (; text.len; count++)
        utf8_next(&text);
    return count;
}

struct slice utf8_prefix(struct slice text, size_t count)
{
    struct slice rest = text;
    for (; rest.len && count; count--)
        utf8_next(&rest);
    return slice_range(text, 0, text.len - rest.len);
}

const char *utf8_string(struct arena *arena, struct slice text)
{
    if (utf8_valid(text) && slice_find_byte(text, '\0') == SLICE_NONE)
        return arena_copy(arena, text).ptr;
    struct buffer out = {.arena = arena};
    while (text.len) {
        int32_t point = utf8_next(&text);
        utf8_add(&out, point > 0 ? point : UTF8_REPLACEMENT);
    }
    return buffer_string(&out);
}

static struct slice transform(struct arena *arena, struct slice text, utf8proc_option_t options)
{
    uint8_t *mapped = NULL;
    utf8proc_ssize_t len = utf8proc_map((const uint8_t *)text.ptr, (utf8proc_ssize_t)text.len, &mapped, options);
    struct slice copy = arena_copy(arena, len < 0 ? text : (struct slice){(const char *)mapped, (size_t)len});
    free(mapped);
    return copy;
}

struct slice utf8_compose(struct arena *arena, struct slice text)
{
    return transform(arena, text, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
}

struct slice utf8_fold(struct arena *arena, struct slice text)
{
    return transform(arena, text, UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
}

struct slice utf8_unaccent(struct arena *arena, struct slice text)
{
    /* Unicode takes these for letters of their own, and so has no accent to take off. */
    static const char *const spellings[][2] = {{"æ", "ae"}, {"œ", "oe"}, {"ø", "o"}, {"ł", "l"}, {"đ", "d"},
                                               {"ð", "d"},  {"þ", "th"}, {"ı", "i"}, {"ħ", "h"}};
    struct slice rest = transform(
        arena, text, UTF8PROC_STABLE | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK);
    struct buffer out = {.arena = arena};
    while (rest.len) {
        size_t row = 0;
        while (row < COUNT_OF(spellings) && !slice_take_prefix(&rest, spellings[row][0]))
            row++;
        if (row < COUNT_OF(spellings))
            buffer_add_text(&out, spellings[row][1]);
        else
            utf8_add(&out, utf8_next(&rest));
    }
    return buffer_slice(&out);
}

bool utf8_is_letter_or_digit(int32_t point)
{
    utf8proc_category_t category = point < 0 ? UTF8PROC_CATEGORY_CN : utf8proc_category(point);
    return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) || category == UTF8PROC_CATEGORY_ND;
}

bool utf8_is_control(int32_t point)
{
    return (point >= 0 && point < 0x20) || (point >= 0x7F && point < 0xA0) || point == 0x2028 || point == 0x2029;
}

bool utf8_is_invisible(int32_t point)
{
    if (point < 0xAD)
        return false;
    const utf8proc_property_t *property = utf8proc_get_property(point);
    return property->ignorable || property->category == UTF8PROC_CATEGORY_CF || (point >= 0xE0000 && point <= 0xE0FFF);
}

size_t utf8_width(int32_t point)
{
    return (size_t)utf8proc_charwidth(point);
}
