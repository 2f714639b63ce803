/* Decoders for the encodings that attackers hide data in. The scanner and the sandbox both use them. Unlike strict
 * decoders they take stray padding bits, as the ones that malware calls do. */
#pragma once

#include "lib/base/buffer.h"

struct radix {
    const char *name, *digits, *other_digits;
    unsigned bits;  /* of one digit */
    unsigned group; /* digits that make a whole number of bytes */
};
enum { RADIX_BASE64, RADIX_HEX, RADIX_BASE32, RADIX_COUNT };
extern const struct radix codec_radixes[RADIX_COUNT];

/* Decodes the digits in `text` after the first `skip`, and passes over everything else. Data that was encoded anywhere
 * in it comes out whole for one `skip` below the radix's group. */
struct slice codec_digits(struct arena *arena, struct slice text, const struct radix *radix, unsigned skip);

/* These three pass over white space, and fail on anything else that is not of their kind. */
MUST_CHECK bool codec_base64(struct arena *arena, struct slice text, struct slice *out);
MUST_CHECK bool codec_base32(struct arena *arena, struct slice text, struct slice *out);
MUST_CHECK bool codec_hex(struct arena *arena, struct slice text, struct slice *out);

struct slice codec_rot13(struct arena *arena, struct slice text);
struct slice codec_reverse(struct arena *arena, struct slice text);

/* Whether nearly all of `bytes` is printable UTF-8. */
bool codec_is_text(struct slice bytes);
