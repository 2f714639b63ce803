#include "scanner/code/analysis.h"

#include "lib/base/buffer.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"
#include "scanner/code/lower.h"
#include "scanner/code/machine.h"
#include "scanner/prose/snippets.h"

enum { MOST_NESTING = 4, STEPS_A_BYTE = 1, SPARE_STEPS = 20000, LONGEST_PLACEHOLDER = 60 };

struct module {
    struct unit unit;
    const struct op *program; /* NULL if it could not be parsed */
    struct value value;
};

struct machine *analysis_open(struct scan *scan)
{
    struct machine *m = ARENA_NEW(scan->arena, struct machine);
    *m = (struct machine){.scan = scan, .arena = scan->arena, .budget = SPARE_STEPS};
    return m;
}

/* In a manual, <name> is a value to fill in and not two redirections. It becomes an unknown variable of the same
 * length. */
static struct slice hide_placeholders(struct arena *arena, struct slice code)
{
    struct buffer out = {.arena = arena};
    buffer_add(&out, code);
    for (size_t at = 0; at < code.len; at++) {
        struct slice name = slice_range(code, at + 1, at + LONGEST_PLACEHOLDER);
        if (code.ptr[at] != '<' || (at && code.ptr[at - 1] == '<') || !slice_span(name, SET_LOWER SET_UPPER))
            continue;
        size_t len = slice_span(name, SET_ALNUM "_- /");
        if (slice_at(name, len) == '>' && slice_at(name, len - 1) != ' ') {
            out.bytes[at] = '$';
            memset(out.bytes + at + 1, 'x', len + 1);
        }
    }
    return buffer_slice(&out);
}

static const struct op *parse(struct machine *m, const struct unit *unit, struct slice code)
{
    if (unit->in_document && front_end_of(unit->language)->is_shell && slice_contains(code, ">"))
        code = hide_placeholders(m->arena, code);
    const struct op *program = NULL;
    struct error err = {.message = "the skill passes the limit on its total of code"};
    m->scan->code_bytes += code.len;
    if (m->scan->code_bytes > LIMIT_SKILL_CODE_BYTES ||
        !lower(m->arena, unit->language, code, &m->scan->syntax_bytes, &program, &err))
        scan_unread(m->scan, "coverage/unread", unit->text, arena_text(m->scan->arena, err.message));
    if (!unit->pinned)
        m->budget += code.len * STEPS_A_BYTE;
    return program;
}

static const struct value *run(struct machine *m, const struct unit *unit, struct scope *scope,
                               const struct op *program)
{
    struct frame outer = m->frame;
    struct span span = m->span;
    m->frame = (struct frame){.unit = unit, .scope = scope, .input = outer.input};
    if (unit->text->gets_event && !unit->pinned) {
        m->span = (struct span){0, 0};
        m->frame.input = machine_taint(m, value_unknown, TAINT_INPUT, SLICE("the hook's event"), "takes");
    }
    if (program)
        evaluate(m, program);
    const struct value *output = m->frame.output;
    m->frame = outer;
    m->span = span;
    return output ? output : value_unknown;
}

static struct module *load_module(struct machine *m, const struct text *text)
{
    struct module *module = text->parent ? NULL : map_get(&m->modules, slice_of(text->file));
    if (module)
        return module;
    module = ARENA_NEW(m->arena, struct module);
    module->unit = (struct unit){.text = text, .language = text->language, .collects = true};
    module->value = (struct value){.text = value_unknown->text, .scope = scope_open(m, NULL)};
    if (!text->parent)
        map_put(m->arena, &m->modules, slice_of(text->file), module);
    module->program = parse(m, &module->unit, text->bytes);
    run(m, &module->unit, module->value.scope, module->program);
    return module;
}

static const struct text *find_module(struct machine *m, struct slice name)
{
    const struct front_end *front_end = machine_front_end(m);
    struct slice folder = path_parent(slice_of(m->frame.unit->text->file));
    struct buffer relative = {.arena = m->arena};
    if (!front_end->imports_bare_names && !slice_starts(name, "."))
        return NULL;
    name = front_end->imports_by_dots ? name : slice_from(name, slice_find_last_byte(name, HOLE[0]) + 1);
    slice_take_suffix(&name, ".js"); /* which TypeScript writes for a .ts file */
    for (size_t i = 0; i < MIN(name.len, 256); i++)
        buffer_add_byte(&relative, (char)(front_end->imports_by_dots && name.ptr[i] == '.' ? '/' : name.ptr[i]));
    for (int round = 0; round < 2; round++, folder = SLICE("")) {
        const char *base = arena_printf(m->arena, "./%.*s/%s", SLICE_ARGS(folder), buffer_string(&relative));
        base = path_normalise(m->arena, slice_of(base)).ptr;
        for (const char *const *ending = front_end->module_endings; *ending; ending++) {
            const struct text *text = map_get(&m->scan->texts, slice_of(arena_printf(m->arena, "%s%s", base, *ending)));
            if (text && lower_supports(text->language))
                return text;
        }
    }
    return NULL;
}

const struct value *analysis_import(struct machine *m, struct slice name)
{
    /* A file that shadows a library would otherwise hide the library's sinks, even from itself. */
    bool is_library = slice_among(name, "os sys subprocess requests socket urllib base64 http shutil pathlib httpx");
    const struct value *settings = slice_starts(name, ".") ? constants_read(m, name) : NULL;
    if (settings)
        return settings;
    const struct text *text = is_library || m->depth > LIMIT_CODE_DEPTH ? NULL : find_module(m, name);
    if (!text) {
        slice_take_prefix(&name, "node:");
        return call_name_api(m, slice_among(name, "fs/promises fs-extra") ? SLICE("fs") : name);
    }
    const struct module *module = load_module(m, text);
    /* `source` brings a script's names into the one that asks for it. */
    if (machine_front_end(m)->imports_all_names) {
        scope_inherit(m, &module->value);
        m->frame.scope->shows_bases = true;
    }
    if (front_end_of(text->language)->is_shell && !m->frame.scope->outer && m->frame.scope != module->value.scope &&
        !module->value.scope->outer)
        m->frame.scope->outer = module->value.scope;
    return &module->value;
}

const struct value *analysis_run_string(struct machine *m, const struct value *code, enum language language)
{
    struct buffer source = {.arena = m->arena};
    struct slice rest = code->text, known;
    if (!lower_supports(language) || m->nesting == MOST_NESTING || m->budget < code->text.len)
        return value_unknown;
    m->budget -= code->text.len;
    while (slice_cut(rest, HOLE[0], &known, &rest))
        buffer_printf(&source, "%.*s%s", SLICE_ARGS(known), front_end_of(language)->hole);
    buffer_add(&source, known);

    struct unit *unit = ARENA_NEW(m->arena, struct unit);
    *unit = *m->frame.unit;
    unit->pin = machine_site(m).span;
    unit->pinned = true;
    unit->language = language;
    struct scope *scope = scope_open(m, language == m->frame.unit->language ? m->frame.scope : NULL);
    /* What makes a hole dangerous as code has been judged already. What it carries may still be sent away. */
    const struct value *carried = value_unknown;
    for (const struct taint *taint = code->taints; taint; taint = taint->next)
        if (taint->kind <= TAINT_IDENTITY)
            carried = value_taint(m->arena, carried, *taint);
    const char *hole = front_end_of(language)->hole;
    scope_put(m, scope, front_end_of(language)->is_shell ? SLICE("hole") : slice_of(hole), carried);
    m->nesting++;
    const struct value *output = run(m, unit, scope, parse(m, unit, buffer_slice(&source)));
    m->nesting--;
    return output;
}

void analysis_command(struct machine *m, const struct text *text, struct span span, struct slice command)
{
    struct unit *unit = ARENA_NEW(m->arena, struct unit);
    *unit = (struct unit){.text = text, .language = LANGUAGE_SHELL, .pinned = true, .pin = span, .collects = true};
    command = arena_copy(m->arena, command);
    run(m, unit, scope_open(m, NULL), parse(m, unit, command));
    if (machine_is(m, TERM_RISKY_CODE, command))
        sink_match_patterns(m, (struct site){text, span}, command, false);
    function_run_uncalled(m);
}

void analysis_read(struct machine *m, const struct reading *reading)
{
    const struct text *text = reading->view.text;
    struct scope *scopes[LANGUAGE_COUNT] = {0}; /* a document's blocks build on one another */
    m->reading = reading;
    if (lower_supports(text->language) && snippets_worth_parsing(reading))
        load_module(m, text);
    struct snippets snippets = snippets_find(reading);
    LIST_EACH (snippet, &snippets) {
        struct unit *unit = ARENA_NEW(m->arena, struct unit);
        *unit = (struct unit){.text = text,
                              .language = snippet->language,
                              .offset = snippet->span.start,
                              .in_document = text->language == LANGUAGE_TEXT,
                              .only_installs = snippet->only_installs,
                              .collects = snippet->collects};
        if (!scopes[unit->language])
            scopes[unit->language] = scope_open(m, NULL);
        run(m, unit, scopes[unit->language],
            parse(m, unit, slice_range(text->bytes, snippet->span.start, snippet->span.end)));
    }
    function_run_uncalled(m);
    m->reading = NULL;
}

void analysis_finish(struct machine *m)
{
    for (size_t i = 0; m->read_too_early && i < m->scan->files->count; i++) {
        const struct module *module = map_get(&m->modules, slice_of(m->scan->files->items[i].path));
        if (module)
            run(m, &module->unit, scope_open(m, NULL), module->program);
        function_run_uncalled(m);
    }
    sink_finish(m);
}
