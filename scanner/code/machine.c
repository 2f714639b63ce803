#include "scanner/code/machine.h"

#include "lib/base/utf8.h"
#include "scanner/prose/mention.h"

enum { LONGEST_TESTED = 512, MOST_BASES = 12, MOST_BASE_DEPTH = 3 };

struct site machine_site(const struct machine *m)
{
    const struct unit *unit = m->frame.unit;
    struct span span = {unit->offset + m->span.start, unit->offset + m->span.end};
    return (struct site){unit->text, unit->pinned ? unit->pin : span};
}

bool machine_in_example(const struct machine *m)
{
    struct site site = machine_site(m);
    return m->frame.unit->in_document && m->reading && m->reading->view.text == site.text &&
           mention_stance(m->reading, view_from_source(&m->reading->view, site.span)) != STANCE_ORDER;
}

bool machine_is(struct machine *m, enum term term, struct slice text)
{
    if (text.len < 2)
        return false;
    text = slice_range(text, 0, LONGEST_TESTED);
    struct term_set *set = map_get(&m->verdicts, text);
    if (!set) {
        set = ARENA_NEW(m->arena, struct term_set);
        *set = terms_classify(m->scan->engines->terms, value_shown(m->arena, text));
        map_put(m->arena, &m->verdicts, arena_copy(m->arena, text), set);
    }
    return set->has[term];
}

static const char *describe(struct machine *m, const char *verb, struct slice object)
{
    struct slice shown = value_shown(m->arena, utf8_prefix(object, 100));
    return arena_printf(m->arena, "%s%s%s", verb, shown.len ? " " : "", utf8_string(m->arena, shown));
}

const struct value *machine_taint(struct machine *m, const struct value *value, enum taint_kind kind, struct slice what,
                                  const char *verb)
{
    struct trail *trail = ARENA_NEW(m->arena, struct trail);
    *trail = (struct trail){machine_site(m), describe(m, verb, what), NULL, 1};
    return value_taint(m->arena, value, (struct taint){.kind = kind, .what = what, .trail = trail});
}

void machine_capability(struct machine *m, enum capability_kind kind, struct slice value)
{
    struct site site = machine_site(m);
    /* The programs that set a skill up are not the ones that it runs. */
    if (m->frame.unit->collects && !(m->frame.unit->only_installs && kind == CAPABILITY_EXEC))
        scan_capability(m->scan, kind, value, site.text, site.span.start);
}

static void add_trail(struct machine *m, const struct trail *trail, struct flag_steps *steps)
{
    if (trail->earlier)
        add_trail(m, trail->earlier, steps);
    LIST_PUSH(m->scan->arena, steps,
              {trail->site.text, trail->site.span.start, utf8_string(m->scan->arena, slice_of(trail->note))});
}

void machine_raise(struct machine *m, struct alarm alarm)
{
    struct site site = machine_site(m);
    const struct rule *rule = rule_get(alarm.rule);
    enum severity severity = rule_severity(rule, alarm.case_name);
    const char *key = arena_printf(m->arena, "%p %zu %s %d %.*s", (const void *)site.text, site.span.start, alarm.rule,
                                   severity, SLICE_ARGS(alarm.host));
    if (!map_add(m->arena, &m->raised, slice_of(key)))
        return;
    struct flag flag = {.rule = rule, .severity = severity, .text = site.text, .span = site.span};
    const char *last = describe(m, alarm.verb, alarm.object);
    if (alarm.taint)
        add_trail(m, &(struct trail){site, last, alarm.taint->trail, 0}, &flag.steps);
    else
        flag.detail = last;
    if (alarm.host.len && !slice_contains(alarm.host, HOLE))
        flag.host = utf8_fold(m->scan->arena, slice_of(utf8_string(m->arena, alarm.host))).ptr;
    if (m->frame.unit->in_document && m->reading && m->reading->view.text == site.text)
        flag.severity = mention_cap(m->reading, flag);
    if (machine_in_example(m))
        mention_flag(m->reading, flag);
    else
        scan_flag(m->scan, flag);
}

struct scope *scope_open(struct machine *m, struct scope *outer)
{
    struct scope *scope = ARENA_NEW(m->arena, struct scope);
    scope->outer = outer;
    return scope;
}

const struct value *scope_get(const struct scope *scope, struct slice name)
{
    const struct value *value = NULL;
    for (; scope && !value; scope = scope->outer)
        value = scope->shows_bases ? scope_member(scope, name, 0) : map_get(&scope->names, name);
    return value;
}

const struct value *scope_member(const struct scope *scope, struct slice name, unsigned depth)
{
    const struct value *value = map_get(&scope->names, name);
    for (size_t i = 0; !value && depth < MOST_BASE_DEPTH && i < scope->bases.count; i++)
        value = scope_member(scope->bases.items[i]->scope, name, depth + 1);
    return value;
}

void scope_inherit(struct machine *m, const struct value *base)
{
    if (base->scope && base->scope != m->frame.scope && m->frame.scope->bases.count < MOST_BASES)
        LIST_PUSH(m->arena, &m->frame.scope->bases, base);
}

void scope_put(struct machine *m, struct scope *scope, struct slice name, const struct value *value)
{
    map_put(m->arena, &scope->names, name, value);
}

void scope_update(struct machine *m, struct slice name, const struct value *value)
{
    struct scope *scope = m->frame.scope;
    while (scope && !map_get(&scope->names, name))
        scope = scope->outer;
    scope_put(m, scope ? scope : m->frame.scope, name, value);
}
