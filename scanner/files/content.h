/* What bytes are, by looking at them. A file's name is the attacker's to choose. */
#pragma once

#include "lib/base/arena.h"

enum content {
    CONTENT_TEXT,
    CONTENT_UTF16,
    CONTENT_NATIVE,
    CONTENT_BYTECODE, /* Python's */
    CONTENT_ARCHIVE,
    CONTENT_ZLIB,
    CONTENT_PDF,
    CONTENT_MEDIA, /* a picture, font, sound or other format that holds no program */
    CONTENT_UNKNOWN,
};

enum content content_of(struct slice bytes);

/* As UTF-8, with the same lines and columns. */
struct slice content_from_utf16(struct arena *arena, struct slice bytes);
/* The stretches of a binary that read as text, one to a paragraph. */
struct slice content_strings(struct arena *arena, struct slice bytes);
/* Markdown, Python and JavaScript take a lone carriage return as a line's end, and the checks look for line feeds. No
 * offset changes. */
struct slice content_with_line_feeds(struct arena *arena, struct slice bytes);
