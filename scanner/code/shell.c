/* Shell commands, pipes, redirections and variables. A command adds what it prints to the frame's output. */
#include "scanner/code/machine.h"

enum { LONGEST_SEARCHED = 64 * 1024 };

static void print(struct machine *m, const struct value *output)
{
    const struct value *earlier = m->frame.output;
    if (!earlier)
        m->frame.output = output;
    else if (value_has_text(earlier) && earlier->text.len + output->text.len < 512)
        m->frame.output = value_join(m->arena, earlier, "\n", output);
    else
        m->frame.output = value_absorb(m->arena, value_derive(m->arena, earlier), output);
}

/* Runs `op` with `input`, and gives what it printed instead of passing that on. */
static const struct value *capture(struct machine *m, const struct op *op, bool children, const struct value *input)
{
    const struct value *outer_input = m->frame.input, *outer_output = m->frame.output;
    m->frame.input = input;
    m->frame.output = NULL;
    for (const struct op *each = children ? op->first : op; each; each = children ? each->next : NULL)
        evaluate(m, each);
    const struct value *output = m->frame.output;
    m->frame.input = outer_input;
    m->frame.output = outer_output;
    return output ? output : value_unknown;
}

static bool is_input(const struct op *redirect)
{
    return slice_starts(redirect->text, "<");
}

static const struct value *redirected_input(struct machine *m, const struct op *op)
{
    const struct value *input = m->frame.input;
    OP_EACH_CHILD (redirect, op) {
        if (redirect->kind != OP_REDIRECT || !redirect->first || !is_input(redirect))
            continue;
        const struct value *source = evaluate(m, redirect->first);
        m->span = (struct span){op->start, op->end};
        input = slice_is(redirect->text, "<<<") ? source : source_file(m, source);
    }
    return input;
}

/* Gives what is left for the frame's output, or NULL. */
static const struct value *redirect_output(struct machine *m, const struct op *first, const struct op *whole,
                                           const struct value *output)
{
    for (const struct op *redirect = first; redirect && output; redirect = redirect->next) {
        if (redirect->kind == OP_PIPE && redirect != whole->first) {
            output = capture(m, redirect, false, output);
        } else if (redirect->kind == OP_REDIRECT && redirect->first && is_input(redirect)) {
            output = redirect_output(m, redirect->first->next, whole, output);
        } else if (redirect->kind == OP_REDIRECT && redirect->first) {
            const struct value *target = evaluate(m, redirect->first);
            m->span = (struct span){whole->start, whole->end};
            sink_write(m, target, output);
            return NULL;
        }
    }
    return output;
}

/* An unquoted variable or array becomes several words. */
static void add_words(struct machine *m, struct values *words, const struct op *op, const struct value *value)
{
    if (value->count && !value_has_text(value)) {
        for (size_t i = 0; i < MIN(value->count, 64); i++)
            LIST_PUSH(m->arena, words, value->items[i]);
    } else if (op->kind == OP_VARIABLE && !value->taints && slice_contains(slice_range(value->text, 0, 512), " ")) {
        for (struct slice rest = slice_range(value->text, 0, 512), word; slice_next_word(&rest, SET_SPACE, &word);)
            LIST_PUSH(m->arena, words, value_text(m->arena, word));
    } else {
        LIST_PUSH(m->arena, words, value);
    }
}

static void evaluate_command(struct machine *m, const struct op *op, const struct op *whole)
{
    struct values words = {0};
    OP_EACH_CHILD (child, op) {
        const struct value *value = child->kind == OP_REDIRECT ? NULL : evaluate(m, child);
        if (!value || child->kind == OP_ASSIGN)
            continue;
        /* A string that stood elsewhere is a command after all. */
        if (!words.count && child->kind == OP_VARIABLE && machine_is(m, TERM_RISKY_CODE, value->text))
            sink_match_patterns(m, machine_site(m), value->text, machine_in_example(m));
        add_words(m, &words, child, value);
    }
    const struct value *input = redirected_input(m, op);
    /* A finding about what came down a pipe marks all of the pipe. */
    m->span = (struct span){whole->start, op->end};
    const struct value *output = redirect_output(m, op->first, op, program_run(m, words, input));
    if (output)
        print(m, output);
}

/* The grammar hangs the last stage's redirections on the whole pipe. `redirected` is that statement, or NULL. */
static void evaluate_pipe(struct machine *m, const struct op *op, const struct op *redirected)
{
    const struct value *outer_input = m->frame.input, *outer_output = m->frame.output;
    OP_EACH_CHILD (stage, op) {
        m->frame.output = NULL;
        if (redirected && !stage->next)
            m->frame.input = redirected_input(m, redirected);
        if (stage->kind == OP_COMMAND)
            evaluate_command(m, stage, op);
        else
            evaluate(m, stage);
        m->frame.input = m->frame.output ? m->frame.output : value_unknown;
    }
    const struct value *output = m->frame.input;
    m->frame.input = outer_input;
    m->frame.output = outer_output;
    print(m, output ? output : value_unknown);
}

static const struct value *capture_redirected(struct machine *m, const struct op *op)
{
    if (!op->first || op->first->kind == OP_REDIRECT)
        return value_unknown;
    if (op->first->kind != OP_PIPE)
        return capture(m, op->first, false, redirected_input(m, op));
    const struct value *outer_output = m->frame.output;
    m->frame.output = NULL;
    evaluate_pipe(m, op->first, op);
    const struct value *output = m->frame.output;
    m->frame.output = outer_output;
    return output;
}

/* A function may set a variable that another reads. One that is named like a key may be the user's all the same. */
static bool is_set_somewhere(struct machine *m, struct slice name)
{
    struct slice code = m->frame.unit->text->bytes;
    if (code.len > LONGEST_SEARCHED || machine_is(m, TERM_KEY_NAME, name) || slice_among(name, "HOME USER"))
        return false;
    for (size_t at; (at = slice_find(code, name)) != SLICE_NONE; code = slice_from(code, at + name.len)) {
        struct slice before = slice_strip_end(slice_range(code, 0, at), " \t"), after = slice_from(code, at + name.len);
        if (slice_ends(before, "\n") && slice_starts(after, "=") &&
            !slice_span(slice_strip(slice_range(after, 1, 3), "\""), "$"))
            return !m->frame.unit->in_document;
        if (slice_ends(before, "\n") && (slice_starts(after, "=$(") || slice_starts(after, "=\"$(")))
            return true;
    }
    return false;
}

static const struct value *evaluate_variable(struct machine *m, const struct op *op)
{
    if (!op->first)
        return value_unknown;
    struct slice name = op->first->kind == OP_INDEX && op->first->first ? op->first->first->text : op->first->text;
    const struct value *value = scope_get(m->frame.scope, slice_is(name, "*") ? SLICE("@") : name);
    m->span = (struct span){op->start, op->end};
    if (!value && (slice_only(name, "123456789") || slice_among(name, "@ *")))
        value = machine_taint(m, value_unknown, TAINT_INPUT, SLICE("an argument"), "takes");
    else if (!value)
        value = slice_only(name, SET_UPPER SET_DIGITS "_") && (op->first->next || !is_set_somewhere(m, name))
                    ? source_variable(m, name)
                    : value_unknown;
    for (const struct op *fallback = op->first->next; fallback; fallback = fallback->next)
        value = value_either(m->arena, value, evaluate(m, fallback));
    return value;
}

const struct value *shell_evaluate(struct machine *m, const struct op *op)
{
    const struct value *output;
    struct value *stream;
    switch (op->kind) {
    case OP_COMMAND:
        evaluate_command(m, op, op);
        break;
    case OP_PIPE:
        evaluate_pipe(m, op, NULL);
        break;
    case OP_CAPTURE: /* $(<file) has a redirection and no command */
        output = op->first && op->first->kind == OP_REDIRECT ? redirected_input(m, op) : NULL;
        return output ? output : capture(m, op, true, m->frame.input);
    case OP_STREAM:
        stream = value_copy(m->arena, capture(m, op, true, NULL));
        stream->handle = HANDLE_STREAM;
        return stream;
    case OP_REDIRECTED:
        output = redirect_output(m, op->first, op, capture_redirected(m, op));
        if (output)
            print(m, output);
        break;
    case OP_VARIABLE:
        return evaluate_variable(m, op);
    default:
        break;
    }
    return value_unknown;
}
