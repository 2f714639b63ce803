#include "scanner/text/escapes.h"

#include "lib/base/ascii.h"
#include "lib/base/utf8.h"

int32_t escapes_take_number(struct slice *rest, unsigned base, size_t most)
{
    uint32_t value = 0;
    size_t len = 0;
    for (; len < most && value <= 0x10FFFF && ascii_is_xdigit(slice_at(*rest, len)); len++) {
        unsigned char byte = slice_at(*rest, len);
        unsigned digit = (unsigned)(ascii_is_digit(byte) ? byte - '0' : ascii_to_lower(byte) - 'a' + 10);
        if (digit >= base)
            break;
        value = value * base + digit;
    }
    *rest = slice_from(*rest, len);
    return len ? (int32_t)value : -1;
}

static void undo_one(struct buffer *out, struct slice *rest)
{
    static const char letters[] = "ntr\\'\"`/$", meanings[] = "\n\t\r\\'\"`/$";
    unsigned char kind = slice_at(*rest, 0);
    const char *simple = kind ? strchr(letters, kind) : NULL;
    struct slice after = ascii_is_digit(kind) ? *rest : slice_from(*rest, 1);
    int32_t number = -1;
    bool braced = kind == 'u' && slice_take_prefix(&after, "{");
    if (ascii_is_digit(kind) || kind == 'x')
        number = kind == 'x' ? escapes_take_number(&after, 16, 2) : escapes_take_number(&after, 8, 3);
    else if (kind == 'u' || kind == 'U')
        number = escapes_take_number(&after, 16, kind == 'U' || braced ? 8 : 4);
    if (number < 0 && !simple && kind != '\n') {
        buffer_add_byte(out, '\\');
        return;
    }
    *rest = slice_from(after, braced);
    if (simple)
        buffer_add_byte(out, meanings[simple - letters]);
    else if (kind == 'u' || kind == 'U')
        utf8_add(out, number);
    else if (kind != '\n')
        buffer_add_byte(out, (char)number);
}

struct slice escapes_undo(struct arena *arena, struct slice text)
{
    struct buffer out = {.arena = arena};
    struct slice plain;
    if (slice_find_byte(text, '\\') == SLICE_NONE)
        return text;
    while (slice_cut(text, '\\', &plain, &text)) {
        buffer_add(&out, plain);
        undo_one(&out, &text);
    }
    buffer_add(&out, plain);
    return buffer_slice(&out);
}
