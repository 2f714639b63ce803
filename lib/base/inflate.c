#include "lib/base/inflate.h"

#include "lib/base/buffer.h"

#define ZLIB_CONST
#include <zlib.h>

enum { ZLIB_OR_GZIP = MAX_WBITS + 32, NO_HEADER = -MAX_WBITS, STEP_BYTES = 16 * 1024 };

static bool run(struct arena *arena, struct slice bytes, int format, size_t limit, struct slice *out)
{
    z_stream stream = {.next_in = (const unsigned char *)bytes.ptr, .avail_in = (unsigned)bytes.len};
    struct buffer plain = {.arena = arena};
    if (inflateInit2(&stream, format) != Z_OK)
        return false;
    for (int status = Z_OK; status == Z_OK && plain.len <= limit;) {
        unsigned char chunk[STEP_BYTES];
        stream.next_out = chunk;
        stream.avail_out = sizeof chunk;
        status = inflate(&stream, Z_NO_FLUSH);
        buffer_add(&plain, (struct slice){(const char *)chunk, sizeof chunk - stream.avail_out});
    }
    inflateEnd(&stream);
    *out = buffer_slice(&plain);
    return plain.len > 0;
}

bool inflate_wrapped(struct arena *arena, struct slice bytes, size_t limit, struct slice *out)
{
    unsigned header = (unsigned)slice_at(bytes, 0) << 8 | slice_at(bytes, 1);
    return (header == 0x1F8B || ((header & 0x8F00) == 0x0800 && header % 31 == 0)) &&
           run(arena, bytes, ZLIB_OR_GZIP, limit, out);
}

bool inflate_raw(struct arena *arena, struct slice bytes, size_t limit, struct slice *out)
{
    return run(arena, bytes, NO_HEADER, limit, out);
}
