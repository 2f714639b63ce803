/* Self-contained HTML pages. They have no script and load nothing, and their policy forbids both. */
#pragma once

#include "cli/output.h"

/* Up to and including the heading. */
void html_begin(const struct output *out, const char *title, const char *style);
/* Also spells out hidden characters. NULL is empty. */
const char *html_escape(struct arena *arena, const char *text);
