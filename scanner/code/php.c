/* The PHP front end. */
#include "generated/rule_lists.h"
#include "lib/base/buffer.h"
#include "scanner/code/front_end.h"
#include "scanner/code/lower.h"
#include "scanner/text/escapes.h"

/* A page's code lies between <? and ?>. A code block or a string has no tags, and is all code. A ?> inside a string
 * ends nothing, so what follows one is blanked only if it opens with markup. */
static struct slice blank_page(struct arena *arena, struct slice source)
{
    struct buffer out = {.arena = arena};
    for (size_t open; (open = slice_find(source, SLICE("<?"))) != SLICE_NONE;) {
        struct slice tag = slice_from(source, open);
        size_t start = open + (slice_starts_nocase(tag, "<?php") ? 5 : slice_starts(tag, "<?=") ? 3 : 2), end = start;
        buffer_repeat(&out, ' ', start);
        for (int quote = 0; end < source.len && (quote || !slice_starts(slice_from(source, end), "?>")); end++) {
            int byte = slice_at(source, end);
            end += byte == '\\';
            quote = byte == '\n' || byte == quote ? 0 : !quote && (byte == '"' || byte == '\'') ? byte : quote;
        }
        buffer_add(&out, slice_range(source, start, end));
        buffer_repeat(&out, ';', end < source.len);
        source = slice_from(source, end + 1);
        if (!slice_contains(source, "<?") && slice_starts(slice_trim(slice_from(source, 1)), "<")) {
            buffer_repeat(&out, ' ', source.len);
            return buffer_slice(&out);
        }
    }
    if (!out.len)
        return source;
    buffer_repeat(&out, ' ', slice_take_prefix(&source, ">"));
    buffer_add(&out, source);
    return buffer_slice(&out);
}

static void fix_content(const struct lowering *lowering, struct op *op)
{
    op->text = escapes_undo(lowering->arena, op->text);
}

static void fix_string(const struct lowering *lowering, struct op *op)
{
    if (!op->first)
        *op = *lower_leaf(lowering, op, OP_TEXT, SLICE(""));
}

/* Functions and classes are named in any case, and may have a leading backslash. */
static void fix_name(const struct lowering *lowering, struct op *op)
{
    op->text = arena_lower(lowering->arena, slice_strip(op->text, "\\"));
}

static void fix_binary(const struct lowering *lowering, struct op *op)
{
    if (slice_is(op->text, "."))
        op->kind = OP_JOIN;
    else
        lower_operator(lowering, op);
}

/* curl_setopt(handle, option, value) either says where a transfer goes or adds to what it sends. */
static void fix_curl_option(const struct lowering *lowering, struct op *op, struct op *handle)
{
    struct op *option = handle->next, *value = option && option->next ? option->next : option;
    bool is_url = option && slice_is(option->text, "curlopt_url");
    *op = *lower_make_method_call(lowering, op, handle, is_url ? SLICE("connect") : SLICE("send"), value);
}

/* What PHP does to a handle or a string with a function, the analysis knows as a method. */
static void fix_call(const struct lowering *lowering, struct op *op)
{
    lower_call(lowering, op);
    if (op->kind != OP_CALL || !op->first->next->first)
        return;
    struct slice name = op->first->text, method = lower_translate(name, list_php_methods);
    struct op *first = op->first->next->first, *second = first->next;
    if (slice_starts(name, "curl_setopt")) {
        fix_curl_option(lowering, op, first);
    } else if (slice_is(name, "str_replace") && second && second->next) {
        struct op *subject = second->next;
        second->next = NULL;
        *op = *lower_make_method_call(lowering, op, subject, SLICE("replace"), first);
    } else if (op->first->kind == OP_NAME && !slice_equal(method, name)) {
        *op = *lower_make_method_call(lowering, op, first, method, second);
    }
}

/* `object->name(arguments)` and `Class::name(arguments)` */
static void fix_method_call(const struct lowering *lowering, struct op *op)
{
    struct op *name = op->first ? op->first->next : NULL;
    if (name && name->next)
        *op = *lower_make_method_call(lowering, op, op->first, name->text, name->next->first);
}

static void fix_include(const struct lowering *lowering, struct op *op)
{
    *op = *lower_make_named_call(lowering, op, "include", op->first);
}

/* `foreach (collection as [key =>] target) body` */
static void fix_foreach(const struct lowering *lowering, struct op *op)
{
    (void)lowering;
    struct op *collection = op->first, *target = collection ? collection->next : NULL;
    if (!target)
        return;
    collection->next = target->next;
    op->first = target->kind == OP_PAIR && target->first && target->first->next ? target->first->next : target;
    op->first->next = collection;
}

static const struct node_rule rules[] = {
    {"comment php_tag text_interpolation heredoc_start heredoc_end cast_type visibility_modifier static_modifier "
     "abstract_modifier "
     "final_modifier readonly_modifier reference_modifier attribute_list anonymous_function_use_clause primitive_type "
     "named_type optional_type union_type class_interface_clause namespace_use_declaration global_declaration",
     OP_SKIP, NULL},
    {"variable_name", OP_NAME, NULL},
    {"name qualified_name", OP_NAME, fix_name},
    {"integer float", OP_NUMBER, NULL},
    {"string_content escape_sequence nowdoc_string", OP_TEXT, fix_content},
    {"string encapsed_string heredoc_body nowdoc_body", OP_JOIN, fix_string},
    {"shell_command_expression", OP_JOIN, lower_backticks},
    {"binary_expression", OP_GROUP, fix_binary},
    {"unary_op_expression update_expression", OP_TEST, NULL},
    {"conditional_expression", OP_GROUP, lower_ternary},
    {"arguments array_creation_expression formal_parameters list_literal", OP_LIST, NULL},
    {"argument array_element_initializer pair", OP_GROUP, lower_optional_key},
    {"variadic_parameter", OP_REST, NULL},
    {"member_access_expression nullsafe_member_access_expression", OP_MEMBER, NULL},
    {"subscript_expression", OP_INDEX, NULL},
    {"function_call_expression", OP_CALL, fix_call},
    {"object_creation_expression", OP_CALL, lower_call},
    {"member_call_expression nullsafe_member_call_expression scoped_call_expression", OP_GROUP, fix_method_call},
    {"include_expression include_once_expression require_expression require_once_expression", OP_GROUP, fix_include},
    {"assignment_expression simple_parameter const_element", OP_ASSIGN, NULL},
    {"augmented_assignment_expression", OP_APPEND, NULL},
    {"function_definition method_declaration anonymous_function arrow_function", OP_FUNCTION, NULL},
    {"class_declaration trait_declaration", OP_CLASS, NULL},
    {"return_statement", OP_RETURN, NULL},
    {"compound_statement declaration_list colon_block", OP_BLOCK, NULL},
    {"if_statement switch_statement catch_clause for_statement", OP_BRANCH, NULL},
    {"while_statement do_statement", OP_LOOP, NULL},
    {"foreach_statement", OP_EACH, fix_foreach},
    {NULL, OP_GROUP, NULL},
};

const struct TSLanguage *tree_sitter_php_only(void);

const struct front_end php_front_end = {
    .grammar = tree_sitter_php_only,
    .rules = rules,
    .library = LIBRARY_PHP,
    .prepare = blank_page,
    .self = "$this",
    .hole = "$hole",
    .module_endings = (const char *const[]){"", NULL},
    .imports_bare_names = true,
    .imports_all_names = true,
    .code_options = "-r",
    .value_options = "-d -c",
};
