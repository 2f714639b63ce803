/* Adds the functions of rules/apis.yaml to the term that decides whether a script is parsed. */
#include "lib/base/path.h"
#include "scanner/code/api_names.h"
#include "tools/rulec/rulec.h"

#define TERM "outward-code"
/* The roles that reach outside the process. The others only carry data from one of these to another. */
#define OUTWARD_ROLES \
    "environment getenv home store client send connect lookup shell spawn eval run-file deserialise write copy " \
    "delete download-to"

/* A member this long is no ordinary word, so it is recognised after `const {member} = require("fs")` too. */
enum { DISTINCT_MEMBER = 9 };

static void add_pattern(struct map *seen, struct buffer *out, const char *before, struct slice name, const char *after)
{
    const char *pattern = arena_printf(out->arena, "\n%s\\Q%.*s\\E%s", before, SLICE_ARGS(name), after);
    if (map_add(out->arena, seen, slice_of(pattern)))
        buffer_add_text(out, pattern);
}

static void add_function(const char *common_modules, struct slice name, struct map *seen, struct buffer *out)
{
    struct slice module = slice_range(name, 0, slice_span_until(name, ".")), member = path_extension(name);
    if (!slice_among(module, common_modules)) {
        add_pattern(seen, out, "\\b", module, "\\b");
        return;
    }
    if (!member.len) {
        add_pattern(seen, out, "(^|[^.\\w])", name, "\\(");
        return;
    }
    add_pattern(seen, out, "\\b", name, "\\b");
    add_pattern(seen, out, "\\bfrom ", module,
                arena_printf(out->arena, " import [\\w ,(]{0,80}%.*s", SLICE_ARGS(member)));
    add_pattern(seen, out, "\\bimport ", module, " as \\w");
    if (member.len >= DISTINCT_MEMBER)
        add_pattern(seen, out, "\\b", member, "\\(");
}

bool parse_hint_derive(struct sources *sources, struct error *err)
{
    struct term_source *term = map_get(&sources->term_names, SLICE(TERM));
    const struct node *rows = map_get(&sources->tables, SLICE("functions"));
    const char *common_modules = map_get(&sources->lists, SLICE("common_modules"));
    struct buffer patterns = {.arena = sources->arena};
    struct map seen = {0};
    if (!term || !rows || !common_modules)
        return fail(err, ERROR_INPUT, "the term " TERM ", the table functions or the list common_modules is missing");
    buffer_add(&patterns, term->patterns);
    LIST_EACH (row, &rows->children) {
        const struct nodes *cells = &(*row)->children;
        if (cells->count != 2 || !slice_among(cells->items[0]->text, OUTWARD_ROLES))
            continue;
        struct slices names = api_names_expand(sources->arena, cells->items[1]->text);
        LIST_EACH (name, &names)
            add_function(common_modules, *name, &seen, &patterns);
    }
    term->patterns = buffer_slice(&patterns);
    return true;
}
