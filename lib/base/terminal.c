#include "lib/base/terminal.h"

#include "lib/base/utf8.h"

#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { EMOJI_STYLE = 0xFE0F };

size_t terminal_escape(struct buffer *out, struct slice text)
{
    size_t columns = 0;
    int32_t previous = 0;
    while (text.len) {
        unsigned char first = slice_at(text, 0);
        int32_t point = utf8_next(&text);
        bool styles_emoji = point == EMOJI_STYLE && previous > 0x2000 && !utf8_is_invisible(previous);
        size_t before = out->len;
        previous = point;
        if (point == UTF8_INVALID) {
            buffer_printf(out, "\\x%02X", first);
        } else if (point == '\t') {
            buffer_add_byte(out, ' ');
        } else if (utf8_is_control(point) || (utf8_is_invisible(point) && !styles_emoji)) {
            buffer_printf(out, "<U+%04X>", (unsigned)point);
        } else {
            utf8_add(out, point);
            columns += utf8_width(point);
            continue;
        }
        columns += out->len - before;
    }
    return columns;
}

const char *terminal_safe(struct arena *arena, const char *text)
{
    struct buffer out = {.arena = arena};
    terminal_escape(&out, slice_of(text));
    return buffer_string(&out);
}

bool terminal_wants_colour(int fd)
{
    return isatty(fd) && slice_of(getenv("NO_COLOR")).len == 0 && !slice_is(slice_of(getenv("TERM")), "dumb");
}

size_t terminal_columns(int fd)
{
    struct winsize size;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col >= 20 ? size.ws_col : 100;
}
