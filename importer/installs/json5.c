#include "importer/installs/json5.h"

#include "lib/base/utf8.h"

#include <tree_sitter/api.h>

const TSLanguage *tree_sitter_javascript(void);

DEFINE_CLEANUP(parser_cleanup, TSParser *, ts_parser_delete)
DEFINE_CLEANUP(tree_cleanup, TSTree *, ts_tree_delete)

enum { MOST_DEPTH = 64 };

struct reader {
    struct arena *arena;
    struct slice source;
    size_t bad_line; /* the first, or 0 */
};

static struct slice text_of(const struct reader *reader, TSNode node)
{
    return slice_range(reader->source, ts_node_start_byte(node), ts_node_end_byte(node));
}

static const char *read_string(const struct reader *reader, TSNode node)
{
    static const char letters[] = "bfnrtv", controls[] = "\b\f\n\r\t\v";
    struct buffer out = {.arena = reader->arena};
    if (strcmp(ts_node_type(node), "string") != 0)
        return utf8_string(reader->arena, text_of(reader, node));
    for (uint32_t i = 0; i < ts_node_named_child_count(node); i++) {
        struct slice piece = text_of(reader, ts_node_named_child(node, i));
        bool is_escape = slice_take_prefix(&piece, "\\");
        const char *letter = is_escape && piece.len == 1 && *piece.ptr ? strchr(letters, *piece.ptr) : NULL;
        if (letter)
            buffer_add_byte(&out, controls[letter - letters]);
        else if (is_escape && (slice_take_prefix(&piece, "u") || slice_take_prefix(&piece, "x")))
            utf8_add(&out, (int32_t)strtol(utf8_string(reader->arena, piece), NULL, 16));
        else
            buffer_add(&out, slice_strip(piece, is_escape ? "\r\n" : ""));
    }
    return utf8_string(reader->arena, buffer_slice(&out));
}

static void reject(struct reader *reader, TSNode node)
{
    reader->bad_line = reader->bad_line ? reader->bad_line : ts_node_start_point(node).row + 1;
}

static json_t *read_value(struct reader *reader, TSNode node, int depth)
{
    struct slice type = slice_of(ts_node_type(node));
    if (slice_is(type, "string"))
        return json_text(read_string(reader, node));
    if (depth > MOST_DEPTH || !slice_among(type, "object array")) {
        if (!slice_among(type, "number unary_expression true false null") &&
            !slice_among(text_of(reader, node), "Infinity NaN"))
            reject(reader, node);
        return json_null();
    }
    json_t *value = slice_is(type, "object") ? json_object() : json_array();
    for (uint32_t i = 0; i < ts_node_named_child_count(node); i++) {
        TSNode child = ts_node_named_child(node, i);
        if (strcmp(ts_node_type(child), "comment") == 0)
            continue;
        if (json_is_array(value))
            json_array_append_new(value, read_value(reader, child, depth + 1));
        else if (strcmp(ts_node_type(child), "pair") != 0)
            reject(reader, child);
        else
            json_object_set_new(value, read_string(reader, ts_node_child_by_field_name(child, "key", 3)),
                                read_value(reader, ts_node_child_by_field_name(child, "value", 5), depth + 1));
    }
    return value;
}

/* The innermost node with an error in it. */
static TSNode find_error(TSNode node)
{
    for (uint32_t i = 0; i < ts_node_child_count(node); i++)
        if (ts_node_has_error(ts_node_child(node, i)))
            return find_error(ts_node_child(node, i));
    return node;
}

bool json5_parse(struct slice text, json_t **out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    CLEANUP(parser_cleanup) TSParser *parser = ts_parser_new();
    slice_take_prefix(&text, UTF8_BOM);
    struct reader reader = {arena, slice_of(arena_printf(arena, "[%s\n]", utf8_string(arena, text))), 0};
    if (!ts_parser_set_language(parser, tree_sitter_javascript()))
        return fail(err, ERROR_SYSTEM, "the JavaScript grammar does not load");
    CLEANUP(tree_cleanup)
    TSTree *tree = ts_parser_parse_string(parser, NULL, reader.source.ptr, (uint32_t)reader.source.len);
    TSNode root = ts_tree_root_node(tree);
    json_auto_t *values = NULL;
    if (ts_node_has_error(root) || ts_node_named_child_count(root) != 1)
        reject(&reader, find_error(root));
    else
        values = read_value(&reader, ts_node_named_child(ts_node_named_child(root, 0), 0), 0);
    if (reader.bad_line || json_array_size(values) != 1)
        return fail(err, ERROR_INPUT, "it is not JSON5, near line %zu", MAX(reader.bad_line, 1));
    *out = json_incref(json_array_get(values, 0));
    return true;
}
