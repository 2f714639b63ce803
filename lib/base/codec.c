#include "lib/base/codec.h"

#include "lib/base/ascii.h"
#include "lib/base/utf8.h"

#include <sodium.h>

enum { TEXT_SAMPLE_BYTES = 1024 };

const struct radix codec_radixes[] = {
    [RADIX_BASE64] = {"base64", SET_UPPER SET_LOWER SET_DIGITS "+/", SET_UPPER SET_LOWER SET_DIGITS "-_", 6, 4},
    [RADIX_HEX] = {"hex", SET_DIGITS "abcdef", SET_DIGITS "ABCDEF", 4, 2},
    [RADIX_BASE32] = {"base32", SET_UPPER "234567", SET_LOWER "234567", 5, 8},
};

struct slice codec_digits(struct arena *arena, struct slice text, const struct radix *radix, unsigned skip)
{
    signed char values[256];
    char *out = arena_bytes(arena, text.len + 1);
    size_t len = 0;
    memset(values, -1, sizeof values);
    for (unsigned i = 0; i < 1U << radix->bits; i++)
        values[(unsigned char)radix->digits[i]] = values[(unsigned char)radix->other_digits[i]] = (signed char)i;
    for (unsigned i = 0, held = 0, bits = 0; i < text.len; i++) {
        int value = (int)values[slice_at(text, i)];
        if (value < 0)
            continue;
        if (skip) {
            skip--;
            continue;
        }
        held = held << radix->bits | (unsigned)value;
        bits += radix->bits;
        if (bits >= 8) {
            bits -= 8;
            out[len++] = (char)(held >> bits);
        }
    }
    out[len] = '\0';
    return (struct slice){out, len};
}

static bool decode_whole(struct arena *arena, struct slice text, const char *allowed, const struct radix *radix,
                         struct slice *out)
{
    if (!slice_only(slice_strip_end(text, "=" SET_SPACE), allowed))
        return false;
    *out = codec_digits(arena, text, radix, 0);
    return out->len > 0;
}

bool codec_base64(struct arena *arena, struct slice text, struct slice *out)
{
    return decode_whole(arena, text, SET_ALNUM "+/-_" SET_SPACE, &codec_radixes[RADIX_BASE64], out);
}

bool codec_base32(struct arena *arena, struct slice text, struct slice *out)
{
    return decode_whole(arena, text, SET_UPPER SET_LOWER "234567" SET_SPACE, &codec_radixes[RADIX_BASE32], out);
}

bool codec_hex(struct arena *arena, struct slice text, struct slice *out)
{
    unsigned char *bytes = arena_alloc(arena, text.len / 2 + 1, 1);
    *out = (struct slice){(const char *)bytes, 0};
    return text.len && sodium_hex2bin(bytes, text.len / 2 + 1, text.ptr, text.len, SET_SPACE ":", &out->len, NULL) == 0;
}

struct slice codec_rot13(struct arena *arena, struct slice text)
{
    char *rotated = arena_alloc(arena, text.len + 1, 1);
    for (size_t i = 0; i < text.len; i++) {
        int byte = slice_at(text, i);
        rotated[i] = (char)(!ascii_is_alpha(byte) ? byte : ascii_to_lower(byte) < 'n' ? byte + 13 : byte - 13);
    }
    return (struct slice){rotated, text.len};
}

struct slice codec_reverse(struct arena *arena, struct slice text)
{
    char *reversed = arena_alloc(arena, text.len, 1);
    for (size_t i = 0; i < text.len; i++)
        reversed[i] = text.ptr[text.len - 1 - i];
    return (struct slice){reversed, text.len};
}

bool codec_is_text(struct slice bytes)
{
    struct slice rest = slice_range(bytes, 0, TEXT_SAMPLE_BYTES);
    size_t sampled = rest.len, odd = 0;
    for (size_t i = 0; i < rest.len;) {
        unsigned char byte = (unsigned char)rest.ptr[i];
        if ((byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\t' || byte == '\r') {
            i++;
            continue;
        }
        rest = slice_from(rest, i);
        i = 0;
        int32_t point = utf8_next(&rest);
        odd += point == UTF8_INVALID || utf8_is_control(point);
    }
    return odd * 20 <= sampled;
}
