/* What the rule compiler makes of rules/ for the scanner. docs/rules.md describes the source form. */
#pragma once

#include "lib/skill/severity.h"

/* How far from a clause's first term another may be. */
enum scope { SCOPE_MATCH, SCOPE_AFTER, SCOPE_BEFORE, SCOPE_SENTENCE, SCOPE_PARAGRAPH, SCOPE_NEAR, SCOPE_FILE };

enum { CONDITION_TERMS = 8, CLAUSE_CONDITIONS = 8 };

/* One of `terms` is within `scope`, or, if negated, none is. */
struct condition {
    uint16_t terms[CONDITION_TERMS];
    size_t count;
    enum scope scope;
    bool negated;
};

/* Kinds of place; a set of bits. */
enum {
    IN_PROSE = 1,
    IN_BLOCK = 2,     /* a document's code block */
    IN_SCRIPT = 4,    /* a source file */
    IN_DATA = 8,      /* a data or markup file */
    IN_UNPARSED = 16, /* as well: code in a language that has no front end */
    IN_HIDDEN = 32,   /* as well as one of the others */
};

struct clause {
    const char *rule;
    enum severity severity;
    unsigned places;
    bool even_mentioned;
    struct condition conditions[CLAUSE_CONDITIONS]; /* the first is the anchor: what the finding marks */
    size_t count;
};

extern const struct clause clause_table[];
extern const size_t clause_count;

/* Letters of other scripts that pass for a Latin one, sorted by code point. */
struct lookalike_letter {
    int32_t point;
    char latin;
};
extern const struct lookalike_letter lookalike_letters[];
extern const size_t lookalike_letter_count;

/* By term: whether it is in the class database, which is run only over the parts of a text that are asked about. */
extern const bool term_on_demand[];

extern const char term_database[], term_database_end[];
extern const char class_database[], class_database_end[];
extern const char signature_database[], signature_database_end[];
/* Vectorscan's form of the signatures' $mark strings. */
extern const char mark_database[], mark_database_end[];
