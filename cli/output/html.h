/* Self-contained HTML pages. They have no script and load nothing, and their policy forbids both. */
#pragma once

#include "cli/output/output.h"
#include "lib/base/html.h"

/* Up to and including the heading. */
void html_begin(const struct output *out, const char *title, const char *style);
