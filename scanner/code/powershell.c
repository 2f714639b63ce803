/* The PowerShell front end. A cmdlet becomes a call, and an outside program a shell's command. Names are put in lower
 * case, and paths get forward slashes. */
#include "generated/rule_lists.h"
#include "lib/base/ascii.h"
#include "lib/base/buffer.h"
#include "lib/skill/limits.h"
#include "scanner/code/front_end.h"
#include "scanner/code/lower.h"

/* A command's words, a word's pieces and a pipeline's stages are nested as they are lowered, so they count as depth. */
static bool within_bounds(const struct lowering *lowering, size_t count)
{
    *lowering->too_deep = *lowering->too_deep || count >= LIMIT_CODE_DEPTH;
    return count < LIMIT_CODE_DEPTH;
}

/* The grammar cannot read a bare path that starts with a variable, such as $HOME\a. With this in place of the dollar
 * sign it is an ordinary word. */
#define PATH_VARIABLE "^"

static struct slice mark_paths(struct arena *arena, struct slice source)
{
    struct buffer out = {.arena = arena};
    bool is_quoted = false;
    buffer_add(&out, source);
    for (size_t i = 1; i < source.len; i++) {
        is_quoted = source.ptr[i] != '\n' && is_quoted != (source.ptr[i] == '"');
        if (source.ptr[i] != '$' || source.ptr[i - 1] != ' ' || is_quoted)
            continue;
        struct slice name = slice_from(source, i + 1), after = slice_from(name, slice_span(name, SET_ALNUM "_:"));
        if (slice_starts(after, "\\") ||
            (slice_starts(after, "/") && slice_span(slice_from(after, 1), SET_LOWER SET_UPPER ".")))
            out.bytes[i] = PATH_VARIABLE[0];
    }
    return buffer_slice(&out);
}

static struct slice unescape(struct arena *arena, struct slice text)
{
    struct buffer out = {.arena = arena};
    for (size_t i = 0; i < text.len; i++) {
        bool is_escaped = text.ptr[i] == '`';
        i += is_escaped;
        int byte = slice_at(text, i);
        buffer_add_byte(&out, (char)(is_escaped && byte == 'n' ? '\n' : byte == '\\' ? '/' : byte));
    }
    return buffer_slice(&out);
}

/* A name means the same with backticks in it, with System. before it and with .exe after it. */
static struct slice plain_name(const struct lowering *lowering, struct slice text)
{
    struct buffer out = {.arena = lowering->arena};
    for (struct slice part; slice_next(&text, '`', &part);)
        buffer_add(&out, part);
    struct slice name = arena_lower(lowering->arena, buffer_slice(&out));
    slice_take_prefix(&name, "system.");
    slice_take_suffix(&name, ".exe");
    return name;
}

static void fix_name(const struct lowering *lowering, struct op *op)
{
    op->text = plain_name(lowering, op->text);
}

static void fix_variable(const struct lowering *lowering, struct op *op)
{
    struct slice scope, name = arena_lower(lowering->arena, slice_strip(op->text, "$@{}"));
    if (!slice_cut(name, ':', &scope, &name)) {
        name = scope;
        scope = SLICE("");
    }
    if (!slice_is(scope, "env") && !slice_is(name, "home")) {
        op->text =
            slice_of(arena_printf(lowering->arena, "$%.*s", SLICE_ARGS(slice_is(name, "psitem") ? SLICE("_") : name)));
        return;
    }
    struct buffer upper = {.arena = lowering->arena};
    for (size_t i = 0; i < name.len; i++)
        buffer_add_byte(&upper, (char)ascii_to_upper(slice_at(name, i)));
    *op = *lower_make_named_call(lowering, op, "environment.getenvironmentvariable",
                                 lower_leaf(lowering, op, OP_TEXT, buffer_slice(&upper)));
}

/* A bare word, in which variables are expanded as they are in a string. */
static void fix_word(const struct lowering *lowering, struct op *op)
{
    struct slice rest = op->text, literal, name;
    if (slice_among_nocase(rest, "env: env:\\ env:/ env:* env:\\*")) {
        *op = *lower_leaf(lowering, op, OP_NAME, SLICE("env:"));
        return;
    }
    if (slice_take_prefix(&rest, PATH_VARIABLE))
        rest = slice_of(arena_printf(lowering->arena, "$%.*s", SLICE_ARGS(rest)));
    if (!slice_contains(rest, "$") || rest.len > LIMIT_PATH_BYTES) {
        op->text = unescape(lowering->arena, rest);
        return;
    }
    op->kind = OP_JOIN;
    while (slice_cut(rest, '$', &literal, &rest) && slice_take(&rest, slice_span(rest, SET_ALNUM "_:"), &name)) {
        struct op *variable = lower_leaf(lowering, op, OP_NAME, name);
        fix_variable(lowering, variable);
        lower_append(op, lower_leaf(lowering, op, OP_TEXT, unescape(lowering->arena, literal)));
        lower_append(op, variable);
    }
    lower_append(op, lower_leaf(lowering, op, OP_TEXT, unescape(lowering->arena, literal)));
}

static void fix_verbatim(const struct lowering *lowering, struct op *op)
{
    size_t quotes = 1 + slice_starts(op->text, "@");
    op->text = unescape(lowering->arena, slice_range(op->text, quotes, op->text.len - quotes));
}

static void fix_string(const struct lowering *lowering, struct op *op)
{
    size_t quotes = 1 + (slice_at(lowering->source, op->start) == '@');
    lower_template(lowering, op, quotes, quotes, unescape);
}

/* Every level of precedence is a node, with one child if its operator is not there. */
static void fix_operator(const struct lowering *lowering, struct op *op)
{
    struct op *left = op->first, *operator= left ? left->next : NULL;
    if (!operator)
        return;
    struct slice method = lower_translate(operator->text, "-f=format -join=join -replace=replace -split=split");
    if (operator->kind == OP_NAME && !slice_equal(method, operator->text)) {
        struct op *right = operator->next;
        *op =
            *lower_make_method_call(lowering, op, left, method, right && right->kind == OP_LIST ? right->first : right);
    } else {
        op->kind = slice_is(op->text, "+") ? OP_JOIN : OP_TEST;
    }
}

static void fix_commas(const struct lowering *lowering, struct op *op)
{
    (void)lowering;
    op->kind = op->first && op->first->next ? OP_LIST : OP_GROUP;
}

/* `[type]value` */
static void fix_cast(const struct lowering *lowering, struct op *op)
{
    struct op *type = op->first;
    op->first = type ? type->next : NULL;
    if (type && slice_starts(type->text, "char"))
        *op = *lower_make_named_call(lowering, op, "char", op->first);
}

static void fix_type(const struct lowering *lowering, struct op *op)
{
    op->text = plain_name(lowering, slice_strip(op->text, "[]"));
}

/* `object.name(arguments)` and `[type]::name(arguments)` */
static void fix_invocation(const struct lowering *lowering, struct op *op)
{
    struct op *name = op->first ? op->first->next : NULL;
    if (!name)
        return;
    struct op *argument = name->next ? name->next->first : NULL;
    argument = argument && argument->kind == OP_LIST && slice_is(argument->text, ",") ? argument->first : argument;
    if (slice_among(name->text, "new invoke"))
        *op = *lower_make_call(lowering, op, op->first, argument);
    else
        *op = *lower_make_method_call(lowering, op, op->first, lower_translate(name->text, list_powershell_methods),
                                      argument);
}

/* `target operator value`. Setting $env:NAME is left as a test of the value. */
static void fix_assignment(const struct lowering *lowering, struct op *op)
{
    (void)lowering;
    struct op *operator= op->first ? op->first->next : NULL;
    if (!operator)
        return;
    op->kind = op->first->kind == OP_CALL ? OP_TEST : slice_is(operator->text, "+=") ? OP_APPEND : OP_ASSIGN;
    op->first->next = operator->next;
    op->first = op->kind == OP_TEST ? operator->next : op->first;
}

/* ---- Commands ---- */

/* What a command's words come to. A cmdlet's main parameters are put in their places, so that they need no names. */
struct parameters {
    struct op *places[2];
    struct op *others; /* a list */
    struct op *output; /* the file that it saves to, or NULL */
};

static bool is_parameter(const struct op *word)
{
    return word->kind == OP_NUMBER && slice_starts(word->text, "-");
}

/* A parameter may be cut short. */
static bool abbreviates(struct slice name, const char *names)
{
    for (struct slice rest = slice_of(names), whole; slice_next(&rest, ' ', &whole);)
        if (name.len > 1 && slice_equal(name, slice_range(whole, 0, name.len)))
            return true;
    return false;
}

static void add_named(const struct lowering *lowering, struct parameters *p, struct slice name, struct op *value)
{
    if (abbreviates(name, list_powershell_first_parameters) && !p->places[0])
        p->places[0] = value;
    else if (abbreviates(name, list_powershell_second_parameters) && !p->places[1])
        p->places[1] = value;
    else if (abbreviates(name, "outfile"))
        p->output = value;
    else
        lower_append(p->others,
                     lower_make(lowering, value, OP_PAIR,
                                lower_leaf(lowering, value, OP_TEXT,
                                           slice_of(arena_printf(lowering->arena, "$%.*s", SLICE_ARGS(name)))),
                                abbreviates(name, "infile attachments")
                                    ? lower_make_named_call(lowering, value, "get-content", value)
                                    : value));
}

/* `words` ends with what was piped in, if anything was. */
static struct parameters read_parameters(const struct lowering *lowering, const struct op *at, struct op *words)
{
    struct parameters p = {.others = lower_make(lowering, at, OP_LIST, NULL, NULL)};
    struct op *unnamed = lower_make(lowering, at, OP_LIST, NULL, NULL);
    for (size_t count = 0; words && within_bounds(lowering, count); count++) {
        struct op *word = words;
        struct slice name =
            arena_lower(lowering->arena, is_parameter(word) ? slice_strip(word->text, "-:") : SLICE(""));
        bool takes_value =
            name.len && word->next && !is_parameter(word->next) && !slice_among(name, list_powershell_switches);
        struct op *value = takes_value ? word->next : word;
        words = value->next;
        value->next = NULL;
        if (takes_value)
            add_named(lowering, &p, name, value);
        else if (!name.len)
            lower_append(unnamed, value);
    }
    for (struct op *word = unnamed->first, *next; word; word = next) {
        next = word->next;
        word->next = NULL;
        if (!p.places[0] || !p.places[1])
            p.places[p.places[0] != NULL] = word;
        else
            lower_append(p.others, word);
    }
    return p;
}

static struct op *call_cmdlet(const struct lowering *lowering, const struct op *at, struct op *name, struct op *words)
{
    struct parameters p = read_parameters(lowering, at, words);
    struct op *arguments = p.others->first;
    if (slice_is(name->text, "new-object") && p.places[0]) {
        name = lower_leaf(lowering, at, OP_NAME, plain_name(lowering, p.places[0]->text));
        p.places[0] = p.places[1] && p.places[1]->kind == OP_LIST ? p.places[1]->first : p.places[1];
        p.places[1] = NULL;
    }
    for (size_t i = COUNT_OF(p.places); i-- > 0;) {
        if (p.places[i]) {
            p.places[i]->next = arguments;
            arguments = p.places[i];
        }
    }
    struct op *call = lower_make_call(lowering, at, name, arguments);
    if (!p.output)
        return call;
    p.output->next = call;
    return lower_make_named_call(lowering, at, "set-content", p.output);
}

/* `command` is an OP_COMMAND whose children are its name and its words. `input` may be NULL. */
static struct op *finish_command(const struct lowering *lowering, const struct op *command, struct op *input)
{
    struct op *name = command->first, *call;
    struct op words = {.first = name->next};
    if (name->kind == OP_FUNCTION) /* ForEach-Object { ... } */
        return input ? lower_make_method_call(lowering, command, input, SLICE("map"), name) : name;
    struct op **link = &words.first;
    while (*link && (*link)->kind != OP_REDIRECT)
        link = &(*link)->next;
    struct op *output = *link ? (*link)->first : NULL;
    *link = *link ? (*link)->next : NULL;
    bool is_program =
        name->kind != OP_NAME || slice_starts(name->text, "$") || slice_contains(name->text, "/") ||
        (apis_function(LIBRARY_POWERSHELL, name->text) == ROLE_NONE && apis_program(name->text) != ROLE_NONE);
    if (slice_is(command->text, ".")) {
        name->kind = name->kind == OP_NAME && !slice_starts(name->text, "$") ? OP_TEXT : name->kind;
        name->next = NULL;
        call = lower_make_named_call(lowering, command, "import-module", name);
    } else if (is_program) {
        name->kind = name->kind == OP_NAME && !slice_starts(name->text, "$") ? OP_TEXT : name->kind;
        struct op *line = lower_make(lowering, command, OP_COMMAND, NULL, NULL);
        line->first = name;
        name->next = words.first;
        if (input) {
            struct op *redirect = lower_make(lowering, command, OP_REDIRECT, input, NULL);
            redirect->text = SLICE("<<<");
            lower_append(line, redirect);
        }
        call = lower_make(lowering, command, OP_CAPTURE, line, NULL);
    } else {
        if (input)
            lower_append(&words, input);
        call = call_cmdlet(lowering, command, name, words.first);
    }
    if (!output)
        return call;
    output->next = call;
    return lower_make_named_call(lowering, command, "set-content", output);
}

/* Pieces with no space between them are one word, as in $HOME\a. */
static void fix_words(const struct lowering *lowering, struct op *op)
{
    size_t joins = 0;
    for (struct op *word = op->first; word && word->next && within_bounds(lowering, joins);) {
        struct op *next = word->next;
        if (word->end != next->start || is_parameter(word) || next->kind == OP_LIST) {
            word = next;
            continue;
        }
        struct op *after = next->next, *head = lower_make(lowering, word, OP_GROUP, NULL, NULL);
        *head = *word;
        *word = *lower_make(lowering, word, OP_JOIN, head, next);
        joins++;
        word->end = next->end;
        word->next = after;
    }
    op->text = SLICE("words");
}

/* `[& or .] name [words]`. The pipeline finishes it, since that knows its input. */
static void fix_command(const struct lowering *lowering, struct op *op)
{
    op->text = SLICE("");
    if (op->first && op->first->kind == OP_NUMBER && op->first->next) {
        op->text = op->first->text;
        op->first = op->first->next;
    }
    if (!op->first) {
        op->kind = OP_SKIP;
        return;
    }
    if (op->first->kind == OP_TEXT)
        *op->first = (struct op){OP_NAME, op->first->start, op->first->end, plain_name(lowering, op->first->text),
                                 NULL,    op->first->next};
    if (op->first->next && slice_is(op->first->next->text, "words"))
        op->first->next = op->first->next->first;
}

static void fix_pipeline(const struct lowering *lowering, struct op *op)
{
    struct op *value = NULL;
    size_t stages = 0;
    for (struct op *stage = op->first, *next; stage && within_bounds(lowering, stages++); stage = next) {
        next = stage->next;
        stage->next = NULL;
        stage->start = op->start;
        if (stage->kind == OP_COMMAND)
            value = finish_command(lowering, stage, value);
        else if (value && stage->kind == OP_REDIRECT && stage->first) /* an expression's output */
            value = lower_make_named_call(lowering, op, "set-content",
                                          lower_make(lowering, op, OP_LIST, stage->first, value)->first);
        else
            value = value ? lower_make(lowering, op, OP_GROUP, value, stage) : stage;
    }
    op->first = value;
}

/* `> file`. What goes to standard error is no flow. */
static void fix_redirection(const struct lowering *lowering, struct op *op)
{
    if (slice_starts(slice_from(lowering->source, op->start), "2>"))
        op->kind = OP_SKIP;
}

/* ---- Functions ---- */

/* The parameters come before the body, from the name's side or from param() inside. A bare block has $_. */
static void fix_function(const struct lowering *lowering, struct op *op)
{
    struct op *name =
        op->first && op->first->kind == OP_NAME && slice_at(lowering->source, op->start) != '{' ? op->first : NULL;
    struct op *body = lower_make(lowering, op, OP_BLOCK, NULL, NULL);
    body->first = name ? name->next : op->first;
    while (body->first && !body->first->next && body->first->kind != OP_LIST && body->first->first &&
           body->first->first->kind == OP_LIST && body->first->kind <= OP_BLOCK)
        body->first = body->first->first;
    struct op *parameters = body->first && body->first->kind == OP_LIST && body->first->next ? body->first : NULL;
    if (parameters)
        body->first = parameters->next;
    else
        parameters =
            lower_make(lowering, op, OP_LIST, name ? NULL : lower_leaf(lowering, op, OP_NAME, SLICE("$_")), NULL);
    lower_return_last(lowering, body);
    parameters->next = body;
    op->first = name ? name : parameters;
    if (name)
        name->next = parameters;
}

/* $(...) and @(...) give what their statements do. */
static void fix_subexpression(const struct lowering *lowering, struct op *op)
{
    (void)lowering;
    if (op->first && op->first->kind == OP_BLOCK)
        op->first = op->first->first;
}

static const struct node_rule rules[] = {
    {"comment command_argument_sep attribute_list file_redirection_operator merging_redirection_operator "
     "empty_statement",
     OP_SKIP, NULL},
    {"variable braced_variable", OP_NAME, fix_variable},
    {"simple_name function_name comparison_operator format_operator assignement_operator", OP_NAME, fix_name},
    {"type_literal", OP_NAME, fix_type},
    {"integer_literal real_literal command_parameter command_invokation_operator", OP_NUMBER, NULL},
    {"generic_token command_name path_command_name_token", OP_TEXT, fix_word},
    {"verbatim_string_characters verbatim_here_string_characters", OP_TEXT, fix_verbatim},
    {"expandable_string_literal expandable_here_string_literal", OP_JOIN, fix_string},
    {"additive_expression additive_argument_expression comparison_expression comparison_argument_expression "
     "format_expression format_argument_expression logical_expression",
     OP_GROUP, fix_operator},
    {"array_literal_expression argument_expression_list", OP_GROUP, fix_commas},
    {"argument_list hash_literal_body parameter_list", OP_LIST, NULL},
    {"sub_expression array_expression", OP_GROUP, fix_subexpression},
    {"cast_expression", OP_GROUP, fix_cast},
    {"hash_entry", OP_PAIR, NULL},
    {"member_access", OP_MEMBER, NULL},
    {"element_access", OP_INDEX, NULL},
    {"invokation_expression", OP_GROUP, fix_invocation},
    {"assignment_expression", OP_GROUP, fix_assignment},
    {"script_parameter", OP_ASSIGN, NULL},
    {"command_elements", OP_LIST, fix_words},
    {"command", OP_COMMAND, fix_command},
    {"pipeline", OP_GROUP, fix_pipeline},
    {"redirection", OP_REDIRECT, fix_redirection},
    {"function_statement script_block_expression", OP_FUNCTION, fix_function},
    {"flow_control_statement", OP_RETURN, NULL},
    {"statement_list", OP_BLOCK, NULL},
    {"if_statement switch_statement catch_clause for_statement", OP_BRANCH, NULL},
    {"while_statement do_statement", OP_LOOP, NULL},
    {"foreach_statement", OP_EACH, NULL},
    {NULL, OP_GROUP, NULL},
};

const struct TSLanguage *tree_sitter_powershell(void);

const struct front_end powershell_front_end = {
    .grammar = tree_sitter_powershell,
    .rules = rules,
    .library = LIBRARY_POWERSHELL,
    .prepare = mark_paths,
    .self = "$this",
    .hole = "$hole",
    .module_endings = (const char *const[]){"", NULL},
    .imports_bare_names = true,
    .imports_all_names = true,
    .code_options = "-c -Command -command",
    .value_options = "-ExecutionPolicy -ep -WindowStyle -w",
};
