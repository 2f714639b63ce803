/* Functions and classes of the skill's own. A call with something worth following in its arguments runs the body
 * again, a bounded number of times. Any other call takes the result of the first run. */
#include "lib/skill/limits.h"
#include "scanner/code/machine.h"

enum { PLAIN_CALLS = 6, TAINTED_CALLS = 12 };

static const struct op *name_of(const struct op *op)
{
    return op->first && op->first->next && op->first->kind == OP_NAME ? op->first : NULL;
}

const struct value *function_define(struct machine *m, const struct op *op)
{
    struct value *value = value_copy(m->arena, value_unknown);
    if (!op->first)
        return value;
    value->function = ARENA_NEW(m->arena, struct closure);
    *value->function = (struct closure){.op = op, .unit = m->frame.unit, .scope = m->frame.scope};
    LIST_PUSH(m->arena, &m->closures, value->function);
    if (name_of(op)) {
        value->key = op->first->text; /* for a method in an object */
        scope_put(m, m->frame.scope, op->first->text, value);
    }
    return value;
}

/* A class and all its instances share one scope. */
const struct value *function_define_class(struct machine *m, const struct op *op)
{
    struct value *class = value_copy(m->arena, value_unknown);
    struct scope *outer = m->frame.scope;
    size_t first_method = m->closures.count;
    if (!op->first)
        return class;
    if (name_of(op))
        scope_put(m, outer, op->first->text, class);
    class->scope = m->frame.scope = scope_open(m, outer);
    for (const struct op *part = name_of(op) ? op->first->next : op->first; part->next; part = part->next) {
        const struct value *bases = evaluate(m, part);
        for (size_t i = 0; i <= bases->count; i++)
            scope_inherit(m, i < bases->count ? bases->items[i] : bases);
    }
    evaluate(m, op_last(op));
    m->frame.scope = outer;
    /* A method sees its siblings only through the instance, so `open` or `fetch` in it is still the library's. */
    struct scope *with_instance = scope_open(m, machine_front_end(m)->calls_by_name ? class->scope : outer);
    scope_put(m, with_instance, slice_of(machine_front_end(m)->self), class);
    for (size_t i = first_method; i < m->closures.count; i++)
        if (m->closures.items[i]->scope == class->scope)
            m->closures.items[i]->scope = with_instance;
    return class;
}

static const struct value *keyword_argument(const struct value *arguments, struct slice name)
{
    for (size_t i = 0; i < MIN(arguments->count, 32); i++)
        if (name.len && slice_equal(arguments->items[i]->key, name))
            return arguments->items[i];
    return NULL;
}

static void bind_parameters(struct machine *m, const struct op *function, const struct value *arguments)
{
    static const char digits[] = "123456789";
    size_t index = 0;
    if (machine_front_end(m)->is_shell) {
        for (size_t i = 0; i < sizeof digits - 1; i++)
            scope_put(m, m->frame.scope, (struct slice){&digits[i], 1},
                      i < arguments->count ? arguments->items[i] : value_unknown);
        scope_put(m, m->frame.scope, SLICE("@"), arguments);
        return;
    }
    const struct op *list = name_of(function) ? function->first->next : function->first;
    for (const struct op *parameter = list->kind == OP_LIST && list->next ? list->first : NULL; parameter;
         parameter = parameter->next) {
        const struct op *name = parameter->kind == OP_ASSIGN && parameter->first ? parameter->first : parameter;
        if (index == 0 && name->kind == OP_NAME && slice_among(name->text, "self cls") &&
            !machine_front_end(m)->calls_by_name)
            continue;
        const struct value *value = keyword_argument(arguments, name->kind == OP_NAME ? name->text : SLICE(""));
        value = value ? value : index < 32 ? value_item(arguments, index) : NULL;
        index++;
        /* By a convention that every Node framework keeps, (req, res) is a server's handler. */
        if (!value && slice_is(name->text, "req") && parameter->next &&
            slice_among((parameter->next->first ? parameter->next->first : parameter->next)->text, "res reply"))
            value = machine_taint(m, value_unknown, TAINT_REQUEST, SLICE(""), "takes a request");
        if (name->kind == OP_REST && name->first) {
            scope_put(m, m->frame.scope, name->first->text, value_derive(m->arena, arguments));
            continue;
        }
        if (name->kind == OP_NAME)
            scope_put(m, m->frame.scope, name->text, value_unknown);
        evaluate_assign(m, parameter, value ? value : value_unknown);
    }
}

static const struct value *run(struct machine *m, struct closure *closure, const struct value *arguments)
{
    struct frame caller = m->frame;
    struct span span = m->span;
    const struct op *body = op_last(closure->op);
    bool is_shell = front_end_of(closure->unit->language)->is_shell;
    m->frame = (struct frame){.unit = closure->unit, .scope = scope_open(m, closure->scope), .input = caller.input};
    m->span = (struct span){closure->op->start, closure->op->start};
    closure->running = true;
    bind_parameters(m, closure->op, arguments);
    const struct value *result = evaluate(m, body);
    result = is_shell ? m->frame.output : m->frame.result ? m->frame.result : result;
    closure->running = false;
    m->frame = caller;
    m->span = span;
    return result ? result : value_unknown;
}

static bool carries_danger(const struct value *value)
{
    for (const struct taint *taint = value->taints; taint; taint = taint->next)
        if (taint->kind != TAINT_INPUT && !(taint->kind == TAINT_DOWNLOAD && taint->embedded))
            return true;
    return false;
}

static bool carries_a_place(const struct value *arguments)
{
    for (size_t i = 0; i < MIN(arguments->count, 8); i++) {
        const struct value *item = arguments->items[i];
        struct slice text = slice_range(item->text, 0, 200);
        if (item->count || item->function || item->api.len || slice_span_until(text, "/._") < text.len ||
            (text.len >= 12 && !slice_contains(text, " ")))
            return true;
    }
    return false;
}

/* Worth following however many calls came first. */
static bool is_decisive(struct machine *m, const struct closure *closure, const struct value *arguments)
{
    const struct taint *download = value_find(arguments, TAINT_DOWNLOAD);
    for (size_t i = 0; i < MIN(arguments->count, 8); i++)
        if (slice_contains(arguments->items[i]->text, "/") &&
            machine_is(m, TERM_SECRET_FILE, arguments->items[i]->text))
            return true;
    for (size_t i = 0; i < MIN(arguments->count, 8); i++) {
        struct slice text = arguments->items[i]->text;
        if (slice_starts(text, "http") &&
            map_add(m->arena, &m->known_hosts,
                    slice_of(arena_printf(m->arena, "%p %.*s", (const void *)closure, SLICE_ARGS(sink_host(text))))))
            return true;
    }
    return download && !download->embedded;
}

const struct value *function_call(struct machine *m, struct closure *closure, const struct value *arguments)
{
    bool tainted = carries_danger(arguments) || (m->frame.input && carries_danger(m->frame.input));
    bool precious = tainted && (value_find(arguments, TAINT_SECRET) || value_find(arguments, TAINT_ENVIRONMENT));
    bool again = m->budget && (precious || is_decisive(m, closure, arguments) ||
                               (tainted ? closure->tainted_calls++ < TAINTED_CALLS
                                        : carries_a_place(arguments) && closure->plain_calls++ < PLAIN_CALLS));
    if (precious && !m->budget && m->frame.unit->text != m->gave_up_on) {
        m->gave_up_on = m->frame.unit->text;
        scan_unread(m->scan, "coverage/unread", m->gave_up_on,
                    "following a secret through its calls passed the limit on steps");
    }
    if (closure->running || m->depth > LIMIT_CODE_DEPTH || (closure->result && !again))
        return value_absorb(m->arena, closure->result ? closure->result : value_unknown,
                            value_narrow(m->arena, arguments));
    const struct value *result = run(m, closure, arguments);
    if (!closure->result)
        closure->result = tainted ? value_unknown : result;
    return result;
}

void function_run_uncalled(struct machine *m)
{
    for (size_t i = 0; i < m->closures.count; i++) {
        struct closure *closure = m->closures.items[i];
        if (!closure->result && !closure->running)
            closure->result = run(m, closure, value_unknown);
    }
    m->closures.count = 0;
}
