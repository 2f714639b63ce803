#include "lib/base/rot13.h"

#include <ctype.h>

struct slice rot13(struct arena *arena, struct slice bytes)
{
    char *rotated = arena_alloc(arena, bytes.len + 1, 1);
    for (size_t i = 0; i < bytes.len; i++) {
        int byte = slice_at(bytes, i);
        rotated[i] = (char)(!isalpha(byte) ? byte : tolower(byte) < 'n' ? byte + 13 : byte - 13);
    }
    return (struct slice){rotated, bytes.len};
}
