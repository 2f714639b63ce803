/* The YAML block at the top of a SKILL.md, read as OpenClaw reads it. */
#pragma once

#include "lib/base/yaml.h"

enum frontmatter_state { FRONTMATTER_ABSENT, FRONTMATTER_UNCLOSED, FRONTMATTER_PRESENT };

struct frontmatter {
    enum frontmatter_state state;
    struct slice yaml; /* between the two marker lines; it starts on line 2 */
    size_t body;       /* the offset of what follows */
};

struct frontmatter frontmatter_find(struct slice file);

/* Moves the next top-level entry, with its continuation lines, from `*yaml`. */
bool frontmatter_next_entry(struct slice *yaml, struct slice *entry);

/* A top-level key's value as it is written, and its line in the file. Empty if there is no such key. */
struct slice frontmatter_raw_value(struct slice yaml, const char *key, size_t *line);

struct frontmatter_problem {
    const char *cause; /* NULL when OpenClaw accepts the block */
    size_t line;       /* in the file */
};

/* Gives a map of every entry that can be read, even when others cannot. Fails only on a limit. */
MUST_CHECK bool frontmatter_read(struct arena *arena, struct slice yaml, const struct node **out,
                                 struct frontmatter_problem *problem, struct error *err);
