/* Parses source with tree-sitter and lowers it to ir.h. A language is one table that says what each node type
 * becomes, and a few functions for the nodes that need rearranging. */
#pragma once

#include "lib/base/arena.h"
#include "lib/base/error.h"
#include "lib/skill/language.h"
#include "scanner/code/front_end.h"
#include "scanner/code/ir.h"

bool lower_supports(enum language language);

/* A syntax error is no failure: what does parse is kept. This fails on the limits of size, time and depth, and
 * `*out` may still hold a part. Offsets are into `source`. `*spent` sums the bytes of one skill's syntax trees. */
MUST_CHECK bool lower(struct arena *arena, enum language language, struct slice source, size_t *spent,
                      const struct op **out, struct error *err);

/* ---- For front ends ---- */

struct lowering {
    struct arena *arena;
    struct slice source;
    bool *too_deep; /* a fixup sets it when it leaves code out, so that the file is reported as not understood */
};

/* Gets a node whose children are lowered, with its first operator or keyword as `text`; a leaf has its source there. */
typedef void lower_fixup(const struct lowering *lowering, struct op *op);

struct node_rule {
    const char *types; /* separated by spaces; NULL ends a table. A type in no rule is an OP_GROUP. */
    enum op_kind kind; /* OP_TEXT, OP_NUMBER, OP_NAME and OP_SKIP are leaves */
    lower_fixup *fixup;
};

/* A new node in the place of `at`, with up to two children. */
struct op *lower_make(const struct lowering *lowering, const struct op *at, enum op_kind kind, struct op *first,
                      struct op *second);

/* A leaf in the place of `at`. */
struct op *lower_leaf(const struct lowering *lowering, const struct op *at, enum op_kind kind, struct slice text);
/* Makes `item` the last child of `parent`, and ends the children there. */
void lower_append(struct op *parent, struct op *item);
/* A call of `callee` with `argument` and all that follow it. `argument` may be NULL. */
struct op *lower_make_call(const struct lowering *lowering, const struct op *at, struct op *callee,
                           struct op *argument);
/* The same for the library function of that name. */
struct op *lower_make_named_call(const struct lowering *lowering, const struct op *at, const char *name,
                                 struct op *argument);
/* The same for a method of `object`. */
struct op *lower_make_method_call(const struct lowering *lowering, const struct op *at, struct op *object,
                                  struct slice name, struct op *argument);
/* Has a body give the value of its last statement, or of the last in each of its branches. */
void lower_return_last(const struct lowering *lowering, struct op *body);
/* What `name` stands for in a list of NAME=MEANING words, or else `name`. */
struct slice lower_translate(struct slice name, const char *meanings);

typedef struct slice lower_unescape(struct arena *arena, struct slice text);
/* For a string with substitutions: makes text of the source between its children, less `lead` and `trail` bytes. */
void lower_template(const struct lowering *lowering, struct op *op, size_t lead, size_t trail,
                    lower_unescape *unescape);

/* Picks the kind of a binary expression by its operator. */
lower_fixup lower_operator;
/* For a call whose arguments may be missing, or one bare expression. */
lower_fixup lower_call;
/* For a string with substitutions that is run by a shell. It becomes a call of the function "`". */
lower_fixup lower_backticks;
/* For `condition ? a : b`. */
lower_fixup lower_ternary;
/* For a node whose children are a key and a value, or only a value. */
lower_fixup lower_optional_key;
