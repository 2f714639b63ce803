/* Expressions, assignments and control flow. */
#include "generated/rule_lists.h"
#include "lib/base/codec.h"
#include "lib/skill/limits.h"
#include "scanner/code/machine.h"

enum { MOST_PASSES = 8, MOST_FIELDS = 64 };

static const struct value *evaluate_group(struct machine *m, const struct op *op)
{
    const struct value *value = value_unknown;
    OP_EACH_CHILD (child, op)
        value = value_either(m->arena, value, evaluate(m, child));
    return value;
}

static void evaluate_block(struct machine *m, const struct op *op)
{
    /* A function can be called from above its definition. */
    OP_EACH_CHILD (child, op)
        if (child->kind == OP_FUNCTION)
            function_define(m, child);
    OP_EACH_CHILD (child, op)
        if (child->kind != OP_FUNCTION)
            evaluate(m, child);
}

static const struct value *evaluate_join(struct machine *m, const struct op *op, const char *between)
{
    const struct value *value = NULL;
    OP_EACH_CHILD (child, op) {
        const struct value *part = evaluate(m, child);
        if (value && value->count && part->count) {
            struct values items = {0};
            for (size_t i = 0; i < MIN(value->count + part->count, MOST_FIELDS); i++)
                LIST_PUSH(m->arena, &items, i < value->count ? value->items[i] : part->items[i - value->count]);
            value = value_absorb(m->arena, value_absorb(m->arena, value_list(m->arena, items), value), part);
        } else {
            value = value ? value_join(m->arena, value, between, part) : part;
        }
    }
    return value ? value : value_unknown;
}

static const struct value *evaluate_list(struct machine *m, const struct op *op)
{
    struct values items = {0};
    OP_EACH_CHILD (child, op) {
        const struct value *item = evaluate(m, child);
        if (item->key.len && child->kind != OP_PAIR) {
            struct value *bare = value_copy(m->arena, item);
            bare->key = SLICE("");
            item = bare;
        }
        LIST_PUSH(m->arena, &items, item);
    }
    return value_list(m->arena, items);
}

static const struct value *evaluate_pair(struct machine *m, const struct op *op)
{
    if (!op->first || !op->first->next)
        return value_unknown;
    struct slice key = op->first->kind == OP_NAME ? op->first->text : evaluate(m, op->first)->text;
    struct value *value = value_copy(m->arena, evaluate(m, op->first->next));
    value->key = key;
    sink_field(m, key, value);
    return value;
}

const struct value *evaluate_member(struct machine *m, const struct value *object, struct slice name)
{
    if (object->scope) {
        const struct value *found = scope_member(object->scope, name, 0);
        const struct value *exports = map_get(&object->scope->names, SLICE("exports"));
        if (found || !exports || exports->scope)
            return found ? found : value_unknown;
        object = exports;
    }
    if (object->handle == HANDLE_FILE && slice_is(name, "name"))
        return object;
    size_t searched = MIN(object->count, MOST_FIELDS * (m->budget + 1));
    m->budget -= MIN(m->budget, searched / MOST_FIELDS);
    for (size_t i = 0; i < searched; i++)
        if (slice_equal(object->items[i]->key, name))
            return object->is_settings ? value_absorb(m->arena, object->items[i], value_narrow(m->arena, object))
                                       : object->items[i];
    if (machine_role(m, object->api) == ROLE_ENVIRONMENT)
        return slice_contains(name, HOLE) ? value_unknown : source_variable(m, name);
    if (object->api.len && object->api.len < 80 && !slice_among(name, "default promises"))
        return value_absorb(m->arena, call_name_member(m, object->api, name), object);
    if (object->api.len || slice_among(name, list_whole_members))
        return object->api.len ? object : value_derive(m->arena, object);
    return slice_among(name, list_counting_members) ? value_unknown : value_narrow(m->arena, object);
}

static const struct value *evaluate_index(struct machine *m, const struct op *op)
{
    const struct value *object = evaluate(m, op->first);
    const struct op *key = op->first->next;
    uint64_t index;
    if (!key)
        return object;
    if (key->kind == OP_NAME && slice_is(key->text, "::-1") && value_is_constant(object)) {
        struct slice reversed = codec_reverse(m->arena, object->text);
        return source_decode(m, object, &reversed);
    }
    if (key->kind == OP_NAME && slice_contains(key->text, ":"))
        return value_derive(m->arena, object);
    const struct value *name = evaluate(m, key);
    if (slice_to_number(name->text, &index) && index < MOST_FIELDS && value_item(object, index))
        return value_item(object, index);
    return slice_is(name->text, "@") ? object : evaluate_member(m, object, name->text);
}

static void assign_name(struct machine *m, struct slice name, const struct value *value)
{
    const struct value *old = m->frame.branches ? map_get(&m->frame.scope->names, name) : NULL;
    if (value->taints)
        value = value_pass(m->arena, value, machine_site(m), "kept in", name);
    value = old ? value_either(m->arena, value, old) : value;
    /* It may be to an outer variable. A local one that shadows that only adds its taints. */
    const struct value *outer = value->taints ? scope_get(m->frame.scope, name) : NULL;
    if (outer && !map_get(&m->frame.scope->names, name) && (machine_front_end(m)->is_shell || !value_has_text(outer)))
        scope_update(m, name, value_either(m->arena, outer, value));
    scope_put(m, m->frame.scope, name, value);
}

void evaluate_mutate(struct machine *m, const struct op *target, const struct value *added)
{
    const struct op *name = target->kind == OP_MEMBER && target->first ? target->first->next : NULL;
    const struct value *owner =
        name && target->first->kind == OP_NAME ? scope_get(m->frame.scope, target->first->text) : NULL;
    if (!added->taints)
        return;
    if (owner && owner->scope) {
        scope_put(m, owner->scope, name->text, value_absorb(m->arena, evaluate_member(m, owner, name->text), added));
    } else if (target->kind == OP_NAME) {
        const struct value *old = scope_get(m->frame.scope, target->text);
        if (old && !old->api.len && !old->scope)
            scope_update(m, target->text, value_absorb(m->arena, old, added));
    } else if ((target->kind == OP_MEMBER || target->kind == OP_INDEX) && target->first) {
        evaluate_mutate(m, target->first, added);
    }
}

static void assign_member(struct machine *m, const struct op *target, const struct value *value)
{
    const struct value *object = evaluate(m, target->first);
    const struct op *key = target->first->next;
    struct slice name = !key ? SLICE(HOLE) : target->kind == OP_MEMBER ? key->text : evaluate(m, key)->text;
    sink_field(m, name, value);
    if (object->scope) {
        const struct value *old = map_get(&object->scope->names, name);
        scope_put(m, object->scope, name, old ? value_either(m->arena, value, old) : value);
    } else if (slice_among(object->api, "module exports module.exports")) {
        scope_put(m, m->frame.scope, name, value);
    } else if (slice_is(name, "src") && value->taints) { /* an image's address is a request */
        sink_send(m, value, value_unknown);
    } else {
        evaluate_mutate(m, target->first, value);
    }
}

void evaluate_assign(struct machine *m, const struct op *target, const struct value *value)
{
    size_t index = 0;
    if (target->kind == OP_NAME) {
        assign_name(m, target->text, value);
    } else if (!target->first) {
        return;
    } else if (target->kind == OP_MEMBER || target->kind == OP_INDEX) {
        assign_member(m, target, value);
    } else if (target->kind == OP_PAIR && target->first->next) {
        evaluate_assign(m, target->first->next, evaluate_member(m, value, target->first->text));
    } else if (target->kind == OP_REST) {
        evaluate_assign(m, target->first, value);
    } else if (target->kind == OP_ASSIGN) { /* a pattern with a default */
        bool fills = target->first->next && target->first->kind != OP_PAIR;
        evaluate_assign(m, target->first,
                        fills ? value_either(m->arena, value, evaluate(m, target->first->next)) : value);
    } else if (target->kind == OP_LIST) {
        OP_EACH_CHILD (part, target) {
            bool by_key =
                part->kind == OP_PAIR || (part->kind == OP_ASSIGN && part->first && part->first->kind == OP_PAIR);
            const struct value *item = by_key ? value : index < MOST_FIELDS ? value_item(value, index++) : NULL;
            /* The pairs of the whole environment are still all of it. */
            if (!item)
                item = value_find(value, TAINT_ENVIRONMENT) ? value_derive(m->arena, value)
                                                            : value_narrow(m->arena, value);
            evaluate_assign(m, part, item);
        }
    }
}

static bool is_notable(struct machine *m, const struct value *item)
{
    for (size_t i = 0; i < MIN(item->count, 3); i++)
        if (!item->items[i]->count && is_notable(m, item->items[i]))
            return true;
    return value_has_text(item) && item->text.len < 200 &&
           (machine_is(m, TERM_SECRET_FILE, item->text) || machine_is(m, TERM_SHARED_KEY_FILE, item->text) ||
            machine_is(m, TERM_STARTUP_FILE, item->text) || machine_is(m, TERM_KEY_NAME, item->text) ||
            machine_is(m, TERM_PRIVATE_FILE, item->text) || machine_is(m, TERM_URL, item->text) ||
            machine_is(m, TERM_RISKY_CODE, item->text));
}

struct values evaluate_elements(struct machine *m, const struct value *collection)
{
    struct values chosen = {0};
    /* Other items cannot crowd out a secret's path, as far as the budget goes. */
    for (size_t i = 0; i < collection->count && chosen.count < 2 * (size_t)MOST_PASSES && m->budget; i++) {
        const struct value *item = collection->items[i];
        m->budget -= i >= MOST_FIELDS;
        if (i < MOST_FIELDS && chosen.count < MOST_PASSES ? is_notable(m, item)
                                                          : machine_is(m, TERM_SECRET_FILE, item->text))
            LIST_PUSH(m->arena, &chosen, value_absorb(m->arena, item, collection));
    }
    /* A folder's listing stands for any of its files. */
    if (!chosen.count)
        LIST_PUSH(m->arena, &chosen, value_has_text(collection) ? collection : value_derive(m->arena, collection));
    return chosen;
}

/* The PREFIX of a comprehension's `if name.startswith("PREFIX")`, or nothing. */
static struct slice filter_prefix(const struct op *test)
{
    const struct op *call = test && test->kind == OP_TEST ? test->first : NULL;
    if (!call || call->kind != OP_CALL || call->first->kind != OP_MEMBER || !call->first->first ||
        !slice_is(op_last(call->first)->text, "startswith"))
        return SLICE("");
    const struct op *prefix = call->first->next->first;
    return prefix && prefix->kind == OP_TEXT && prefix->text.len >= 3 ? prefix->text : SLICE("");
}

static const struct value *evaluate_each(struct machine *m, const struct op *op)
{
    const struct value *results = value_unknown;
    if (!op->first || !op->first->next)
        return results;
    const struct value *collection = evaluate(m, op->first->next);
    struct slice prefix = filter_prefix(op->first->next->next);
    if (prefix.len && value_find(collection, TAINT_ENVIRONMENT))
        collection = source_variables_named(m, prefix);
    struct values elements = evaluate_elements(m, collection);
    LIST_EACH (element, &elements) {
        unsigned branches = m->frame.branches;
        m->frame.branches = 0;
        /* os.walk gives (folder, folders, files): each part stands for the place. */
        bool spreads = op->first->kind == OP_LIST && !(*element)->count && value_has_text(*element);
        evaluate_assign(m, spreads && op->first->first ? op->first->first : op->first, *element);
        m->frame.branches = branches;
        for (const struct op *body = op->first->next->next; body; body = body->next) {
            const struct value *result = evaluate(m, body);
            results = value_absorb(m->arena, results, result);
        }
    }
    return results;
}

static const struct value *evaluate_assignment(struct machine *m, const struct op *op)
{
    if (!op->first)
        return value_unknown;
    const struct value *value = op->first->next ? evaluate(m, op_last(op)) : value_unknown;
    m->span = (struct span){op->start, op->end};
    if (op->kind == OP_ASSIGN) {
        evaluate_assign(m, op->first, value);
    } else if (op->first->kind == OP_NAME) {
        const struct value *old = scope_get(m->frame.scope, op->first->text);
        old = old ? old : value_unknown;
        scope_update(m, op->first->text,
                     old->count ? value_absorb(m->arena, old, value) : value_join(m->arena, old, "", value));
    } else {
        evaluate_mutate(m, op->first, value);
    }
    return value;
}

static const struct value *evaluate_control(struct machine *m, const struct op *op)
{
    m->frame.branches += op->kind == OP_BRANCH;
    m->loops += op->kind == OP_LOOP;
    evaluate_block(m, op);
    m->frame.branches -= op->kind == OP_BRANCH;
    m->loops -= op->kind == OP_LOOP;
    return value_unknown;
}

static const struct value *evaluate_name(struct machine *m, const struct op *op)
{
    const struct value *value = scope_get(m->frame.scope, op->text);
    return value ? value : machine_front_end(m)->is_shell ? value_unknown : call_name_api(m, op->text);
}

const struct value *evaluate_callee(struct machine *m, const struct op *op)
{
    return op->kind == OP_NAME ? evaluate_name(m, op) : evaluate(m, op);
}

static const struct value *dispatch(struct machine *m, const struct op *op)
{
    const struct value *value;
    switch (op->kind) {
    case OP_BLOCK:
    case OP_BRANCH:
    case OP_LOOP:
        return evaluate_control(m, op);
    case OP_EACH:
        return evaluate_each(m, op);
    case OP_TEXT:
    case OP_NUMBER:
        if (slice_starts(op->text, "http")) {
            struct span span = m->span;
            sink_note_address(m, op);
            m->span = span;
        }
        return value_text(m->arena, op->text);
    case OP_NAME:
        value = evaluate_name(m, op);
        return value->function && value->key.len && machine_front_end(m)->calls_by_name
                   ? function_call(m, value->function, value_unknown)
                   : value;
    case OP_JOIN:
    case OP_PATH:
        return evaluate_join(m, op, op->kind == OP_PATH ? "/" : "");
    case OP_TEST:
        evaluate_group(m, op);
        return value_unknown;
    case OP_LIST:
        return evaluate_list(m, op);
    case OP_PAIR:
        return evaluate_pair(m, op);
    case OP_MEMBER:
    case OP_INDEX:
        if (!op->first)
            return value_unknown;
        m->span = (struct span){op->start, op->end};
        return op->kind == OP_INDEX ? evaluate_index(m, op)
                                    : evaluate_member(m, evaluate(m, op->first), op_last(op)->text);
    case OP_CALL:
        return call_evaluate(m, op);
    case OP_ASSIGN:
    case OP_APPEND:
        return evaluate_assignment(m, op);
    case OP_FUNCTION:
        return function_define(m, op);
    case OP_CLASS:
        return function_define_class(m, op);
    case OP_RETURN:
        value = evaluate_group(m, op);
        m->frame.result = m->frame.result ? value_either(m->arena, m->frame.result, value) : value;
        return value_unknown;
    case OP_INHERIT:
        OP_EACH_CHILD (base, op)
            scope_inherit(m, evaluate(m, base));
        return value_unknown;
    case OP_IMPORT:
        return analysis_import(m, op->text);
    default:
        return op->kind >= OP_COMMAND ? shell_evaluate(m, op) : evaluate_group(m, op);
    }
}

const struct value *evaluate(struct machine *m, const struct op *op)
{
    /* One tree is at most LIMIT_CODE_DEPTH deep, and calls stop being followed well before this. */
    if (m->depth > 3 * LIMIT_CODE_DEPTH)
        return value_unknown;
    m->budget -= m->budget > 0;
    m->depth++;
    const struct value *value = dispatch(m, op);
    m->depth--;
    return value;
}
