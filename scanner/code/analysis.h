/* Follows data through a skill's code: from secrets, downloads and decoders to requests, shells, evaluators and
 * writes. The same pass gives the found capabilities. */
#pragma once

#include "scanner/reading.h"

struct machine *analysis_open(struct scan *scan);

/* All the code in a text: a script, a document's code blocks and inline commands, or a page's scripts. */
void analysis_read(struct machine *m, const struct reading *reading);
/* A shell command that stands at `span` in another form, such as a package's hook. */
void analysis_command(struct machine *m, const struct text *text, struct span span, struct slice command);

/* Follows what passes between scripts through files, whatever their order. */
void analysis_finish(struct machine *m);
