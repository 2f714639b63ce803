/* Text for a web page. Hidden characters are spelled out, as for a terminal. */
#pragma once

#include "lib/base/buffer.h"

/* One line, safe in an element and in a quoted attribute. */
const char *html_escape_bytes(struct arena *arena, struct slice text);
/* NULL is empty. */
const char *html_escape(struct arena *arena, const char *text);
