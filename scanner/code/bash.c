/* The shell front end. */
#include "scanner/code/lower.h"
#include "scanner/text/escapes.h"

static struct slice drop_backslashes(struct arena *arena, struct slice text, const char *before)
{
    struct buffer out = {.arena = arena};
    struct slice plain, escaped;
    if (slice_find_byte(text, '\\') == SLICE_NONE)
        return text;
    while (slice_cut(text, '\\', &plain, &text) && slice_take(&text, 1, &escaped)) {
        buffer_add(&out, plain);
        buffer_repeat(&out, '\\', before && !slice_only(escaped, before));
        buffer_add(&out, slice_is(escaped, "\n") ? SLICE("") : escaped);
    }
    buffer_add(&out, plain);
    return buffer_slice(&out);
}

static struct slice unescape_quoted(struct arena *arena, struct slice text)
{
    return drop_backslashes(arena, text, "$`\"\\\n");
}

static void fix_word(const struct lowering *lowering, struct op *op)
{
    op->text = drop_backslashes(lowering->arena, op->text, NULL);
}

static void fix_single_quotes(const struct lowering *lowering, struct op *op)
{
    bool escapes = slice_take_prefix(&op->text, "$");
    op->text = slice_range(op->text, 1, op->text.len - 1);
    if (escapes)
        op->text = escapes_undo(lowering->arena, op->text);
}

static void fix_double_quotes(const struct lowering *lowering, struct op *op)
{
    /* The grammar counts the spaces before a substitution as part of it. */
    for (struct op *child = op->first; child; child = child->next)
        child->start += (uint32_t)slice_span(slice_range(lowering->source, child->start, child->end), SET_SPACE);
    lower_template(lowering, op, 1, 1, unescape_quoted);
}

static void fix_document_body(const struct lowering *lowering, struct op *op)
{
    lower_template(lowering, op, 0, 0, unescape_quoted);
}

/* The body comes last in the source, after whatever follows the marker on its line. */
static void fix_document(const struct lowering *lowering, struct op *op)
{
    struct op **link = &op->first;
    (void)lowering;
    op->text = SLICE("<<<");
    while (*link && (*link)->next)
        link = &(*link)->next;
    if (link == &op->first)
        return;
    struct op *body = *link;
    *link = NULL;
    body->next = op->first;
    op->first = body;
}

/* What goes to standard error is no flow. */
static void fix_redirect(const struct lowering *lowering, struct op *op)
{
    if (slice_starts(slice_from(lowering->source, op->start), "2>"))
        op->kind = OP_SKIP;
}

/* `for NAME in WORD... BODY` */
static void fix_for(const struct lowering *lowering, struct op *op)
{
    if (!op->first || !op->first->next)
        return;
    struct op *list = lower_make(lowering, op, OP_LIST, NULL, NULL), **link = &list->first;
    for (*link = op->first->next; (*link)->next;)
        link = &(*link)->next;
    list->next = *link;
    *link = NULL;
    op->first->next = list;
}

static void fix_function(const struct lowering *lowering, struct op *op)
{
    (void)lowering;
    if (op->first)
        op->first->kind = OP_NAME;
}

/* ${NAME:-DEFAULT} keeps its default. The words of other forms are patterns, not values. */
static void fix_expansion(const struct lowering *lowering, struct op *op)
{
    struct slice after = op->first ? slice_from(lowering->source, op->first->end) : SLICE("");
    slice_take_prefix(&after, ":");
    if (op->first && !slice_starts(after, "-") && !slice_starts(after, "="))
        op->first->next = NULL;
}

/* `NAME=` and `NAME+=VALUE` */
static void fix_assignment(const struct lowering *lowering, struct op *op)
{
    op->kind = slice_is(op->text, "+=") ? OP_APPEND : OP_ASSIGN;
    if (op->first && !op->first->next) {
        op->first->next = lower_make(lowering, op, OP_TEXT, NULL, NULL);
        op->first->next->text = SLICE("");
    }
}

static const struct node_rule rules[] = {
    {"comment string_content heredoc_start heredoc_end heredoc_content file_descriptor test_operator", OP_SKIP, NULL},
    {"word number extglob_pattern regex brace_expression", OP_TEXT, fix_word},
    {"raw_string ansi_c_string", OP_TEXT, fix_single_quotes},
    {"string", OP_JOIN, fix_double_quotes},
    {"concatenation", OP_JOIN, NULL},
    {"variable_name special_variable_name", OP_NAME, NULL},
    {"simple_expansion expansion", OP_VARIABLE, fix_expansion},
    {"subscript", OP_INDEX, NULL},
    {"array", OP_LIST, NULL},
    {"command_substitution", OP_CAPTURE, NULL},
    {"process_substitution", OP_STREAM, NULL},
    {"command", OP_COMMAND, NULL},
    {"pipeline", OP_PIPE, NULL},
    {"redirected_statement", OP_REDIRECTED, NULL},
    {"file_redirect herestring_redirect", OP_REDIRECT, fix_redirect},
    {"heredoc_redirect", OP_REDIRECT, fix_document},
    {"heredoc_body", OP_JOIN, fix_document_body},
    {"variable_assignment", OP_ASSIGN, fix_assignment},
    {"function_definition", OP_FUNCTION, fix_function},
    {"compound_statement subshell do_group declaration_command list", OP_BLOCK, NULL},
    {"if_statement case_statement c_style_for_statement", OP_BRANCH, NULL},
    {"while_statement", OP_LOOP, NULL},
    {"for_statement", OP_EACH, fix_for},
    {"test_command arithmetic_expansion unset_command", OP_TEST, NULL},
    {NULL, OP_GROUP, NULL},
};

const struct TSLanguage *tree_sitter_bash(void);

const struct front_end bash_front_end = {
    .grammar = tree_sitter_bash,
    .rules = rules,
    .is_shell = true,
    .hole = "${hole}",
    .module_endings = (const char *const[]){"", NULL},
    .imports_bare_names = true,
    .code_options = "-c -lc -ic -ec",
    .value_options = "-o -O -eo -euo --rcfile --init-file",
};
