/* tree-sitter's memory, for one parse. It makes and frees a node for every token, which an arena does cheaply, and
 * a few bytes of hostile code can cost it a kilobyte, which has to be counted. */
#pragma once

#include "lib/base/arena.h"

#include <tree_sitter/api.h>

struct parse_heap {
    struct arena *arena;
};

/* Until it is closed, tree-sitter allocates from `heap`. Closing releases all of that. One is open at a time. */
void parse_heap_open(struct parse_heap *heap);
void parse_heap_close(struct parse_heap *heap);

/* Parses, and adds the bytes that it takes to `*spent`. If that passes LIMIT_SYNTAX_BYTES, the parse is abandoned and
 * `*parser` becomes NULL, since it is in no state to be deleted. */
TSTree *parse_heap_parse(TSParser **parser, struct slice source, size_t *spent);
