/* The parts of a document that the agent reads and a person looking at the rendered page does not. */
#pragma once

#include "scanner/prose/document.h"

/* Sorted spans of `bytes`, a view's text, that do not overlap. */
struct spans unrendered_spans(struct arena *arena, struct slice bytes, const struct paragraphs *paragraphs);
