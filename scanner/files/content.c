#include "scanner/files/content.h"

#include "lib/base/codec.h"
#include "lib/base/utf8.h"
#include "lib/skill/language.h"

enum { SHORTEST_STRING = 16 };

#define MAGIC(offset, bytes, content) \
    { \
        offset, {bytes, sizeof(bytes) - 1}, content \
    }

static const struct {
    size_t offset;
    struct slice bytes;
    enum content content;
} magics[] = {
    MAGIC(0, "PK\3\4", CONTENT_ARCHIVE),
    MAGIC(0, "PK\5\6", CONTENT_ARCHIVE),
    MAGIC(0, "\x1F\x8B\x08", CONTENT_ARCHIVE),
    MAGIC(4, "1AY&SY", CONTENT_ARCHIVE),
    MAGIC(0,
          "\xFD"
          "7zXZ",
          CONTENT_ARCHIVE),
    MAGIC(0, "7z\xBC\xAF", CONTENT_ARCHIVE),
    MAGIC(0, "Rar!\x1A", CONTENT_ARCHIVE),
    MAGIC(0, "\x28\xB5\x2F\xFD", CONTENT_ARCHIVE),
    MAGIC(257, "ustar\0", CONTENT_ARCHIVE),
    MAGIC(257, "ustar  \0", CONTENT_ARCHIVE),
    MAGIC(0, "%PDF-", CONTENT_PDF),
    MAGIC(0, "\0asm", CONTENT_NATIVE),
    MAGIC(0, "\xFF\xFE", CONTENT_UTF16),
    MAGIC(0, "\xFE\xFF", CONTENT_UTF16),
    /* From here on text wins, as a script can start with any of these. */
    MAGIC(0, "\x89PNG", CONTENT_MEDIA),
    MAGIC(0, "\xFF\xD8\xFF", CONTENT_MEDIA),
    MAGIC(0, "GIF8", CONTENT_MEDIA),
    MAGIC(0, "RIFF", CONTENT_MEDIA),
    MAGIC(0, "BM", CONTENT_MEDIA),
    MAGIC(0, "II*\0", CONTENT_MEDIA),
    MAGIC(0, "MM\0*", CONTENT_MEDIA),
    MAGIC(0, "\0\0\1\0", CONTENT_MEDIA),
    MAGIC(0, "icns", CONTENT_MEDIA),
    MAGIC(4, "ftyp", CONTENT_MEDIA),
    MAGIC(0, "\x1A\x45\xDF\xA3", CONTENT_MEDIA),
    MAGIC(0, "ID3", CONTENT_MEDIA),
    MAGIC(0, "\xFF\xFB", CONTENT_MEDIA),
    MAGIC(0, "\xFF\xF3", CONTENT_MEDIA),
    MAGIC(0, "OggS", CONTENT_MEDIA),
    MAGIC(0, "fLaC", CONTENT_MEDIA),
    MAGIC(0, "MThd", CONTENT_MEDIA),
    MAGIC(0, "\0\1\0\0\0", CONTENT_MEDIA),
    MAGIC(0, "OTTO", CONTENT_MEDIA),
    MAGIC(0, "ttcf", CONTENT_MEDIA),
    MAGIC(0, "wOF", CONTENT_MEDIA),
    MAGIC(34, "LP", CONTENT_MEDIA),
    MAGIC(0, "glTF", CONTENT_MEDIA),
    MAGIC(0, "8BPS", CONTENT_MEDIA),
    MAGIC(0, "SQLite format 3", CONTENT_MEDIA),
    MAGIC(0, "PAR1", CONTENT_MEDIA),
    MAGIC(4, "Bud1", CONTENT_MEDIA),
    MAGIC(0, "\0\5\x16\7", CONTENT_MEDIA),
    MAGIC(2, "\r\n", CONTENT_BYTECODE),
    MAGIC(0, "\x78\x9C", CONTENT_ZLIB),
    MAGIC(0, "\x78\xDA", CONTENT_ZLIB),
    MAGIC(0, "\x78\x01", CONTENT_ZLIB),
};

/* Without a byte order mark: 1 for little-endian, 0 for big-endian, or -1. */
static int zero_side(struct slice bytes)
{
    size_t pairs = MIN(bytes.len / 2, 64), zeros[2] = {0};
    for (size_t i = 0; i < 2 * pairs; i++)
        zeros[i % 2] += bytes.ptr[i] == 0;
    if (pairs < 6 || MAX(zeros[0], zeros[1]) * 10 < pairs * 9 || MIN(zeros[0], zeros[1]) > 0)
        return -1;
    return zeros[1] > 0;
}

enum content content_of(struct slice bytes)
{
    if (language_is_native(bytes))
        return CONTENT_NATIVE;
    bool is_text = codec_is_text(bytes);
    for (size_t i = 0; i < COUNT_OF(magics) && !(is_text && magics[i].content == CONTENT_MEDIA); i++)
        if (slice_equal(slice_range(bytes, magics[i].offset, magics[i].offset + magics[i].bytes.len), magics[i].bytes))
            return magics[i].content;
    return is_text ? CONTENT_TEXT : zero_side(bytes) >= 0 ? CONTENT_UTF16 : CONTENT_UNKNOWN;
}

struct slice content_from_utf16(struct arena *arena, struct slice bytes)
{
    struct buffer out = {.arena = arena};
    size_t high = slice_starts(bytes, "\xFF\xFE") || zero_side(bytes) == 1;
    for (size_t at = 0; at + 1 < bytes.len; at += 2) {
        int32_t point = slice_at(bytes, at + high) << 8 | slice_at(bytes, at + 1 - high);
        int32_t next = slice_at(bytes, at + 2 + high) << 8 | slice_at(bytes, at + 3 - high);
        if ((point & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            point = 0x10000 + ((point & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        utf8_add(&out, point);
    }
    return buffer_slice(&out);
}

struct slice content_strings(struct arena *arena, struct slice bytes)
{
    struct buffer out = {.arena = arena};
    char *into = buffer_reserve(&out, bytes.len + bytes.len / 8 + 4);
    size_t len = 0, kept = 0;
    for (size_t i = 0; i <= bytes.len; i++) {
        unsigned char byte = slice_at(bytes, i);
        if ((byte >= ' ' && byte <= '~') || byte == '\n' || byte == '\t') {
            into[len++] = (char)byte;
        } else if (byte != 0 || slice_at(bytes, i + 2) != 0 || slice_at(bytes, i + 1) < ' ') { /* else it is UTF-16 */
            if (len - kept >= SHORTEST_STRING) {
                into[len++] = '\n';
                into[len++] = '\n';
                kept = len;
            }
            len = kept;
        }
    }
    return (struct slice){into, kept};
}

struct slice content_with_line_feeds(struct arena *arena, struct slice bytes)
{
    struct buffer out = {.arena = arena};
    if (slice_find_byte(bytes, '\r') == SLICE_NONE)
        return bytes;
    for (size_t i = 0; i < bytes.len; i++)
        buffer_add_byte(&out, (char)(bytes.ptr[i] == '\r' && slice_at(bytes, i + 1) != '\n' ? '\n' : bytes.ptr[i]));
    return buffer_slice(&out);
}
