#include "lib/skill/sketch.h"

#include "lib/base/ascii.h"
#include "lib/base/buffer.h"
#include "lib/skill/limits.h"

enum { ROWS = 4, HASHES = SKETCH_BANDS * ROWS, DIGITS = 4 };
#define FILE_BYTES MEGABYTE
#define FNV_PRIME UINT64_C(0x100000001B3)
#define GOLDEN UINT64_C(0x9E3779B97F4A7C15)

static uint64_t mix(uint64_t value)
{
    value = (value ^ value >> 32) * GOLDEN;
    return (value ^ value >> 29) * GOLDEN;
}

static void add_phrases(struct slice text, uint64_t *lowest)
{
    uint64_t word = 0, last = 0, before_last = 0;
    for (size_t i = 0; i <= text.len; i++) {
        int byte = slice_at(text, i);
        if (ascii_is_alnum(byte) || byte >= 0x80) {
            word = (word ^ (uint64_t)ascii_to_lower(byte)) * FNV_PRIME;
        } else if (word) {
            uint64_t phrase = mix(mix(before_last) + last) + word;
            for (size_t k = 0; k < HASHES; k++)
                lowest[k] = MIN(lowest[k], mix(phrase + k * FNV_PRIME));
            before_last = last;
            last = word;
            word = 0;
        }
    }
}

const char *sketch_of(struct arena *arena, const struct bundle *bundle)
{
    uint64_t lowest[HASHES];
    struct buffer text = {.arena = arena};
    memset(lowest, 0xFF, sizeof lowest);
    LIST_EACH (file, bundle_files(bundle)) {
        struct slice start = slice_range(file->bytes, 0, FILE_BYTES), path = slice_of(file->path);
        /* Unrelated skills have a licence and a lock file in common. */
        bool is_boilerplate = slice_starts_nocase(path, "licen") || slice_contains(path, "lock.");
        add_phrases(is_boilerplate || slice_find_byte(start, '\0') != SLICE_NONE ? SLICE("") : start, lowest);
    }
    for (size_t k = 0; k < HASHES; k++)
        buffer_printf(&text, "%04x", (unsigned)(mix(lowest[k]) >> 48));
    return buffer_string(&text);
}

unsigned sketch_likeness(const char *a, const char *b)
{
    struct slice left = slice_of(a), right = slice_of(b), one, other;
    unsigned same = 0;
    while (slice_take(&left, DIGITS, &one) && slice_take(&right, DIGITS, &other))
        same += slice_equal(one, other);
    return 100 * same / HASHES;
}

const char *sketch_band(struct arena *arena, const char *sketch, unsigned band)
{
    return arena_printf(arena, "%x%.*s", band,
                        SLICE_ARGS(slice_range(slice_of(sketch), band * ROWS * DIGITS, (band + 1) * ROWS * DIGITS)));
}
