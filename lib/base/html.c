#include "lib/base/html.h"

#include "lib/base/terminal.h"

const char *html_escape_bytes(struct arena *arena, struct slice text)
{
    struct buffer visible = {.arena = arena}, out = visible;
    terminal_escape(&visible, text);
    for (size_t i = 0; i < visible.len; i++) {
        if (strchr("<>&\"'", visible.bytes[i]))
            buffer_printf(&out, "&#%d;", visible.bytes[i]);
        else
            buffer_add_byte(&out, visible.bytes[i]);
    }
    return buffer_string(&out);
}

const char *html_escape(struct arena *arena, const char *text)
{
    return html_escape_bytes(arena, slice_of(text));
}
