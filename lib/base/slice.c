#include "lib/base/slice.h"

#include "lib/base/ascii.h"
#include "lib/base/attributes.h"

bool slice_offset(struct slice whole, struct slice part, size_t *offset)
{
    uintptr_t distance = (uintptr_t)part.ptr - (uintptr_t)whole.ptr;
    if (distance > whole.len || part.len > whole.len - distance)
        return false;
    *offset = distance;
    return true;
}

int slice_compare(struct slice a, struct slice b)
{
    size_t shared = MIN(a.len, b.len);
    int order = shared ? memcmp(a.ptr, b.ptr, shared) : 0;
    return order ? order : (a.len > b.len) - (a.len < b.len);
}

static bool equal_nocase(struct slice a, struct slice b)
{
    if (a.len != b.len)
        return false;
    for (size_t i = 0; i < a.len; i++)
        if (ascii_to_lower(slice_at(a, i)) != ascii_to_lower(slice_at(b, i)))
            return false;
    return true;
}

bool slice_is_nocase(struct slice s, const char *text)
{
    return equal_nocase(s, slice_of(text));
}

static bool among(struct slice s, const char *words, bool (*equal)(struct slice, struct slice))
{
    while (*words) {
        const char *end = words;
        while (*end && *end != ' ')
            end++;
        if (equal(s, (struct slice){words, (size_t)(end - words)}))
            return true;
        words = *end ? end + 1 : end;
    }
    return false;
}

bool slice_among(struct slice s, const char *words)
{
    return among(s, words, slice_equal);
}

bool slice_among_nocase(struct slice s, const char *words)
{
    return among(s, words, equal_nocase);
}

bool slice_starts(struct slice s, const char *prefix)
{
    return slice_is(slice_range(s, 0, strlen(prefix)), prefix);
}

bool slice_starts_nocase(struct slice s, const char *prefix)
{
    return slice_is_nocase(slice_range(s, 0, strlen(prefix)), prefix);
}

bool slice_ends(struct slice s, const char *suffix)
{
    size_t len = strlen(suffix);
    return len <= s.len && slice_is(slice_from(s, s.len - len), suffix);
}

bool slice_contains(struct slice s, const char *needle)
{
    return slice_find(s, slice_of(needle)) != SLICE_NONE;
}

static size_t offset_of(struct slice s, const char *found)
{
    return found ? (size_t)(found - s.ptr) : SLICE_NONE;
}

size_t slice_find(struct slice s, struct slice needle)
{
    if (needle.len == 0)
        return 0;
    return s.len ? offset_of(s, memmem(s.ptr, s.len, needle.ptr, needle.len)) : SLICE_NONE;
}

size_t slice_find_byte(struct slice s, char byte)
{
    return s.len ? offset_of(s, memchr(s.ptr, byte, s.len)) : SLICE_NONE;
}

size_t slice_find_last_byte(struct slice s, char byte)
{
    while (s.len--)
        if (s.ptr[s.len] == byte)
            return s.len;
    return SLICE_NONE;
}

size_t slice_count_byte(struct slice s, char byte)
{
    size_t count = 0;
    for (size_t at; (at = slice_find_byte(s, byte)) != SLICE_NONE; s = slice_from(s, at + 1))
        count++;
    return count;
}

static bool in_set(char byte, const char *set)
{
    return byte != '\0' && strchr(set, byte);
}

static size_t span_of(struct slice s, const char *set, bool members)
{
    bool is_member[256] = {0};
    size_t i = 0;
    for (const unsigned char *byte = (const unsigned char *)set; *byte; byte++)
        is_member[*byte] = true;
    while (i < s.len && is_member[(unsigned char)s.ptr[i]] == members)
        i++;
    return i;
}

size_t slice_span(struct slice s, const char *set)
{
    return s.len && in_set(s.ptr[0], set) ? span_of(s, set, true) : 0;
}

size_t slice_span_until(struct slice s, const char *set)
{
    return set[0] && !set[1] ? MIN(slice_find_byte(s, set[0]), s.len) : span_of(s, set, false);
}

bool slice_only(struct slice s, const char *set)
{
    return s.len > 0 && slice_span(s, set) == s.len;
}

struct slice slice_strip_end(struct slice s, const char *set)
{
    while (s.len > 0 && in_set(s.ptr[s.len - 1], set))
        s.len--;
    return s;
}

struct slice slice_strip(struct slice s, const char *set)
{
    return slice_strip_end(slice_from(s, slice_span(s, set)), set);
}

struct slice slice_trim(struct slice s)
{
    return slice_strip(s, SET_SPACE);
}

bool slice_take_prefix(struct slice *s, const char *prefix)
{
    if (!slice_starts(*s, prefix))
        return false;
    *s = slice_from(*s, strlen(prefix));
    return true;
}

bool slice_take_suffix(struct slice *s, const char *suffix)
{
    if (!slice_ends(*s, suffix))
        return false;
    s->len -= strlen(suffix);
    return true;
}

bool slice_take(struct slice *s, size_t count, struct slice *taken)
{
    if (count > s->len)
        return false;
    *taken = slice_range(*s, 0, count);
    *s = slice_from(*s, count);
    return true;
}

static bool cut_at(struct slice s, size_t at, struct slice *before, struct slice *after)
{
    *before = slice_range(s, 0, at);
    *after = slice_from(s, at == SLICE_NONE ? s.len : at + 1);
    return at != SLICE_NONE;
}

bool slice_cut(struct slice s, char separator, struct slice *before, struct slice *after)
{
    return cut_at(s, slice_find_byte(s, separator), before, after);
}

bool slice_cut_last(struct slice s, char separator, struct slice *before, struct slice *after)
{
    return cut_at(s, slice_find_last_byte(s, separator), before, after);
}

bool slice_next(struct slice *rest, char separator, struct slice *field)
{
    if (rest->len == 0)
        return false;
    slice_cut(*rest, separator, field, rest);
    return true;
}

bool slice_next_word(struct slice *rest, const char *separators, struct slice *word)
{
    *rest = slice_from(*rest, slice_span(*rest, separators));
    return rest->len > 0 && slice_take(rest, slice_span_until(*rest, separators), word);
}

bool slice_to_number(struct slice s, uint64_t *out)
{
    if (s.len > 18 || !slice_only(s, SET_DIGITS))
        return false;
    *out = 0;
    for (size_t i = 0; i < s.len; i++)
        *out = *out * 10 + (uint64_t)(s.ptr[i] - '0');
    return true;
}

char slice_line_end(struct slice text)
{
    size_t alone = 0;
    for (size_t i = 0; i < text.len; i++)
        alone += slice_at(text, i) == '\r' && slice_at(text, i + 1) != '\n';
    return alone && alone >= slice_count_byte(text, '\n') ? '\r' : '\n';
}
