/* The rule compiler: checks rules/ and turns it into the tables and databases that the program embeds. */
#pragma once

#include "lib/base/buffer.h"
#include "lib/base/map.h"
#include "lib/base/yaml.h"

struct term_source {
    struct slice name, patterns;
    unsigned id;
    bool on_demand;         /* looked for only where it is asked about, and not through every text */
    bool anchors, supports; /* how the clauses use it */
};
struct term_sources LIST_OF(struct term_source *);

struct sources {
    struct arena *arena;
    struct map words;      /* name to term_source */
    struct map term_names; /* name to term_source */
    struct term_sources terms;
    struct nodes rules;
    struct map rule_ids;
    struct strings yara_files;
    struct map everywhere; /* terms that C code looks for in whole texts */
    struct map lists;      /* name to its words, with one space between them */
    struct strings list_names;
    struct map tables; /* name to the node that holds its rows */
};

/* The C source of lib/skill/rule.h's table. */
MUST_CHECK bool catalogue_emit(struct sources *sources, const char *hash, struct buffer *out, struct error *err);
/* The C source of scanner/compiled.h's clauses. */
MUST_CHECK bool clauses_emit(const struct sources *sources, struct buffer *out, struct error *err);
/* A serialised Vectorscan database for any processor of this architecture. */
MUST_CHECK bool patterns_compile(const struct sources *sources, bool on_demand, struct buffer *out, struct error *err);
/* The same of the $mark strings of the YARA rules. */
MUST_CHECK bool patterns_compile_marks(const struct sources *sources, struct buffer *out, struct error *err);
/* Compiled YARA rules. A warning, such as that a pattern is slow, is an error. */
MUST_CHECK bool yara_compile(const struct sources *sources, struct buffer *out, struct error *err);
/* The C source of the lists and tables. `header` declares the lists; a table is declared beside its row's type. */
MUST_CHECK bool tables_emit(const struct sources *sources, struct buffer *header, struct buffer *out,
                            struct error *err);
MUST_CHECK bool parse_hint_derive(struct sources *sources, struct error *err);
/* The C source of scanner/compiled.h's look-alike letters. */
MUST_CHECK bool lookalikes_emit(const struct sources *sources, struct buffer *out, struct error *err);

/* A C string literal, and a constant such as TERM_LOCAL_HOST for "TERM_" and "local-host". */
void emit_string(struct buffer *out, struct slice text);
void emit_constant(struct buffer *out, const char *prefix, struct slice name);
