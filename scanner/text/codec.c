#include "scanner/text/codec.h"

#include "lib/base/utf8.h"

#include <ctype.h>
#include <sodium.h>

enum { TEXT_SAMPLE_BYTES = 1024 };

/* Unlike a strict decoder this takes stray padding bits, as the decoders that malware calls do. */
static bool unpack_bits(struct arena *arena, struct slice text, const char *alphabet, unsigned width, struct slice *out)
{
    struct buffer bytes = {.arena = arena};
    unsigned held = 0, bits = 0;
    text = slice_strip_end(text, "=" SET_SPACE);
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = slice_at(text, i);
        byte = (unsigned char)(width == 5 ? toupper(byte) : byte == '-' ? '+' : byte == '_' ? '/' : byte);
        const char *found = byte ? strchr(alphabet, byte) : NULL;
        if (isspace(byte))
            continue;
        if (!found)
            return false;
        held = (held << width | (unsigned)(found - alphabet)) & 0xFFFF;
        bits += width;
        if (bits >= 8) {
            bits -= 8;
            buffer_add_byte(&bytes, (char)(held >> bits));
        }
    }
    *out = buffer_slice(&bytes);
    return bytes.len > 0;
}

bool codec_base64(struct arena *arena, struct slice text, struct slice *out)
{
    return unpack_bits(arena, text, SET_UPPER SET_LOWER SET_DIGITS "+/", 6, out);
}

bool codec_base32(struct arena *arena, struct slice text, struct slice *out)
{
    return unpack_bits(arena, text, SET_UPPER "234567", 5, out);
}

bool codec_hex(struct arena *arena, struct slice text, struct slice *out)
{
    unsigned char *bytes = arena_alloc(arena, text.len / 2 + 1, 1);
    *out = (struct slice){(const char *)bytes, 0};
    return text.len && sodium_hex2bin(bytes, text.len / 2 + 1, text.ptr, text.len, SET_SPACE ":", &out->len, NULL) == 0;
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
