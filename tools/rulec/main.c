#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/digest.h"
#include "tools/rulec/rulec.h"

#include <stdio.h>

#define FILE_BYTES ((size_t)1 << 24)

static bool add_names(struct sources *sources, const struct node *root, const char *key, struct error *err)
{
    const struct node *map = node_get(root, key);
    bool are_terms = strcmp(key, "words") != 0;
    for (size_t i = 0; map && i + 1 < map->children.count; i += 2) {
        struct term_source *term = ARENA_NEW(sources->arena, struct term_source);
        struct map *names = are_terms ? &sources->term_names : &sources->words;
        *term = (struct term_source){map->children.items[i]->text,
                                     map->children.items[i + 1]->text,
                                     (unsigned)sources->terms.count,
                                     strcmp(key, "classes") == 0,
                                     false,
                                     false};
        if (!slice_only(term->name, SET_LOWER SET_DIGITS "-") || !term->patterns.len || map_get(names, term->name))
            return fail(err, ERROR_INPUT, "'%.*s' is empty, badly named or defined twice", SLICE_ARGS(term->name));
        map_put(sources->arena, names, term->name, term);
        if (are_terms)
            LIST_PUSH(sources->arena, &sources->terms, term);
    }
    return true;
}

static void add_lists(struct sources *sources, const struct node *map)
{
    for (size_t i = 0; map && i + 1 < map->children.count; i += 2) {
        struct buffer words = {.arena = sources->arena};
        for (struct slice rest = map->children.items[i + 1]->text, word; slice_next_word(&rest, SET_SPACE, &word);)
            buffer_printf(&words, "%s%.*s", words.len ? " " : "", SLICE_ARGS(word));
        map_put(sources->arena, &sources->lists, map->children.items[i]->text, buffer_string(&words));
        LIST_PUSH(sources->arena, &sources->list_names, map->children.items[i]->text.ptr);
    }
}

static bool add_file(struct sources *sources, const char *path, struct slice text, struct error *err)
{
    const struct node *root;
    size_t line;
    if (slice_is(path_extension(slice_of(path)), "yar")) {
        LIST_PUSH(sources->arena, &sources->yara_files, path);
        return true;
    }
    if (!yaml_read(sources->arena, text, 16, &root, &line, err))
        return wrap(err, "line %zu", line);
    struct nodes rules = node_items(sources->arena, node_get(root, "rules"));
    LIST_EACH (rule, &rules)
        LIST_PUSH(sources->arena, &sources->rules, *rule);
    struct nodes names = node_items(sources->arena, node_get(root, "everywhere"));
    LIST_EACH (name, &names)
        map_add(sources->arena, &sources->everywhere, (*name)->text);
    add_lists(sources, node_get(root, "lists"));
    const struct node *tables = node_get(root, "tables");
    for (size_t i = 0; tables && i + 1 < tables->children.count; i += 2)
        map_put(sources->arena, &sources->tables, tables->children.items[i]->text, tables->children.items[i + 1]);
    return add_names(sources, root, "words", err) && add_names(sources, root, "terms", err) &&
           add_names(sources, root, "classes", err);
}

static void emit_term_ids(const struct sources *sources, struct buffer *out)
{
    buffer_add_text(out, "#pragma once\nenum term {\n");
    LIST_EACH (term, &sources->terms) {
        emit_constant(out, "    TERM_", (*term)->name);
        buffer_add_text(out, ",\n");
    }
    buffer_add_text(out, "    TERM_COUNT\n};\n");
}

/* A header that has not changed keeps its date, so that editing a pattern recompiles little. */
static bool write_output(struct arena *arena, const char *path, const struct buffer *content, struct error *err)
{
    struct slice old;
    if (slice_ends(slice_of(path), ".h") && fs_read_file(arena, AT_FDCWD, path, FILE_BYTES, &old, err) &&
        slice_equal(old, buffer_slice(content)))
        return true;
    return fs_replace_file(path, buffer_slice(content), 0644, err);
}

/* Makes the file's bytes the array `symbol`, which ends at `symbol`_end. */
static void emit_binary(struct buffer *source, const char *symbol, const char *path)
{
    buffer_printf(source, "EMBED_SHARED(%s, \"%s\");\n", symbol, path);
}

static bool embed(struct buffer *source, const char *folder, const char *symbol, const struct buffer *blob,
                  struct error *err)
{
    const char *path = arena_printf(source->arena, "%s/%s.bin", folder, symbol);
    emit_binary(source, symbol, path);
    return write_output(source->arena, path, blob, err);
}

static bool compile(struct arena *arena, const char *folder, char **paths, struct error *err)
{
    struct sources sources = {.arena = arena};
    struct buffer listing = {.arena = arena}, ids = listing, table = listing, terms = listing, classes = listing,
                  signatures = listing, marks = listing, lists = listing, binaries = listing;
    for (; *paths; paths++) {
        struct slice text;
        struct slice name = path_name(slice_of(*paths));
        bool is_binary = slice_take_suffix(&name, ".bin");
        if (!fs_read_file(arena, AT_FDCWD, *paths, FILE_BYTES, &text, err) ||
            (!is_binary && !add_file(&sources, *paths, text, err)))
            return wrap(err, "%s", *paths);
        if (is_binary)
            emit_binary(&binaries, arena_string(arena, name), *paths);
        struct digest digest = digest_of(text);
        buffer_printf(&listing, "%s  %s\n", digest.hex, *paths);
    }
    struct digest hash = digest_of(buffer_slice(&listing));
    buffer_add_text(&table, "#include \"lib/base/embed.h\"\n");
    if (!parse_hint_derive(&sources, err) || !catalogue_emit(&sources, hash.hex, &table, err) ||
        !clauses_emit(&sources, &table, err) || !tables_emit(&sources, &lists, &table, err) ||
        !lookalikes_emit(&sources, &table, err) || !yara_compile(&sources, &signatures, err) ||
        !patterns_compile_marks(&sources, &marks, err) || !patterns_compile(&sources, false, &terms, err) ||
        !patterns_compile(&sources, true, &classes, err))
        return false;
    emit_term_ids(&sources, &ids);
    buffer_add(&table, buffer_slice(&binaries));
    buffer_add_text(&table, "const bool term_on_demand[] = {");
    LIST_EACH (term, &sources.terms)
        buffer_printf(&table, "%d,", (*term)->on_demand);
    buffer_add_text(&table, "};\n");
    return embed(&table, folder, "term_database", &terms, err) &&
           embed(&table, folder, "class_database", &classes, err) &&
           embed(&table, folder, "signature_database", &signatures, err) &&
           embed(&table, folder, "mark_database", &marks, err) &&
           write_output(arena, path_join(arena, folder, "rule_lists.h"), &lists, err) &&
           write_output(arena, path_join(arena, folder, "term_ids.h"), &ids, err) &&
           write_output(arena, path_join(arena, folder, "rules.c"), &table, err);
}

int main(int argc, char **argv)
{
    AUTO_ARENA *arena = arena_open();
    struct error err = {.message = "usage: rulec OUTPUT-FOLDER RULE-FILE..."};
    if (argc > 2 && compile(arena, argv[1], argv + 2, &err))
        return EXIT_SUCCESS;
    (void)fprintf(stderr, "rulec: %s\n", err.message);
    return EXIT_FAILURE;
}
