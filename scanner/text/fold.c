#include "scanner/text/fold.h"

#include "lib/base/utf8.h"

#include <utf8proc.h>

static char translate(const uint32_t *from, const char *to, int32_t point)
{
    for (size_t i = 0; from[i]; i++)
        if (from[i] == (uint32_t)point)
            return to[i];
    return 0;
}

void fold_point(struct buffer *out, int32_t point)
{
    if (point >= 0x4E00 && point <= 0x9FFF) { /* Han has nothing to fold, and is most of what comes here */
        utf8_add(out, point);
        return;
    }
    if (point == U'。') {
        buffer_add_text(out, ". ");
        return;
    }
    char plain = translate(U"“”„«»「」『』‘’ʼ‐‑‒–−、ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢıɡɑ",
                           "\"\"\"\"\"\"\"\"\"'''-----,abcdefghijklmnoprstuvwyziga", point);
    /* Braille, and the rows of enclosed capitals that Unicode does not decompose. */
    if (point >= 0x2800 && point <= 0x283F)
        plain = translate(U"⠀⠁⠃⠉⠙⠑⠋⠛⠓⠊⠚⠅⠇⠍⠝⠕⠏⠟⠗⠎⠞⠥⠧⠺⠭⠽⠵⠲⠂", " " SET_LOWER ".,", point);
    for (const uint32_t *first = U"🅐🅰🇦"; *first; first++)
        if ((uint32_t)point - *first < 26)
            plain = SET_LOWER[(uint32_t)point - *first];
    if (plain) {
        buffer_add_byte(out, plain);
        return;
    }
    if (point == UTF8_INVALID || utf8_is_invisible(point))
        return;
    int32_t parts[20];
    int boundary = 0;
    utf8proc_option_t options = UTF8PROC_DECOMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD | UTF8PROC_STRIPMARK;
    utf8proc_ssize_t count = utf8proc_decompose_char(point, parts, COUNT_OF(parts), options, &boundary);
    for (utf8proc_ssize_t i = 0; i < count && i < (utf8proc_ssize_t)COUNT_OF(parts); i++)
        utf8_add(out, utf8_is_control(parts[i]) ? ' ' : parts[i]);
}
