/* The language-neutral form of a program. It keeps only what data can flow through. A front end (see lower.h) maps
 * its grammar onto these kinds, and nothing after that knows the grammar. */
#pragma once

#include "lib/base/slice.h"

enum op_kind {
    OP_GROUP, /* anything else: its value is its children's */
    OP_SKIP,  /* never in a finished tree */
    OP_BLOCK,
    OP_BRANCH, /* a block that may not run */
    OP_LOOP,   /* a block that repeats for an unknown time */
    OP_EACH,   /* target, collection, body... */
    OP_TEXT,
    OP_NUMBER,
    OP_NAME,
    OP_JOIN, /* concatenation */
    OP_PATH, /* concatenation with slashes */
    OP_TEST, /* a truth value or a number: nothing flows out */
    OP_LIST,
    OP_PAIR,     /* key, value */
    OP_MEMBER,   /* object, name */
    OP_INDEX,    /* object, key */
    OP_CALL,     /* callee, list of arguments */
    OP_ASSIGN,   /* target, value */
    OP_APPEND,   /* target, value */
    OP_FUNCTION, /* [name], [list of parameters], body */
    OP_CLASS,    /* [name], body */
    OP_RETURN,
    OP_REST,    /* a parameter that takes the remaining arguments */
    OP_INHERIT, /* its children's members become the enclosing module's */
    OP_IMPORT,  /* `text` is the module */

    /* Only shells have these. */
    OP_COMMAND,    /* assignments, words and redirections */
    OP_PIPE,       /* commands */
    OP_CAPTURE,    /* its children's output, as text */
    OP_STREAM,     /* the same, as a file */
    OP_REDIRECTED, /* body, redirections */
    OP_REDIRECT,   /* `text` is the operator; target, then what follows a here-document's marker */
    OP_VARIABLE,   /* name, default... */
};

struct op {
    enum op_kind kind;
    uint32_t start, end;
    struct slice text; /* a literal's value, a name, or an operator */
    struct op *first, *next;
};

#define OP_EACH_CHILD(child, parent) for (const struct op *(child) = (parent)->first; (child); (child) = (child)->next)

static inline const struct op *op_last(const struct op *op)
{
    const struct op *last = op->first;
    while (last && last->next)
        last = last->next;
    return last;
}
