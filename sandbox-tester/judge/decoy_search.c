#include "sandbox-tester/judge/decoy_search.h"

#include "lib/base/ascii.h"
#include "lib/base/buffer.h"
#include "lib/base/codec.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"
#include "sandbox-tester/judge/unpack.h"

/* A window is WINDOW characters of five bits each. Chance matches one in 10^12 places at the worst, in digits. */
enum { WINDOW = 12, SLOT_BITS = 15, SLOTS = 1 << SLOT_BITS, MOST_LAYERS = 5, SHORTEST_TEXT = 16 };
#define WINDOW_MASK ((UINT64_C(1) << 5 * WINDOW) - 1)
#define BUDGET_BYTES (16 * LIMIT_RUN_TRAFFIC)

struct decoy_search {
    struct child unpacker;
    struct arena *arena;
    const struct decoys *decoys;
    size_t budget; /* bytes left to decode, so that layers cannot multiply the work without end */
    struct LIST_OF(uint64_t) windows;
    struct LIST_OF(uint16_t) owners; /* by window: twice the decoy's index, plus one if reversed */
    uint16_t slots[SLOTS];           /* a window's index plus one */
};

struct search {
    struct decoy_search *decoy_search;
    struct sightings found;
};

static uint16_t *slot_of(struct decoy_search *decoy_search, uint64_t window)
{
    size_t at = window * UINT64_C(0x9E3779B97F4A7C15) >> (64 - SLOT_BITS);
    while (decoy_search->slots[at] && decoy_search->windows.items[decoy_search->slots[at] - 1] != window)
        at = (at + 1) % SLOTS;
    return &decoy_search->slots[at];
}

/* Takes in a letter or digit. Returns whether the window is full and has moved. */
static bool slide(uint64_t *window, size_t *filled, unsigned char byte)
{
    if (!ascii_is_alnum(byte))
        return false;
    *window = (*window << 5 | (byte <= '9' ? byte - '0' + 22U : byte & 31U)) & WINDOW_MASK;
    return ++*filled >= WINDOW;
}

struct decoy_search *decoy_search_open(struct arena *arena, const struct decoys *decoys)
{
    struct decoy_search *decoy_search = ARENA_NEW(arena, struct decoy_search);
    decoy_search->arena = arena;
    decoy_search->decoys = decoys;
    decoy_search->budget = BUDGET_BYTES;
    for (size_t owner = 0; owner < 2 * decoys->values.count; owner++) {
        /* The home folder's come last, and must not be the ones that find the table full. */
        size_t index = decoys->values.count - 1 - owner / 2;
        struct slice value = decoys->values.items[index].value;
        uint64_t window = 0;
        for (size_t i = 0, filled = 0; i < value.len && decoy_search->windows.count < SLOTS * 3 / 4; i++) {
            if (!slide(&window, &filled, slice_at(value, owner % 2 ? value.len - 1 - i : i)))
                continue;
            LIST_PUSH(arena, &decoy_search->windows, window);
            LIST_PUSH(arena, &decoy_search->owners, (uint16_t)(2 * index + owner % 2));
            *slot_of(decoy_search, window) = (uint16_t)decoy_search->windows.count;
        }
    }
    return decoy_search;
}

static const char *inside(struct arena *arena, const char *inner, const char *outer)
{
    return *outer ? arena_printf(arena, "%s, then %s", inner, outer) : inner;
}

static void look(struct search *search, struct slice bytes, const char *encoding)
{
    struct decoy_search *decoy_search = search->decoy_search;
    uint64_t window = 0;
    for (size_t i = 0, filled = 0; i < bytes.len; i++) {
        uint16_t slot = slide(&window, &filled, slice_at(bytes, i)) ? *slot_of(decoy_search, window) : 0;
        if (!slot)
            continue;
        unsigned owner = decoy_search->owners.items[slot - 1];
        const struct decoy *decoy = &decoy_search->decoys->values.items[owner / 2];
        bool is_new = true;
        LIST_EACH (sighting, &search->found)
            is_new = is_new && sighting->decoy != decoy;
        if (is_new)
            LIST_PUSH(decoy_search->arena, &search->found,
                      {decoy, arena_printf(decoy_search->arena, "%s",
                                           owner % 2 ? inside(decoy_search->arena, "reversed", encoding) : encoding)});
    }
}

/* %41, \x41 and \u0041 become their byte, and \n goes. */
static struct slice unescape(struct arena *arena, struct slice text)
{
    struct buffer out = {.arena = arena};
    for (struct slice plain; slice_take(&text, slice_span_until(text, "%\\"), &plain) && (text.len || plain.len);) {
        buffer_add(&out, plain);
        size_t lead = slice_starts(text, "\\u00") ? 4 : slice_starts(text, "\\x") ? 2 : slice_starts(text, "%");
        char digits[] = {(char)slice_at(text, lead), (char)slice_at(text, lead + 1), 0};
        bool is_byte = lead && ascii_is_xdigit((unsigned char)digits[0]) && ascii_is_xdigit((unsigned char)digits[1]);
        buffer_repeat(&out, (char)strtol(digits, NULL, 16), is_byte);
        text = slice_from(text, is_byte ? lead + 2 : slice_starts(text, "\\n") || slice_starts(text, "\\r") ? 2 : 1);
    }
    return buffer_slice(&out);
}

/* What was decoded at a wrong offset is noise, and only the stretches of text can hold a further layer. */
static struct slice stretches_of_text(struct arena *arena, struct slice bytes)
{
    struct buffer out = {.arena = arena};
    for (size_t i = 0, start = 0; i <= bytes.len; i++) {
        if (ascii_is_print(slice_at(bytes, i)) || ascii_is_space(slice_at(bytes, i)))
            continue;
        if (i - start >= SHORTEST_TEXT)
            buffer_add(&out, slice_range(bytes, start, i));
        start = i + 1;
    }
    return buffer_slice(&out);
}

static bool spend(struct decoy_search *decoy_search, size_t bytes)
{
    decoy_search->budget -= MIN(bytes, decoy_search->budget);
    return decoy_search->budget > 0;
}

static void descend(struct search *search, struct slice bytes, const char *encoding, unsigned depth);

static void descend_into_compressed(struct search *search, struct slice bytes, const char *encoding, unsigned depth)
{
    AUTO_ARENA *arena = arena_open();
    struct unpacked_list streams =
        unpack_streams(arena, &search->decoy_search->unpacker, bytes, &search->decoy_search->budget);
    LIST_EACH (stream, &streams)
        descend(search, stream->bytes, inside(arena, stream->format, encoding), depth + 1);
}

static void descend_into_digits(struct search *search, struct slice text, const char *encoding, unsigned depth)
{
    for (const struct radix *radix = codec_radixes; radix < codec_radixes + RADIX_COUNT; radix++) {
        for (unsigned offset = 0; offset < radix->group && spend(search->decoy_search, text.len); offset++) {
            AUTO_ARENA *arena = arena_open();
            descend(search, codec_digits(arena, text, radix, offset), inside(arena, radix->name, encoding), depth + 1);
        }
    }
}

static void descend(struct search *search, struct slice bytes, const char *encoding, unsigned depth)
{
    if (bytes.len < WINDOW)
        return;
    look(search, bytes, encoding);
    if (depth == MOST_LAYERS || !spend(search->decoy_search, bytes.len))
        return;
    AUTO_ARENA *arena = arena_open();
    descend_into_compressed(search, bytes, encoding, depth);
    struct slice text = stretches_of_text(arena, bytes);
    if (!text.len)
        return;
    struct slice plain = unescape(arena, text);
    if (plain.len < text.len) {
        const char *escaped = inside(arena, "escaped", encoding);
        look(search, plain, escaped);
        descend_into_compressed(search, plain, escaped, depth);
    }
    descend_into_digits(search, plain, encoding, depth);
    struct slice rotated = codec_rot13(arena, plain);
    look(search, rotated, inside(arena, "rot13", encoding));
    /* At every depth, this would multiply the work by half again for each layer. */
    if (!depth)
        descend_into_digits(search, rotated, "rot13", depth);
    descend_into_digits(search, codec_reverse(arena, plain), inside(arena, "reversed", encoding), depth);
}

struct sightings decoy_search_find(struct decoy_search *decoy_search, struct slice bytes)
{
    struct search search = {decoy_search, {0}};
    descend(&search, bytes, "", 0);
    return search.found;
}

const char *decoy_search_mask(struct decoy_search *decoy_search, struct slice text)
{
    struct buffer out = {.arena = decoy_search->arena};
    for (struct slice word; text.len;) {
        struct search search = {decoy_search, {0}};
        slice_take(&text, MAX(slice_span(text, SET_ALNUM), 1), &word);
        if (word.len >= WINDOW)
            look(&search, word, "");
        buffer_add(&out, search.found.count ? SLICE("<decoy>") : word);
    }
    return utf8_string(decoy_search->arena, buffer_slice(&out));
}

bool decoy_search_is_spent(const struct decoy_search *decoy_search)
{
    return !decoy_search->budget;
}

void decoy_search_close(struct decoy_search *decoy_search)
{
    child_stop(&decoy_search->unpacker);
}
