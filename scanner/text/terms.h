/* Finds the named classes of phrase from rules/ in a text, with Vectorscan, in linear time. */
#pragma once

#include "generated/term_ids.h"
#include "scanner/scan.h"

struct terms;

MUST_CHECK bool terms_open(struct arena *arena, struct terms **out, struct error *err);
void terms_close(struct terms *terms);

struct term_ends LIST_OF(uint32_t);

/* Where each term's matches end, in rising order. Tracking starts would slow every scan for the sake of few. */
struct term_matches {
    struct terms *terms;
    struct slice bytes;
    struct term_ends ends[TERM_COUNT]; /* empty for a term that is looked for on demand */
    struct arena *arena;
    struct stretch *stretches;
};

const struct term_matches *terms_find(struct arena *arena, struct terms *terms, struct slice bytes);

/* Whether a match of `term` ends inside `span`, and if so where the last one does. `end` may be NULL. */
bool terms_within(const struct term_matches *matches, enum term term, struct span span, size_t *end);
/* The shortest match of `term` that ends at `end`, widened to whole words. */
struct span terms_span(const struct term_matches *matches, enum term term, size_t end);

struct term_set {
    bool has[TERM_COUNT];
};

/* The terms that match anywhere in the first 2 KB of a string. */
struct term_set terms_classify(struct terms *terms, struct slice bytes);
/* Whether one of the $mark strings of our YARA rules is in these raw bytes. None of the rules can match otherwise. */
bool terms_has_signature_mark(struct terms *terms, struct slice bytes);
