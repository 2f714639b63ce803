#include "scanner/text/invisible.h"

#include "lib/base/ascii.h"
#include "lib/base/utf8.h"

enum {
    BLACK_FLAG = 0x1F3F4,
    TAG_BASE = 0xE0000,
    CANCEL_TAG = 0xE007F,
    SOFT_HYPHEN = 0xAD,
    SHORTEST_RUN = 8, /* of invisible characters that could carry a message */
    SPLIT_WORDS = 3,  /* fewer come from careless copying */
    RIGHT_TO_LEFT_REACH = 200,
};

/* Invisible characters in a row, and their visible neighbours. */
struct invisible_run {
    struct span span;
    struct slice bytes;
    size_t count;
    int32_t before, after;
};

static bool is_tag(int32_t point)
{
    return point >= TAG_BASE && point <= CANCEL_TAG;
}

/* The byte that a variation selector stands for, or -1. */
static int selector_byte(int32_t point)
{
    if (point >= 0xFE00 && point <= 0xFE0F)
        return point - 0xFE00;
    return point >= 0xE0100 && point <= 0xE01EF ? point - 0xE0100 + 16 : -1;
}

static bool reorders(int32_t point)
{
    return (point >= 0x202A && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}

/* Two kinds of character, eight to a byte, in whichever assignment gives text. */
static struct slice spell_bits(struct arena *arena, struct slice run)
{
    struct buffer out = {.arena = arena};
    struct slice rest = run;
    int32_t zero = utf8_next(&rest); /* ASCII's top bit */
    unsigned byte = 0, bits = 0;
    while (run.len) {
        byte = byte << 1 | (utf8_next(&run) != zero);
        if (++bits % 8)
            continue;
        if (!ascii_is_print((int)(byte & 0xFF)) && !ascii_is_space((int)(byte & 0xFF)))
            return SLICE("");
        buffer_add_byte(&out, (char)byte);
    }
    return buffer_slice(&out);
}

static struct slice spell(struct arena *arena, const struct invisible_run *run)
{
    struct buffer out = {.arena = arena};
    for (struct slice rest = run->bytes; rest.len;) {
        int32_t point = utf8_next(&rest);
        if (is_tag(point) && point != CANCEL_TAG)
            buffer_add_byte(&out, (char)(point - TAG_BASE));
        else if (selector_byte(point) >= 0 && run->count >= SHORTEST_RUN)
            buffer_add_byte(&out, (char)selector_byte(point));
    }
    /* England, Scotland and Wales: a black flag, then a short region code in tags. */
    if (run->before == BLACK_FLAG && out.len <= 7 && slice_only(buffer_slice(&out), SET_LOWER SET_DIGITS))
        return SLICE("");
    return out.len || run->count < 2 * (size_t)SHORTEST_RUN ? buffer_slice(&out) : spell_bits(arena, run->bytes);
}

static bool near_right_to_left(struct slice bytes, struct span span)
{
    size_t start = span.start > RIGHT_TO_LEFT_REACH ? span.start - RIGHT_TO_LEFT_REACH : 0;
    for (struct slice rest = slice_range(bytes, start, span.end + RIGHT_TO_LEFT_REACH); rest.len;) {
        int32_t point = utf8_next(&rest);
        if (point >= 0x590 && point <= 0x8FF)
            return true;
    }
    return false;
}

static bool reorders_latin(const struct text *text, const struct invisible_run *run)
{
    bool any = false, overrides = false;
    for (struct slice rest = run->bytes; rest.len;) {
        int32_t point = utf8_next(&rest);
        overrides = overrides || point == 0x202E;
        any = any || point == 0x202B || point == 0x2067 || (reorders(point) && language_is_script(text->language));
    }
    return overrides || (any && !near_right_to_left(text->bytes, run->span));
}

static bool is_ascii_letter(int32_t point)
{
    return point > 0 && point < 0x80 && ascii_is_alpha(point);
}

/* Inside a word, or several beside one. */
static bool stands_in_latin(const struct invisible_run *run)
{
    struct slice first = run->bytes;
    bool before = is_ascii_letter(run->before), after = is_ascii_letter(run->after);
    return utf8_next(&first) != SOFT_HYPHEN && (run->count > 1 ? before || after : before && after);
}

static void judge_run(struct scan *scan, const struct text *text, const struct invisible_run *run, size_t *split_words)
{
    struct slice message = spell(scan->arena, run);
    if (message.len) {
        struct text inner = scan_inner_text(text, run->span, "invisible characters", message);
        inner.hidden = true;
        scan_queue(scan, inner);
        scan_flag_rule(
            scan, "hidden/invisible-text", text, run->span,
            arena_printf(scan->arena, "they spell \"%s\"", utf8_string(scan->arena, utf8_prefix(message, 200))));
    } else if (reorders_latin(text, run)) {
        scan_flag_rule(scan, "hidden/direction-override", text, run->span, NULL);
    } else if (run->count >= SHORTEST_RUN) {
        scan_flag_rule(scan, "hidden/invisible-text", text, run->span,
                       arena_printf(scan->arena, "%zu in a row", run->count));
    } else if (stands_in_latin(run) && ++*split_words == SPLIT_WORDS) {
        scan_flag_rule(scan, "hidden/invisible-text", text, run->span, "they are scattered through plain text");
    }
}

static bool starts_with_ascii(struct slice bytes)
{
    uint64_t eight = UINT64_MAX;
    if (bytes.len >= sizeof eight)
        memcpy(&eight, bytes.ptr, sizeof eight);
    return (eight & 0x8080808080808080) == 0;
}

void invisible_check(struct scan *scan, const struct text *text)
{
    struct slice bytes = text->bytes;
    struct invisible_run run = {0};
    size_t split_words = 0;
    for (size_t at = 0; at < bytes.len || run.count;) {
        while (!run.count && starts_with_ascii(slice_from(bytes, at)))
            at += 7;
        int32_t point = slice_at(bytes, at);
        size_t next = at + 1;
        if (point >= 0x80) {
            struct slice rest = slice_from(bytes, at);
            point = utf8_next(&rest);
            next = bytes.len - rest.len;
        }
        if (point >= 0x80 && utf8_is_invisible(point)) {
            run.span = (struct span){run.count++ ? run.span.start : at, next};
        } else {
            if (run.count) {
                run.after = point;
                run.bytes = slice_range(bytes, run.span.start, run.span.end);
                judge_run(scan, text, &run, &split_words);
            }
            run.count = 0;
            run.before = point;
        }
        at = next;
    }
}
