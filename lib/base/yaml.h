/* YAML as a tree in an arena, through libyaml. An alias shares its anchor's node instead of copying it, so the tree
 * is no larger than the text, but walking all of it may be: look things up by key. */
#pragma once

#include "lib/base/error.h"
#include "lib/base/list.h"

enum node_kind { NODE_SCALAR, NODE_LIST, NODE_MAP };

struct node;
struct nodes LIST_OF(const struct node *);

struct node {
    enum node_kind kind;
    struct slice text;     /* of a scalar; empty for null */
    struct nodes children; /* a map's keys and values alternate */
    bool is_literal;       /* a JSON5 number, boolean or null, whose `text` is as it was written */
    size_t offset;         /* in code points, from 0 */
    size_t line;           /* from 1 */
};

/* Reads the first document; an empty one is a null scalar. On failure `*line` is where, and the message does not
 * repeat it. A key used twice in one map is an error. */
MUST_CHECK bool yaml_read(struct arena *arena, struct slice text, int most_depth, const struct node **out, size_t *line,
                          struct error *err);

/* These take NULL, or a node of another kind, as empty. */
const struct node *node_get(const struct node *map, const char *key);
struct slice node_text(const struct node *scalar);
/* A list's items; any other node is a list of itself. */
struct nodes node_items(struct arena *arena, const struct node *node);
