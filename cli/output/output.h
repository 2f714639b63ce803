/* Writing for people. Everything is escaped after it is formatted, so no skill's text can act on a terminal or
 * start a line of its own. A write error shows in ferror(), which main() checks. */
#pragma once

#include "lib/base/json.h"

#include <stdio.h>

enum style { STYLE_PLAIN, STYLE_BOLD, STYLE_FAINT, STYLE_GOOD, STYLE_WARNING, STYLE_BAD, STYLE_CHOSEN };

struct output {
    FILE *stream;
    bool colour;
    size_t width;
    bool defangs; /* writes addresses so that no terminal makes links of them */
};

struct output output_to(FILE *stream);

/* Returns the columns written. */
size_t output_bytes(const struct output *out, enum style style, struct slice text);
size_t output_text(const struct output *out, enum style style, const char *format, ...) PRINTF_LIKE(3, 4);
void output_newline(const struct output *out);
void output_line(const struct output *out, const char *format, ...) PRINTF_LIKE(2, 3);
void output_heading(const struct output *out, const char *heading);
/* `label`, then `text` broken at spaces to fit the width, with later lines indented to match. */
void output_wrapped(const struct output *out, const char *label, const char *text);

/* One line. Releases `value`. */
void output_json(const struct output *out, json_t *value);

/* "s" unless `count` is 1. */
const char *plural(size_t count);
