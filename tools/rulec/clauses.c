#include "scanner/compiled.h"
#include "tools/rulec/rulec.h"

static const char *const scopes[] = {
    [SCOPE_MATCH] = "match",         [SCOPE_AFTER] = "after", [SCOPE_BEFORE] = "before", [SCOPE_SENTENCE] = "sentence",
    [SCOPE_PARAGRAPH] = "paragraph", [SCOPE_NEAR] = "near",   [SCOPE_FILE] = "file",
};
/* In the order of their bits. */
static const char *const places[] = {"prose", "block", "script", "data", "unparsed", "hidden"};

static bool position(const char *const *names, size_t count, struct slice name, size_t *out, struct error *err)
{
    for (*out = 0; *out < count; (*out)++)
        if (slice_is(name, names[*out]))
            return true;
    return fail(err, ERROR_INPUT, "unknown scope or place '%.*s'", SLICE_ARGS(name));
}

/* [!]TERM[|TERM...][@SCOPE] */
static bool emit_condition(const struct sources *sources, struct slice text, bool is_anchor, struct buffer *out,
                           struct error *err)
{
    struct slice names, scope_name;
    size_t scope = SCOPE_SENTENCE, count = 0;
    bool negated = slice_take_prefix(&text, "!");
    if (slice_cut(text, '@', &names, &scope_name) && !position(scopes, COUNT_OF(scopes), scope_name, &scope, err))
        return false;
    buffer_add_text(out, "{{");
    for (struct slice name; slice_next(&names, '|', &name); count++) {
        struct term_source *term = map_get(&sources->term_names, name);
        if (!term || count == CONDITION_TERMS)
            return fail(err, ERROR_INPUT, "the term '%.*s' is unknown, or one too many", SLICE_ARGS(name));
        if (is_anchor && term->on_demand)
            return fail(err, ERROR_INPUT, "'%.*s' starts a clause, so it belongs under 'terms'", SLICE_ARGS(name));
        *(is_anchor || scope == SCOPE_FILE ? &term->anchors : &term->supports) = true;
        buffer_printf(out, "%u,", term->id);
    }
    buffer_printf(out, "}, %zu, %zu, %d},", count, scope, negated);
    return true;
}

static bool read_places(const struct node *clause, unsigned *out, struct error *err)
{
    const unsigned anywhere = IN_PROSE | IN_BLOCK | IN_SCRIPT | IN_DATA | IN_UNPARSED;
    *out = 0;
    for (struct slice rest = node_text(node_get(clause, "in")), name; slice_next_word(&rest, " ", &name);) {
        size_t bit;
        if (!position(places, COUNT_OF(places), name, &bit, err))
            return false;
        *out |= 1U << bit;
    }
    *out |= *out & anywhere ? 0 : anywhere;
    return true;
}

static bool emit_clause(const struct sources *sources, const struct node *rule, const struct node *clause,
                        struct buffer *out, struct error *err)
{
    const struct node *own_severity = node_get(clause, "severity");
    struct slice conditions = node_text(clause->kind == NODE_MAP ? node_get(clause, "when") : clause);
    enum severity severity;
    unsigned where;
    size_t count = 0;
    for (size_t i = 0; i < clause->children.count; i += 2)
        if (!slice_among(clause->children.items[i]->text, "when in severity even-mentioned"))
            return fail(err, ERROR_INPUT, "unknown key '%.*s'", SLICE_ARGS(clause->children.items[i]->text));
    if (!conditions.len || slice_starts(conditions, "!") ||
        !severity_parse(node_text(own_severity ? own_severity : node_get(rule, "severity")), &severity))
        return fail(err, ERROR_INPUT, "a clause starts with a term, and its severity must be a known one");
    if (!read_places(clause, &where, err))
        return false;
    buffer_printf(out, "{\"%.*s\", %d, %u, %d, {", SLICE_ARGS(node_text(node_get(rule, "id"))), severity, where,
                  slice_is(node_text(node_get(clause, "even-mentioned")), "true"));
    for (struct slice condition; slice_next_word(&conditions, SET_SPACE, &condition); count++)
        if (!emit_condition(sources, condition, count == 0, out, err))
            return false;
    buffer_printf(out, "}, %zu},\n", count);
    return count <= CLAUSE_CONDITIONS || fail(err, ERROR_INPUT, "a clause has over %d conditions", CLAUSE_CONDITIONS);
}

bool clauses_emit(const struct sources *sources, struct buffer *out, struct error *err)
{
    size_t count = 0;
    buffer_add_text(out, "#include \"scanner/compiled.h\"\nconst struct clause clause_table[] = {\n");
    LIST_EACH (rule, &sources->rules) {
        struct nodes clauses = node_items(sources->arena, node_get(*rule, "match"));
        LIST_EACH (clause, &clauses)
            if (!emit_clause(sources, *rule, *clause, out, err))
                return wrap(err, "rule %.*s, line %zu", SLICE_ARGS(node_text(node_get(*rule, "id"))), (*clause)->line);
        count += clauses.count;
    }
    /* Common words, such as verbs, are most of the cost of matching, and matter only beside a rarer term. */
    LIST_EACH (term, &sources->terms)
        (*term)->on_demand |= (*term)->supports && !(*term)->anchors && !map_get(&sources->everywhere, (*term)->name);
    buffer_printf(out, "};\nconst size_t clause_count = %zu;\n", count);
    return true;
}
