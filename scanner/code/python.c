/* The Python front end. */
#include "scanner/code/lower.h"
#include "scanner/text/escapes.h"

static struct slice as_written(struct arena *arena, struct slice text)
{
    (void)arena;
    return text;
}

static void fix_string(const struct lowering *lowering, struct op *op)
{
    struct slice source = slice_range(lowering->source, op->start, op->end);
    struct slice prefix = slice_range(source, 0, slice_span_until(source, "'\""));
    size_t quotes = slice_among(slice_range(source, prefix.len, prefix.len + 3), "''' \"\"\"") ? 3 : 1;
    bool raw = slice_span_until(prefix, "rR") < prefix.len;
    lower_template(lowering, op, prefix.len + quotes, quotes, raw ? as_written : escapes_undo);
}

/* `value as target` */
static void fix_as(const struct lowering *lowering, struct op *op)
{
    if (op->first && op->first->next)
        *op = *lower_make(lowering, op, OP_ASSIGN, op->first->next, op->first);
}

/* `a if condition else b` */
static void fix_conditional(const struct lowering *lowering, struct op *op)
{
    struct op *condition = op->first ? op->first->next : NULL;
    if (!condition)
        return;
    struct op *otherwise = condition->next;
    op->first->next = lower_make(lowering, op, OP_TEST, condition, NULL);
    op->first->next->next = otherwise;
}

/* `[body for target in collection]`: the body moves inside the last loop, and each loop inside the one before. */
static void fix_comprehension(const struct lowering *lowering, struct op *op)
{
    struct op *body = op->first, **tail = &op->first;
    (void)lowering;
    if (!body)
        return;
    for (struct op *clause = body->next, *next; clause; clause = next) {
        next = clause->next;
        clause->next = NULL;
        *tail = clause;
        tail = clause->kind == OP_EACH ? &clause->first : &clause->next;
        while (*tail)
            tail = &(*tail)->next;
    }
    body->next = NULL;
    *tail = body;
}

/* Each name becomes an assignment. An alias arrives as a pair. */
static void fix_import(const struct lowering *lowering, struct op *op)
{
    struct op *from = slice_is(op->text, "from") ? op->first : NULL, *names = from ? from->next : op->first;
    struct op **tail = &op->first;
    for (struct op *item = names, *next; item; item = next) {
        next = item->next;
        bool aliased = item->kind == OP_PAIR && item->first && item->first->next;
        struct op *name = aliased ? item->first : item;
        struct op *target = lower_make(lowering, aliased ? name->next : name, OP_NAME, NULL, NULL);
        struct op *value = lower_make(lowering, from ? from : name, OP_IMPORT, NULL, NULL);
        struct slice inner;
        if (from)
            value = lower_make(lowering, item, OP_MEMBER, value, lower_make(lowering, name, OP_NAME, NULL, NULL));
        else if (!aliased && slice_cut(name->text, '.', &target->text, &inner))
            value->text = target->text;
        *tail = lower_make(lowering, op, OP_ASSIGN, target, value);
        tail = &(*tail)->next;
    }
    *tail = NULL;
}

static const struct node_rule rules[] = {
    {"comment type type_parameter string_start string_content string_end format_specifier type_conversion "
     "line_continuation future_import_statement global_statement nonlocal_statement pass_statement keyword_separator "
     "positional_separator",
     OP_SKIP, NULL},
    {"identifier dotted_name relative_import slice wildcard_import", OP_NAME, NULL},
    {"integer", OP_NUMBER, NULL},
    {"string", OP_JOIN, fix_string},
    {"concatenated_string", OP_JOIN, NULL},
    {"binary_operator boolean_operator", OP_GROUP, lower_operator},
    {"comparison_operator not_operator if_clause assert_statement", OP_TEST, NULL},
    {"conditional_expression", OP_GROUP, fix_conditional},
    {"list tuple set dictionary argument_list parameters lambda_parameters pattern_list tuple_pattern list_pattern "
     "expression_list",
     OP_LIST, NULL},
    {"pair keyword_argument aliased_import", OP_PAIR, NULL},
    {"list_comprehension set_comprehension dictionary_comprehension generator_expression", OP_GROUP, fix_comprehension},
    {"list_splat_pattern dictionary_splat_pattern", OP_REST, NULL},
    {"attribute", OP_MEMBER, NULL},
    {"subscript", OP_INDEX, NULL},
    {"call", OP_CALL, lower_call},
    {"assignment named_expression default_parameter typed_default_parameter", OP_ASSIGN, NULL},
    {"augmented_assignment", OP_APPEND, NULL},
    {"as_pattern", OP_GROUP, fix_as},
    {"function_definition lambda", OP_FUNCTION, NULL},
    {"class_definition", OP_CLASS, NULL},
    {"return_statement yield", OP_RETURN, NULL},
    {"block with_statement", OP_BLOCK, NULL},
    {"if_statement except_clause match_statement", OP_BRANCH, NULL},
    {"while_statement", OP_LOOP, NULL},
    {"for_statement for_in_clause", OP_EACH, NULL},
    {"import_statement import_from_statement", OP_BLOCK, fix_import},
    {NULL, OP_GROUP, NULL},
};

const struct TSLanguage *tree_sitter_python(void);

const struct front_end python_front_end = {
    .grammar = tree_sitter_python,
    .rules = rules,
    .self = "self",
    .hole = "hole",
    .joins_argument = true,
    .request_has_method = true,
    .module_endings = (const char *const[]){".py", "/__init__.py", NULL},
    .imports_bare_names = true,
    .imports_by_dots = true,
    .code_options = "-c",
    .value_options = "-W -X",
};
