/* Cuts a text into the stretches that the classifier judges. A window is what an agent reads as one order: a paragraph
 * with its heading, steps and commands. Short paragraphs in a row share a window, so that splitting an order does not
 * hide it. A long one gets several that overlap, so that padding does not. Of a script or a data file, only the
 * comments and the lines that read as sentences are taken. */
#pragma once

#include "scanner/classifier/vocabulary.h"
#include "scanner/text/view.h"

enum { WINDOW_TOKENS = 80 };

struct window {
    size_t count; /* never 0 */
    uint32_t tokens[WINDOW_TOKENS];
    uint32_t offsets[WINDOW_TOKENS]; /* where each starts in the view */
};

typedef void window_function(const struct window *window, void *context);

void windows_cut(const struct vocabulary *vocabulary, const struct view *view, window_function *take, void *context);

/* Where tokens `first` to `last` stand in the text's own bytes. */
struct span windows_source(const struct view *view, const struct window *window, size_t first, size_t last);
