/* The Ruby front end. */
#include "generated/rule_lists.h"
#include "scanner/code/front_end.h"
#include "scanner/code/lower.h"
#include "scanner/text/escapes.h"

static void fix_content(const struct lowering *lowering, struct op *op)
{
    op->text = escapes_undo(lowering->arena, op->text);
}

static void fix_string(const struct lowering *lowering, struct op *op)
{
    if (!op->first)
        *op = *lower_leaf(lowering, op, OP_TEXT, SLICE(""));
}

static void fix_symbol(const struct lowering *lowering, struct op *op)
{
    (void)lowering;
    op->text = slice_strip(op->text, ":");
}

/* `A::B` is a member, and `::B` only a name. */
static void fix_scope(const struct lowering *lowering, struct op *op)
{
    (void)lowering;
    op->kind = op->first && op->first->next ? OP_MEMBER : OP_GROUP;
}

/* `return a` has its value in a list of arguments. */
static void fix_return(const struct lowering *lowering, struct op *op)
{
    (void)lowering;
    if (op->first && op->first->kind == OP_LIST && op->first->first && !op->first->first->next)
        op->first = op->first->first;
}

/* `@name` is `self.name`. */
static void fix_field(const struct lowering *lowering, struct op *op)
{
    *op = *lower_make(lowering, op, OP_MEMBER, lower_leaf(lowering, op, OP_NAME, SLICE("self")),
                      lower_leaf(lowering, op, OP_NAME, op->text));
}

/* `[receiver] name [arguments] [block]`. The block becomes the last argument, and `Class.new` a call of the class. */
static void fix_call(const struct lowering *lowering, struct op *op)
{
    bool has_receiver = slice_among(op->text, ". &. ::") && op->first && op->first->next;
    struct op *receiver = has_receiver ? op->first : NULL, *name = has_receiver ? op->first->next : op->first;
    if (!name) {
        op->kind = OP_GROUP;
        return;
    }
    struct op *rest = name->next, *list = lower_make(lowering, op, OP_LIST, NULL, NULL);
    if (rest && rest->kind == OP_LIST) {
        list->first = rest->first;
        rest = rest->next;
    }
    if (rest)
        lower_append(list, rest);
    /* `send(:name, ...)` calls that method. */
    if (slice_among(name->text, "send __send__ public_send") && list->first && list->first->kind == OP_TEXT &&
        slice_at(lowering->source, list->first->start) == ':') {
        name->text = list->first->text;
        list->first = list->first->next;
    }
    if (!receiver || (receiver->kind == OP_NAME && slice_is(receiver->text, "Kernel")))
        *op = *lower_make_call(lowering, op, name, list->first);
    else if (slice_among(name->text, "new call"))
        *op = *lower_make_call(lowering, op, receiver, list->first);
    else
        *op = *lower_make_method_call(lowering, op, receiver, lower_translate(name->text, list_ruby_methods),
                                      list->first);
}

/* In `a.b = c`, the target is no call. */
static void fix_assignment(const struct lowering *lowering, struct op *op)
{
    (void)lowering;
    op->kind = slice_is(op->text, "+=") ? OP_APPEND : OP_ASSIGN;
    if (op->first && op->first->kind == OP_CALL) {
        op->first->first->next = op->first->next;
        op->first = op->first->first;
    }
}

/* `a << b` writes to a file and appends to anything else. */
static void fix_binary(const struct lowering *lowering, struct op *op)
{
    if (slice_is(op->text, "<<") && op->first && op->first->next)
        *op = *lower_make_method_call(lowering, op, op->first, SLICE("write"), op->first->next);
    else
        lower_operator(lowering, op);
}

/* A definition or a block, which gives the value of its last statement and may have no body. */
static void fix_function(const struct lowering *lowering, struct op *op)
{
    struct op *body = op->first;
    while (body && body->next)
        body = body->next;
    if (!body || body->kind == OP_LIST || (body == op->first && body->kind == OP_NAME))
        lower_append(op, lower_make(lowering, op, OP_BLOCK, NULL, NULL));
    else
        lower_return_last(lowering, body);
}

/* `def self.name` */
static void fix_singleton(const struct lowering *lowering, struct op *op)
{
    op->first = op->first ? op->first->next : NULL;
    fix_function(lowering, op);
}

/* `->(parameters) { body }`, whose body has arrived as a function of its own. */
static void fix_lambda(const struct lowering *lowering, struct op *op)
{
    (void)lowering;
    struct op **body = op->first && op->first->next ? &op->first->next : &op->first;
    if (*body && (*body)->kind == OP_FUNCTION)
        *body = (*body)->first;
}

/* The text of `<<END` stands after the line that uses it, and is put in the marker's place. */
static struct op *find_marker(struct op *op)
{
    if (op->kind == OP_NUMBER && slice_starts(op->text, "<<"))
        return op;
    struct op *marker = NULL;
    for (struct op *child = op->kind == OP_BLOCK ? NULL : op->first; child && !marker; child = child->next)
        marker = find_marker(child);
    return marker;
}

static void fix_document(const struct lowering *lowering, struct op *op)
{
    (void)lowering;
    op->text = SLICE("<<");
}

static void fix_statements(const struct lowering *lowering, struct op *op)
{
    (void)lowering;
    for (struct op *statement = op->first; statement && statement->next;) {
        struct op *next = statement->next;
        struct op *marker = next->kind == OP_JOIN && slice_is(next->text, "<<") ? find_marker(statement) : NULL;
        if (marker) {
            marker->kind = OP_JOIN;
            marker->first = next->first;
            statement->next = next->next;
        } else {
            statement = next;
        }
    }
}

static const struct node_rule rules[] = {
    {"comment heredoc_end exceptions uninterpreted empty_statement", OP_SKIP, NULL},
    {"identifier constant global_variable class_variable self", OP_NAME, NULL},
    {"instance_variable", OP_NAME, fix_field},
    {"integer float regex heredoc_beginning", OP_NUMBER, NULL},
    {"string_content heredoc_content escape_sequence", OP_TEXT, fix_content},
    {"simple_symbol hash_key_symbol", OP_TEXT, fix_symbol},
    {"string chained_string bare_string delimited_symbol", OP_JOIN, fix_string},
    {"heredoc_body", OP_JOIN, fix_document},
    {"subshell", OP_JOIN, lower_backticks},
    {"binary", OP_GROUP, fix_binary},
    {"conditional", OP_GROUP, lower_ternary},
    {"array hash string_array argument_list method_parameters block_parameters lambda_parameters left_assignment_list "
     "right_assignment_list destructured_parameter",
     OP_LIST, NULL},
    {"pair", OP_PAIR, NULL},
    {"splat_parameter hash_splat_parameter", OP_REST, NULL},
    {"scope_resolution", OP_GROUP, fix_scope},
    {"element_reference", OP_INDEX, NULL},
    {"call", OP_CALL, fix_call},
    {"assignment operator_assignment optional_parameter keyword_parameter", OP_ASSIGN, fix_assignment},
    {"method block do_block", OP_FUNCTION, fix_function},
    {"singleton_method", OP_FUNCTION, fix_singleton},
    {"lambda", OP_FUNCTION, fix_lambda},
    {"class module", OP_CLASS, NULL},
    {"return", OP_RETURN, fix_return},
    {"program body_statement block_body begin then else do ensure", OP_BLOCK, fix_statements},
    {"if unless elsif case when rescue if_modifier unless_modifier", OP_BRANCH, NULL},
    {"while until while_modifier until_modifier", OP_LOOP, NULL},
    {"for", OP_EACH, NULL},
    {NULL, OP_GROUP, NULL},
};

const struct TSLanguage *tree_sitter_ruby(void);

const struct front_end ruby_front_end = {
    .grammar = tree_sitter_ruby,
    .rules = rules,
    .library = LIBRARY_RUBY,
    .calls_by_name = true,
    .self = "self",
    .hole = "hole",
    .module_endings = (const char *const[]){".rb", "", NULL},
    .imports_bare_names = true,
    .imports_all_names = true,
    .code_options = "-e",
    .value_options = "-r -I -C",
};
