#include "cli/output/output.h"

#include "lib/base/terminal.h"
#include "lib/base/utf8.h"

struct output output_to(FILE *stream)
{
    return (struct output){stream, terminal_wants_colour(fileno(stream)), MIN(terminal_columns(fileno(stream)), 120),
                           false};
}

/* https://a.example/b.c becomes hxxps://a[.]example/b.c */
static struct slice defang(struct arena *arena, struct slice text)
{
    struct buffer out = {.arena = arena};
    bool in_host = false;
    for (size_t i = 0; i < text.len; i++) {
        struct slice rest = slice_from(text, i), before = slice_range(text, 0, i);
        in_host = slice_ends(before, "://") || slice_starts_nocase(rest, "www.") ||
                  (in_host && slice_span(slice_range(rest, 0, 1), SET_ALNUM ".-_:@"));
        bool in_scheme = i && (slice_starts_nocase(slice_from(text, i - 1), "http://") ||
                               slice_starts_nocase(slice_from(text, i - 1), "https://"));
        buffer_add(&out, in_scheme                            ? SLICE("xx")
                         : in_host && slice_starts(rest, ".") ? SLICE("[.]")
                                                              : slice_range(rest, 0, 1));
        i += in_scheme;
    }
    return buffer_slice(&out);
}

size_t output_bytes(const struct output *out, enum style style, struct slice text)
{
    static const char *const codes[] = {
        [STYLE_BOLD] = "1",       [STYLE_FAINT] = "2",  [STYLE_GOOD] = "1;32",
        [STYLE_WARNING] = "1;33", [STYLE_BAD] = "1;31", [STYLE_CHOSEN] = "7",
    };
    AUTO_ARENA *arena = arena_open();
    struct buffer escaped = {.arena = arena};
    size_t columns = terminal_escape(&escaped, out->defangs ? defang(arena, text) : text);
    if (out->colour && style != STYLE_PLAIN)
        (void)fprintf(out->stream, "\033[%sm%s\033[0m", codes[style], buffer_string(&escaped));
    else
        (void)fputs(buffer_string(&escaped), out->stream);
    return columns;
}

size_t output_text(const struct output *out, enum style style, const char *format, ...)
{
    AUTO_ARENA *arena = arena_open();
    va_list args;
    va_start(args, format);
    const char *text = arena_vprintf(arena, format, args);
    va_end(args);
    return output_bytes(out, style, slice_of(text));
}

void output_newline(const struct output *out)
{
    (void)fputc('\n', out->stream);
}

void output_line(const struct output *out, const char *format, ...)
{
    AUTO_ARENA *arena = arena_open();
    va_list args;
    va_start(args, format);
    output_bytes(out, STYLE_PLAIN, slice_of(arena_vprintf(arena, format, args)));
    va_end(args);
    output_newline(out);
}

void output_heading(const struct output *out, const char *heading)
{
    output_text(out, STYLE_BOLD, "%s", heading);
    output_newline(out);
}

void output_wrapped(const struct output *out, const char *label, const char *text)
{
    size_t indent = output_text(out, STYLE_FAINT, "%s", label), column = indent;
    for (struct slice rest = slice_of(text), word; slice_next_word(&rest, " \n", &word);) {
        if (column > indent && column + 1 + utf8_count(word) > out->width) {
            output_newline(out);
            column = output_text(out, STYLE_PLAIN, "%*s", (int)indent, "");
        }
        column += output_text(out, STYLE_PLAIN, "%s%.*s", column > indent ? " " : "", SLICE_ARGS(word));
    }
    output_newline(out);
}

void output_json(const struct output *out, json_t *value)
{
    AUTO_ARENA *arena = arena_open();
    (void)fprintf(out->stream, "%s\n", json_format(arena, value));
    json_decref(value);
}

const char *plural(size_t count)
{
    return count == 1 ? "" : "s";
}
