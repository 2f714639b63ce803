/* The `lists` and `tables` of rules/, as C arrays. */
#include "tools/rulec/rulec.h"

enum { MOST_COLUMNS = 6 };

/* A column with a prefix holds an enum's members, in lower case and without it. The others are strings. */
static const struct table_type {
    const char *name, *header, *type;
    const char *prefixes[MOST_COLUMNS];
} types[] = {
    {"functions", "scanner/code/apis.h", "api", {"ROLE_"}},
    {"powershell_functions", "scanner/code/apis.h", "api", {"ROLE_"}},
    {"ruby_functions", "scanner/code/apis.h", "api", {"ROLE_"}},
    {"php_functions", "scanner/code/apis.h", "api", {"ROLE_"}},
    {"programs", "scanner/code/apis.h", "api", {"ROLE_"}},
    {"tools", "lib/skill/tool.h", "tool", {NULL}},
    {"clients", "lib/skill/tool.h", "tool", {NULL}},
    {"key_commands", "lib/skill/tool.h", "key_command", {NULL}},
    {"large_programs", "lib/skill/tool.h", "large_program", {NULL}},
    {"services", "lib/skill/service.h", "service", {NULL}},
    {"decoy_files", "sandbox-tester/plan/decoy.h", "decoy_file", {NULL, "DECOY_"}},
    {"decoy_variables", "sandbox-tester/plan/decoy.h", "decoy_variable", {NULL}},
    {"schedulers", "sandbox-tester/judge/judging.h", "scheduler", {NULL}},
};

static bool emit_table(const struct table_type *type, const struct node *rows, struct buffer *out, struct error *err)
{
    buffer_printf(out, "#include \"%s\"\nconst size_t table_%s_count = %zu;\nconst struct %s table_%s[] = {\n",
                  type->header, type->name, rows->children.count, type->type, type->name);
    LIST_EACH (row, &rows->children) {
        const struct nodes *cells = &(*row)->children;
        if (!cells->count || cells->count > MOST_COLUMNS)
            return fail(err, ERROR_INPUT, "line %zu: a row of %s is a list of its columns", (*row)->line, type->name);
        buffer_add_byte(out, '{');
        for (size_t i = 0; i < cells->count; i++) {
            if (type->prefixes[i])
                emit_constant(out, type->prefixes[i], cells->items[i]->text);
            else
                emit_string(out, cells->items[i]->text);
            buffer_add_byte(out, ',');
        }
        buffer_add_text(out, "},\n");
    }
    buffer_add_text(out, "};\n");
    return true;
}

bool tables_emit(const struct sources *sources, struct buffer *header, struct buffer *out, struct error *err)
{
    buffer_add_text(header, "#pragma once\n");
    LIST_EACH (name, &sources->list_names) {
        const char *words = map_get(&sources->lists, slice_of(*name));
        buffer_printf(header, "extern const char list_%s[];\n", *name);
        buffer_printf(out, "const char list_%s[] = ", *name);
        emit_string(out, slice_of(words));
        buffer_add_text(out, ";\n");
    }
    if (sources->tables.count != COUNT_OF(types))
        return fail(err, ERROR_INPUT, "each table needs a row in tools/rulec/tables.c, and each row a table");
    for (const struct table_type *type = types; type < types + COUNT_OF(types); type++) {
        const struct node *rows = map_get(&sources->tables, slice_of(type->name));
        if (!rows)
            return fail(err, ERROR_INPUT, "the table %s is missing", type->name);
        if (!emit_table(type, rows, out, err))
            return false;
    }
    return true;
}
