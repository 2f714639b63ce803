#include "lib/base/json5.h"

#include "lib/base/map.h"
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
    enum json5_duplicates duplicates;
    const struct node *repeated_key;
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

static struct node *node_at(const struct reader *reader, TSNode source, struct slice text)
{
    struct node *node = ARENA_NEW(reader->arena, struct node);
    *node = (struct node){.text = text, .line = ts_node_start_point(source).row + 1};
    return node;
}

static const struct node *read_value(struct reader *reader, TSNode source, int depth);

/* `places` has, for each key so far, its index among the map's children. */
static void add_pair(struct reader *reader, struct node *map, struct map *places, TSNode pair, int depth)
{
    const struct node *key =
        node_at(reader, pair, slice_of(read_string(reader, ts_node_child_by_field_name(pair, "key", 3))));
    const struct node *value = read_value(reader, ts_node_child_by_field_name(pair, "value", 5), depth + 1);
    size_t *place = map_get(places, key->text);
    if (place) {
        reader->repeated_key = reader->repeated_key ? reader->repeated_key : key;
        if (reader->duplicates == JSON5_TAKE_LAST && map->children.items)
            map->children.items[*place + 1] = value;
        return;
    }
    place = ARENA_NEW(reader->arena, size_t);
    *place = map->children.count;
    map_put(reader->arena, places, key->text, place);
    LIST_PUSH(reader->arena, &map->children, key);
    LIST_PUSH(reader->arena, &map->children, value);
}

static const struct node *read_value(struct reader *reader, TSNode source, int depth)
{
    struct slice type = slice_of(ts_node_type(source));
    if (slice_is(type, "string"))
        return node_at(reader, source, slice_of(read_string(reader, source)));
    struct node *node = node_at(reader, source, SLICE(""));
    if (depth > MOST_DEPTH || !slice_among(type, "object array")) {
        node->text = arena_copy(reader->arena, text_of(reader, source));
        node->is_literal = true;
        if (!slice_among(type, "number unary_expression true false null") && !slice_among(node->text, "Infinity NaN"))
            reject(reader, source);
        return node;
    }
    struct map places = {0};
    node->kind = slice_is(type, "object") ? NODE_MAP : NODE_LIST;
    for (uint32_t i = 0; i < ts_node_named_child_count(source); i++) {
        TSNode child = ts_node_named_child(source, i);
        if (strcmp(ts_node_type(child), "comment") == 0)
            continue;
        if (node->kind == NODE_LIST)
            LIST_PUSH(reader->arena, &node->children, read_value(reader, child, depth + 1));
        else if (strcmp(ts_node_type(child), "pair") == 0)
            add_pair(reader, node, &places, child, depth);
        else
            reject(reader, child);
    }
    return node;
}

/* The innermost node with an error in it. */
static TSNode find_error(TSNode node)
{
    for (uint32_t i = 0; i < ts_node_child_count(node); i++)
        if (ts_node_has_error(ts_node_child(node, i)))
            return find_error(ts_node_child(node, i));
    return node;
}

bool json5_read(struct arena *arena, struct slice text, enum json5_duplicates duplicates, struct json5 *out,
                struct error *err)
{
    CLEANUP(parser_cleanup) TSParser *parser = ts_parser_new();
    slice_take_prefix(&text, UTF8_BOM);
    struct reader reader = {arena, slice_of(arena_printf(arena, "[%s\n]", utf8_string(arena, text))),
                            .duplicates = duplicates};
    if (!ts_parser_set_language(parser, tree_sitter_javascript()))
        return fail(err, ERROR_SYSTEM, "the JavaScript grammar does not load");
    CLEANUP(tree_cleanup)
    TSTree *tree = ts_parser_parse_string(parser, NULL, reader.source.ptr, (uint32_t)reader.source.len);
    TSNode root = ts_tree_root_node(tree);
    const struct node *values = NULL;
    if (ts_node_has_error(root) || ts_node_named_child_count(root) != 1)
        reject(&reader, find_error(root));
    else
        values = read_value(&reader, ts_node_named_child(ts_node_named_child(root, 0), 0), 0);
    if (reader.bad_line || !values || values->children.count != 1)
        return fail(err, ERROR_INPUT, "it is not JSON5, near line %zu", MAX(reader.bad_line, 1));
    *out = (struct json5){values->children.items[0], reader.repeated_key};
    return true;
}

static json_t *to_json(const struct node *node)
{
    if (node->kind == NODE_SCALAR)
        return node->is_literal ? json_null() : json_text(node->text.ptr);
    json_t *value = node->kind == NODE_MAP ? json_object() : json_array();
    for (size_t i = 0; i < node->children.count; i++) {
        if (node->kind == NODE_LIST)
            json_array_append_new(value, to_json(node->children.items[i]));
        else if (i % 2)
            json_object_set_new(value, node->children.items[i - 1]->text.ptr, to_json(node->children.items[i]));
    }
    return value;
}

bool json5_parse(struct slice text, json_t **out, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct json5 read;
    if (!json5_read(arena, text, JSON5_TAKE_LAST, &read, err))
        return false;
    *out = to_json(read.root);
    return true;
}
