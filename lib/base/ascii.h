/* Classes of ASCII characters. <ctype.h> depends on the locale, and on macOS it takes the bytes of UTF-8 for Latin-1.
 */
#pragma once

#include <stdbool.h>

static inline bool ascii_is_digit(int c)
{
    return c >= '0' && c <= '9';
}

static inline bool ascii_is_lower(int c)
{
    return c >= 'a' && c <= 'z';
}

static inline bool ascii_is_upper(int c)
{
    return c >= 'A' && c <= 'Z';
}

static inline bool ascii_is_alpha(int c)
{
    return ascii_is_lower(c) || ascii_is_upper(c);
}

static inline bool ascii_is_alnum(int c)
{
    return ascii_is_alpha(c) || ascii_is_digit(c);
}

static inline bool ascii_is_xdigit(int c)
{
    return ascii_is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

static inline bool ascii_is_space(int c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool ascii_is_print(int c)
{
    return c >= ' ' && c <= '~';
}

static inline bool ascii_is_graph(int c)
{
    return c > ' ' && c <= '~';
}

static inline bool ascii_is_cntrl(int c)
{
    return (c >= 0 && c < ' ') || c == 0x7F;
}

static inline int ascii_to_lower(int c)
{
    return ascii_is_upper(c) ? c - 'A' + 'a' : c;
}

static inline int ascii_to_upper(int c)
{
    return ascii_is_lower(c) ? c - 'a' + 'A' : c;
}
