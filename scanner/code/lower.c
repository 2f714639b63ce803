#include "scanner/code/lower.h"

#include "lib/skill/limits.h"
#include "scanner/code/parse_heap.h"

#include <tree_sitter/api.h>

enum { MOST_SYMBOLS = 512 };

static struct grammar {
    bool indexed;
    const struct node_rule *by_symbol[MOST_SYMBOLS]; /* NULL for punctuation and keywords */
} grammars[LANGUAGE_COUNT];

static const struct node_rule group_rule = {.kind = OP_GROUP};

bool lower_supports(enum language language)
{
    return front_end_of(language)->grammar != NULL;
}

static void index_rules(struct grammar *grammar, const struct front_end *front_end)
{
    const TSLanguage *language = front_end->grammar();
    for (TSSymbol symbol = 0; symbol < MOST_SYMBOLS && symbol < (TSSymbol)ts_language_symbol_count(language);
         symbol++) {
        if (ts_language_symbol_type(language, symbol) != TSSymbolTypeRegular)
            continue;
        const struct node_rule *rule = front_end->rules;
        while (rule->types && !slice_among(slice_of(ts_language_symbol_name(language, symbol)), rule->types))
            rule++;
        grammar->by_symbol[symbol] = rule->types ? rule : &group_rule;
    }
    grammar->indexed = true;
}

struct walk {
    struct lowering lowering;
    const struct grammar *grammar;
    TSTreeCursor cursor;
    bool too_deep;
};

static bool is_leaf(enum op_kind kind)
{
    return kind == OP_TEXT || kind == OP_NUMBER || kind == OP_NAME;
}

static struct op *lower_node(struct walk *walk, TSNode node, const struct node_rule *rule, int depth);

static void lower_children(struct walk *walk, struct op *op, int depth)
{
    struct op **tail = &op->first;
    if (!ts_tree_cursor_goto_first_child(&walk->cursor))
        return;
    do {
        TSNode node = ts_tree_cursor_current_node(&walk->cursor);
        TSSymbol symbol = ts_node_symbol(node);
        const struct node_rule *rule = symbol < MOST_SYMBOLS ? walk->grammar->by_symbol[symbol] : &group_rule;
        if (!rule && !op->text.len)
            op->text = slice_range(walk->lowering.source, ts_node_start_byte(node), ts_node_end_byte(node));
        if (rule && rule->kind != OP_SKIP)
            *tail = lower_node(walk, node, rule, depth + 1);
        if (*tail)
            tail = &(*tail)->next;
    } while (ts_tree_cursor_goto_next_sibling(&walk->cursor));
    ts_tree_cursor_goto_parent(&walk->cursor);
}

static struct op *lower_node(struct walk *walk, TSNode node, const struct node_rule *rule, int depth)
{
    struct op op = {.kind = rule->kind, .start = ts_node_start_byte(node), .end = ts_node_end_byte(node)};
    if (is_leaf(op.kind))
        op.text = slice_range(walk->lowering.source, op.start, op.end);
    else if (depth < LIMIT_CODE_DEPTH)
        lower_children(walk, &op, depth);
    else
        walk->too_deep = true;
    if (rule->fixup)
        rule->fixup(&walk->lowering, &op);
    if (op.kind == OP_SKIP)
        return NULL;
    if (op.kind == OP_GROUP && op.first && !op.first->next) {
        op.first->start = op.start;
        op.first->end = op.end;
        return op.first;
    }
    return memcpy(arena_bytes(walk->lowering.arena, sizeof op), &op, sizeof op);
}

static bool fail_for_memory(struct error *err)
{
    return fail(err, ERROR_LIMIT, "the skill's code passes the limit of %zu MB of syntax trees",
                LIMIT_SYNTAX_BYTES / MEGABYTE);
}

DEFINE_CLEANUP(parser_cleanup, TSParser *, ts_parser_delete)

bool lower(struct arena *arena, enum language language, struct slice source, size_t *spent, const struct op **out,
           struct error *err)
{
    static const struct node_rule program_rule = {.kind = OP_BLOCK};
    struct grammar *grammar = &grammars[language];
    *out = NULL;
    if (source.len > LIMIT_CODE_BYTES)
        return fail(err, ERROR_LIMIT, "its code passes the limit of %zu MB a file", LIMIT_CODE_BYTES / MEGABYTE);
    if (*spent > LIMIT_SYNTAX_BYTES)
        return fail_for_memory(err);
    if (!grammar->indexed)
        index_rules(grammar, front_end_of(language));
    if (front_end_of(language)->prepare)
        source = front_end_of(language)->prepare(arena, source);
    CLEANUP(parse_heap_close) struct parse_heap heap;
    parse_heap_open(&heap);
    /* The grammars' own scanners use malloc, so the parser is deleted in earnest. The tree goes with the heap. */
    CLEANUP(parser_cleanup) TSParser *parser = ts_parser_new();
    if (!ts_parser_set_language(parser, front_end_of(language)->grammar()))
        return fail(err, ERROR_SYSTEM, "the grammar does not fit this version of tree-sitter");

    TSTree *tree = parse_heap_parse(&parser, source, spent);
    if (!parser)
        return fail_for_memory(err);
    if (!tree)
        return fail(err, ERROR_LIMIT, "parsing its code passed the limit of %d s", LIMIT_PARSE_SECONDS);
    TSNode root = ts_tree_root_node(tree);
    struct walk walk = {{arena, source, &walk.too_deep}, grammar, ts_tree_cursor_new(root), false};
    TSSymbol top = ts_node_symbol(root);
    const struct node_rule *own_rule = top < MOST_SYMBOLS ? grammar->by_symbol[top] : NULL;
    *out = lower_node(&walk, root, own_rule && own_rule->kind == OP_BLOCK ? own_rule : &program_rule, 0);
    /* tree-sitter 0.20 counts a node's children in 16 bits, and drops the earlier ones, with their length. Comments are
     * children, so working code can have that many. */
    if (ts_node_end_byte(root) < source.len)
        return fail(err, ERROR_LIMIT, "its code passes the limit of 65,535 comments or stray words in a row");
    return !walk.too_deep || fail(err, ERROR_LIMIT, "its code passes the limit of %d levels deep", LIMIT_CODE_DEPTH);
}

struct op *lower_make(const struct lowering *lowering, const struct op *at, enum op_kind kind, struct op *first,
                      struct op *second)
{
    struct op *op = ARENA_NEW(lowering->arena, struct op);
    *op = (struct op){.kind = kind, .start = at->start, .end = at->end, .text = at->text, .first = first};
    if (first)
        first->next = second;
    if (second)
        second->next = NULL;
    return op;
}

void lower_template(const struct lowering *lowering, struct op *op, size_t lead, size_t trail, lower_unescape *unescape)
{
    size_t at = op->start + lead, end = op->end >= trail ? op->end - trail : 0;
    if (!op->first) {
        op->kind = OP_TEXT;
        op->text = unescape(lowering->arena, slice_range(lowering->source, at, end));
        return;
    }
    for (struct op **link = &op->first;; link = &(*link)->next) {
        struct op *child = *link;
        struct slice gap = slice_range(lowering->source, at, child ? child->start : end);
        if (gap.len) {
            *link = lower_make(lowering, op, OP_TEXT, NULL, NULL);
            (*link)->text = unescape(lowering->arena, gap);
            (*link)->next = child;
            link = &(*link)->next;
        }
        if (!child)
            return;
        at = child->end;
    }
}

void lower_operator(const struct lowering *lowering, struct op *op)
{
    (void)lowering;
    if (slice_among(op->text, "+ %"))
        op->kind = OP_JOIN;
    else if (slice_is(op->text, "/"))
        op->kind = OP_PATH;
    else if (!slice_among(op->text, "|| ?? && or and ^ | -")) /* alternatives, and what ciphers and merged maps use */
        op->kind = OP_TEST;
}

void lower_call(const struct lowering *lowering, struct op *op)
{
    if (!op->first)
        op->kind = OP_GROUP;
    else if (!op->first->next || op->first->next->kind != OP_LIST)
        op->first->next = lower_make(lowering, op, OP_LIST, op->first->next, NULL);
}

void lower_backticks(const struct lowering *lowering, struct op *op)
{
    struct op *command = lower_make(lowering, op, OP_JOIN, NULL, NULL);
    command->first = op->first;
    *op = *lower_make_named_call(lowering, op, "`", command);
}

void lower_ternary(const struct lowering *lowering, struct op *op)
{
    if (!op->first)
        return;
    struct op *choices = op->first->next;
    op->first = lower_make(lowering, op, OP_TEST, op->first, NULL);
    op->first->next = choices;
}

void lower_optional_key(const struct lowering *lowering, struct op *op)
{
    (void)lowering;
    op->kind = op->first && op->first->next ? OP_PAIR : OP_GROUP;
}

struct op *lower_leaf(const struct lowering *lowering, const struct op *at, enum op_kind kind, struct slice text)
{
    struct op *leaf = lower_make(lowering, at, kind, NULL, NULL);
    leaf->text = text;
    return leaf;
}

void lower_append(struct op *parent, struct op *item)
{
    struct op **link = &parent->first;
    while (*link)
        link = &(*link)->next;
    *link = item;
    item->next = NULL;
}

struct op *lower_make_call(const struct lowering *lowering, const struct op *at, struct op *callee, struct op *argument)
{
    struct op *list = lower_make(lowering, at, OP_LIST, NULL, NULL);
    list->first = argument;
    return lower_make(lowering, at, OP_CALL, callee, list);
}

struct op *lower_make_named_call(const struct lowering *lowering, const struct op *at, const char *name,
                                 struct op *argument)
{
    return lower_make_call(lowering, at, lower_leaf(lowering, at, OP_NAME, slice_of(name)), argument);
}

struct op *lower_make_method_call(const struct lowering *lowering, const struct op *at, struct op *object,
                                  struct slice name, struct op *argument)
{
    return lower_make_call(
        lowering, at, lower_make(lowering, at, OP_MEMBER, object, lower_leaf(lowering, at, OP_NAME, name)), argument);
}

void lower_return_last(const struct lowering *lowering, struct op *body)
{
    if (body->kind == OP_BLOCK || body->kind == OP_BRANCH) {
        for (struct op *child = body->first; child; child = child->next)
            if (!child->next || (body->kind == OP_BRANCH && child->kind == OP_BLOCK))
                lower_return_last(lowering, child);
    } else if (body->kind != OP_RETURN && body->kind != OP_FUNCTION) {
        struct op *next = body->next, *value = lower_make(lowering, body, OP_GROUP, NULL, NULL);
        *value = *body;
        *body = *lower_make(lowering, body, OP_RETURN, value, NULL);
        body->next = next;
    }
}

struct slice lower_translate(struct slice name, const char *meanings)
{
    for (struct slice rest = slice_of(meanings), pair, word, meaning; slice_next(&rest, ' ', &pair);)
        if (slice_cut(pair, '=', &word, &meaning) && slice_equal(word, name))
            return meaning;
    return name;
}
