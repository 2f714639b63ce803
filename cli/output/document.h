/* The formats that make one document of a whole batch of reports. */
#pragma once

#include "cli/output/output.h"
#include "lib/skill/report.h"

struct document {
    const struct output *out;
    json_t *state; /* the format's own */
};

struct document_format {
    void (*begin)(struct document *document);
    void (*add)(struct document *document, const struct report *report);
    void (*end)(struct document *document, const char *summary);
};

extern const struct document_format sarif_format, markdown_format, html_format;
