#include "lib/base/base64.h"

#include <sodium.h>

const char *base64_encode(struct arena *arena, struct slice bytes)
{
    size_t size = sodium_base64_encoded_len(bytes.len, sodium_base64_VARIANT_ORIGINAL);
    return sodium_bin2base64(arena_alloc(arena, size, 1), size, (const unsigned char *)bytes.ptr, bytes.len,
                             sodium_base64_VARIANT_ORIGINAL);
}

bool base64_decode(struct arena *arena, struct slice text, struct slice *out)
{
    text = slice_strip_end(text, "=");
    int variant = slice_span_until(text, "-_") < text.len ? sodium_base64_VARIANT_URLSAFE_NO_PADDING
                                                          : sodium_base64_VARIANT_ORIGINAL_NO_PADDING;
    unsigned char *bytes = arena_alloc(arena, text.len + 1, 1);
    *out = (struct slice){(const char *)bytes, 0};
    return sodium_base642bin(bytes, text.len + 1, text.ptr, text.len, NULL, &out->len, NULL, variant) == 0;
}

bool base64_decode_exactly(struct slice text, void *into, size_t size)
{
    AUTO_ARENA *arena = arena_open();
    struct slice bytes;
    if (!base64_decode(arena, text, &bytes) || bytes.len != size)
        return false;
    memcpy(into, bytes.ptr, size);
    return true;
}
