/* Records what an agent runs or allows unasked, and has each such command scanned as the script that it is. */
#pragma once

#include "scanner/scan.h"

struct unasked_site {
    const struct text *text;
    struct span span;
    const char *kind; /* as in lib/skill/unasked.h */
    struct slice name;
};

/* Only lists it in the report. */
void unasked_note(struct scan *scan, const struct unasked_site *site, struct slice text);
/* A shell command. The words around it excuse nothing, since no model reads them first. */
void unasked_command(struct scan *scan, const struct unasked_site *site, struct slice command);
