#include "scanner/classifier/vocabulary.h"

#include "lib/base/attributes.h"

enum { TOKEN_MASK = (1 << VOCABULARY_TOKEN_BITS) - 1, SLOT_MASK = (1 << VOCABULARY_SLOT_BITS) - 1 };

static uint32_t find(const struct vocabulary *vocabulary, uint64_t hash)
{
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15; /* FNV alone leaves the top bits of short words alike */
    uint32_t check = (uint32_t)(hash >> 8) & ~(uint32_t)TOKEN_MASK;
    for (size_t at = hash >> (64 - VOCABULARY_SLOT_BITS); vocabulary->slots[at]; at = (at + 1) & SLOT_MASK)
        if ((vocabulary->slots[at] & ~(uint32_t)TOKEN_MASK) == check)
            return vocabulary->slots[at] & TOKEN_MASK;
    return TOKEN_UNKNOWN;
}

uint32_t vocabulary_longest(const struct vocabulary *vocabulary, struct slice text, size_t *len)
{
    /* FNV-1a gives the hash of every prefix on the way. */
    uint64_t hashes[VOCABULARY_WORD_BYTES + 1];
    size_t most = MIN(text.len, VOCABULARY_WORD_BYTES);
    hashes[0] = 0xCBF29CE484222325;
    for (size_t i = 0; i < most; i++) {
        unsigned byte = slice_at(text, i);
        hashes[i + 1] = (hashes[i] ^ (byte - 'A' < 26 ? byte | 0x20 : byte)) * 0x100000001B3;
    }
    for (*len = most; *len > 0; --*len) {
        bool ends_character = (slice_at(text, *len) & 0xC0) != 0x80;
        uint32_t token = ends_character ? find(vocabulary, hashes[*len]) : TOKEN_UNKNOWN;
        if (token != TOKEN_UNKNOWN)
            return token;
    }
    return TOKEN_UNKNOWN;
}
