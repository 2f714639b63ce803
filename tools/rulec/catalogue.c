#include "lib/base/ascii.h"
#include "lib/base/fs.h"
#include "lib/skill/severity.h"
#include "tools/rulec/rulec.h"

#define RULE_KEYS "id severity stage threat owasp tag message why fix cases match fires quiet tested-by"

void emit_constant(struct buffer *out, const char *prefix, struct slice name)
{
    buffer_add_text(out, prefix);
    for (size_t i = 0; i < name.len; i++)
        buffer_add_byte(out, (char)(name.ptr[i] == '-' ? '_' : ascii_to_upper(slice_at(name, i))));
}

void emit_string(struct buffer *out, struct slice text)
{
    buffer_add_byte(out, '"');
    for (size_t i = 0; i < text.len; i++) {
        unsigned char byte = slice_at(text, i);
        buffer_printf(out, ascii_is_print(byte) && !strchr("\"\\?", byte) ? "%c" : "\\%03o", byte);
    }
    buffer_add_byte(out, '"');
}

static void emit_field(struct buffer *out, const struct node *rule, const char *key)
{
    struct slice text = slice_trim(node_text(node_get(rule, key)));
    if (!text.len)
        return;
    buffer_printf(out, " .%s = ", key);
    emit_string(out, text);
    buffer_add_text(out, ",\n");
}

static bool emit_samples(struct buffer *out, const struct node *rule, const char *key, struct error *err)
{
    struct nodes samples = node_items(out->arena, node_get(rule, key));
    buffer_printf(out, " .%s = (const struct rule_sample[]){\n", key);
    LIST_EACH (sample, &samples) {
        bool named = (*sample)->kind == NODE_MAP;
        if (named ? (*sample)->children.count != 2 || slice_contains((*sample)->children.items[0]->text, " ")
                  : (*sample)->kind != NODE_SCALAR)
            return fail(err, ERROR_INPUT, "line %zu: a sample is a text, or 'FILE: text'", (*sample)->line);
        struct slice text = named ? (*sample)->children.items[1]->text : (*sample)->text;
        buffer_add_text(out, named ? "  {" : "  {NULL");
        if (named)
            emit_string(out, (*sample)->children.items[0]->text);
        buffer_add_text(out, ", {");
        emit_string(out, text);
        buffer_printf(out, ", %zu}},\n", text.len);
    }
    buffer_add_text(out, "  {NULL, {NULL, 0}}},\n");
    /* A rule that needs an option or a binary cannot show itself in a sample, and names the test that does. */
    struct slice test;
    return samples.count ||
           (fs_read_file(out->arena, AT_FDCWD, node_text(node_get(rule, "tested-by")).ptr, 1 << 20, &test, err) &&
            slice_find(test, node_text(node_get(rule, "id"))) != SLICE_NONE) ||
           fail(err, ERROR_INPUT, "it has no sample under '%s', and no test under 'tested-by' that names it", key);
}

static bool emit_case(struct buffer *out, struct slice name, const struct node *source, struct slice when,
                      struct error *err)
{
    enum severity severity;
    if (!severity_parse(node_text(node_get(source, "severity")), &severity) || !when.len)
        return fail(err, ERROR_INPUT, "line %zu: a case needs a known severity and a 'when'", source->line);
    buffer_printf(out, "  {\"%.*s\", %d, ", SLICE_ARGS(name), severity);
    emit_string(out, when);
    buffer_add_text(out, "},\n");
    return true;
}

/* A clause with a severity of its own is a case too, with no name. */
static bool emit_cases(struct buffer *out, const struct node *rule, struct error *err)
{
    const struct node *cases = node_get(rule, "cases");
    struct nodes clauses = node_items(out->arena, node_get(rule, "match"));
    buffer_add_text(out, " .cases = (const struct rule_case[]){\n");
    for (size_t i = 0; cases && i + 1 < cases->children.count; i += 2) {
        const struct node *one = cases->children.items[i + 1];
        if (!emit_case(out, cases->children.items[i]->text, one, node_text(node_get(one, "when")), err))
            return false;
    }
    LIST_EACH (clause, &clauses) {
        struct slice place = node_text(node_get(*clause, "in"));
        const char *when = arena_printf(out->arena, "The text has phrases of the kinds `%.*s`%s%.*s.",
                                        SLICE_ARGS(node_text(node_get(*clause, "when"))),
                                        place.len ? ", in a place of the kind " : "", SLICE_ARGS(place));
        if (node_get(*clause, "severity") && !emit_case(out, SLICE(""), *clause, slice_of(when), err))
            return false;
    }
    buffer_add_text(out, "  {NULL, 0, NULL}},\n");
    return true;
}

static bool emit_rule(struct buffer *out, const struct node *rule, struct error *err)
{
    static const char *const required[] = {"id", "threat", "message", "why", "fix"};
    enum severity severity;
    enum stage stage = STAGE_SCAN;
    for (size_t i = 0; i < rule->children.count; i += 2)
        if (!slice_among(rule->children.items[i]->text, RULE_KEYS))
            return fail(err, ERROR_INPUT, "unknown key '%.*s'", SLICE_ARGS(rule->children.items[i]->text));
    if (!severity_parse(node_text(node_get(rule, "severity")), &severity) ||
        (node_get(rule, "stage") && !stage_parse(node_text(node_get(rule, "stage")), &stage)))
        return fail(err, ERROR_INPUT, "its severity or stage is missing or unknown");
    buffer_printf(out, "{.severity = %d, .stage = %d,\n", severity, stage);
    for (size_t i = 0; i < COUNT_OF(required); i++) {
        if (!node_text(node_get(rule, required[i])).len)
            return fail(err, ERROR_INPUT, "it has no '%s'", required[i]);
        emit_field(out, rule, required[i]);
    }
    emit_field(out, rule, "owasp");
    emit_field(out, rule, "tag");
    if (!emit_cases(out, rule, err) || !emit_samples(out, rule, "fires", err) || !emit_samples(out, rule, "quiet", err))
        return false;
    buffer_add_text(out, "},\n");
    return true;
}

static struct slice id_of(const struct node *rule)
{
    return node_text(node_get(rule, "id"));
}

static int by_id(const void *a, const void *b)
{
    return slice_compare(id_of(*(const struct node *const *)a), id_of(*(const struct node *const *)b));
}

bool catalogue_emit(struct sources *sources, const char *hash, struct buffer *out, struct error *err)
{
    LIST_SORT(&sources->rules, by_id);
    buffer_printf(out, "#include \"lib/skill/rule.h\"\nconst char rule_set_hash[] = \"%s\";\n", hash);
    buffer_printf(out, "const size_t rule_count = %zu;\nconst struct rule rule_table[] = {\n", sources->rules.count);
    LIST_EACH (rule, &sources->rules) {
        if (!map_add(sources->arena, &sources->rule_ids, id_of(*rule)))
            return fail(err, ERROR_INPUT, "the rule %.*s is defined twice", SLICE_ARGS(id_of(*rule)));
        if (!emit_rule(out, *rule, err))
            return wrap(err, "rule %.*s", SLICE_ARGS(id_of(*rule)));
    }
    buffer_add_text(out, "};\n");
    return true;
}
