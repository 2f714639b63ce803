/* Self-contained HTML pages: the `html` format of reports, and the head that other pages share with it. They have no
 * script and load nothing, and their Content-Security-Policy forbids both. */
#pragma once

#include "cli/output/output.h"
#include "lib/base/html.h"

/* Writes a page as far as its heading. */
void html_begin(const struct output *out, const char *title, const char *style);
