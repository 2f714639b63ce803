/* The JavaScript and TypeScript front end. */
#include "scanner/code/lower.h"
#include "scanner/text/escapes.h"

static void fix_string(const struct lowering *lowering, struct op *op)
{
    lower_template(lowering, op, 1, 1, escapes_undo);
}

/* `{name}` is `{name: name}`. */
static void fix_shorthand(const struct lowering *lowering, struct op *op)
{
    *op = *lower_make(lowering, op, OP_PAIR, lower_make(lowering, op, OP_NAME, NULL, NULL),
                      lower_make(lowering, op, OP_NAME, NULL, NULL));
}

/* In `x => body`, x is not the function's name. */
static void fix_arrow(const struct lowering *lowering, struct op *op)
{
    if (!op->first || op->first->kind != OP_NAME || !op->first->next)
        return;
    struct op *body = op->first->next;
    op->first = lower_make(lowering, op, OP_LIST, op->first, NULL);
    op->first->next = body;
}

/* `name` or `name as alias`, as the pattern `{name: alias}`. */
static void fix_specifier(const struct lowering *lowering, struct op *op)
{
    if (op->first && !op->first->next)
        op->first->next = lower_make(lowering, op->first, OP_NAME, NULL, NULL);
}

/* Each thing that it binds becomes an assignment from the module. */
static void fix_import(const struct lowering *lowering, struct op *op)
{
    const struct op *source = op_last(op);
    struct op *clause = op->first, **tail = &op->first;
    if (!source || source->kind != OP_TEXT)
        return;
    for (struct op *target = clause == source ? NULL : clause->first, *next; target; target = next) {
        next = target->next;
        *tail = lower_make(lowering, op, OP_ASSIGN, target, lower_make(lowering, source, OP_IMPORT, NULL, NULL));
        tail = &(*tail)->next;
    }
    *tail = lower_make(lowering, source, OP_IMPORT, NULL, NULL);
}

/* `export ... from "module"`, taken as exporting all of it. */
static void fix_export(const struct lowering *lowering, struct op *op)
{
    const struct op *source = op_last(op);
    if (source && source->kind == OP_TEXT)
        *op = *lower_make(lowering, op, OP_INHERIT, lower_make(lowering, source, OP_IMPORT, NULL, NULL), NULL);
}

static const struct node_rule rules[] = {
    {"comment hash_bang_line string_fragment escape_sequence optional_chain empty_statement jsx_text type_annotation "
     "type_arguments type_parameters interface_declaration type_alias_declaration accessibility_modifier "
     "override_modifier ambient_declaration implements_clause method_signature function_signature import_attribute "
     "predefined_type generic_type object_type union_type array_type type_predicate_annotation",
     OP_SKIP, NULL},
    {"identifier property_identifier private_property_identifier type_identifier this import", OP_NAME, NULL},
    {"shorthand_property_identifier shorthand_property_identifier_pattern", OP_NAME, fix_shorthand},
    {"number regex", OP_NUMBER, NULL},
    {"string", OP_TEXT, fix_string},
    {"template_string", OP_JOIN, fix_string},
    {"binary_expression", OP_GROUP, lower_operator},
    {"unary_expression update_expression", OP_TEST, NULL},
    {"ternary_expression", OP_GROUP, lower_ternary},
    {"array object arguments formal_parameters array_pattern object_pattern import_clause named_imports", OP_LIST,
     NULL},
    {"pair pair_pattern", OP_PAIR, NULL},
    {"import_specifier", OP_PAIR, fix_specifier},
    {"rest_pattern", OP_REST, NULL},
    {"export_statement", OP_GROUP, fix_export},
    {"member_expression", OP_MEMBER, NULL},
    {"subscript_expression", OP_INDEX, NULL},
    {"call_expression new_expression", OP_CALL, lower_call},
    {"variable_declarator assignment_expression assignment_pattern object_assignment_pattern required_parameter "
     "optional_parameter field_definition public_field_definition",
     OP_ASSIGN, NULL},
    {"augmented_assignment_expression", OP_APPEND, NULL},
    {"function_declaration function_expression generator_function generator_function_declaration method_definition",
     OP_FUNCTION, NULL},
    {"arrow_function", OP_FUNCTION, fix_arrow},
    {"class class_declaration abstract_class_declaration", OP_CLASS, NULL},
    {"return_statement yield_expression", OP_RETURN, NULL},
    {"statement_block class_body", OP_BLOCK, NULL},
    {"if_statement switch_statement catch_clause for_statement", OP_BRANCH, NULL},
    {"while_statement do_statement", OP_LOOP, NULL},
    {"for_in_statement", OP_EACH, NULL},
    {"import_statement", OP_BLOCK, fix_import},
    {NULL, OP_GROUP, NULL},
};

const struct TSLanguage *tree_sitter_javascript(void), *tree_sitter_typescript(void);

static const char *const module_endings[] = {"", ".js", ".ts", ".mjs", ".cjs", "/index.js", "/index.ts", NULL};

#define FRONT_END(its_grammar) \
    { \
        .grammar = (its_grammar), .rules = rules, .self = "this", .hole = "hole", .module_endings = module_endings, \
        .code_options = "-c -e -r -p --eval", .value_options = "--require --import --loader" \
    }
const struct front_end javascript_front_end = FRONT_END(tree_sitter_javascript),
                       typescript_front_end = FRONT_END(tree_sitter_typescript);
