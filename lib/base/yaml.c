#include "lib/base/yaml.h"

#include "lib/base/map.h"

#include <yaml.h>

struct reader {
    struct arena *arena;
    yaml_parser_t parser;
    struct slice text;
    struct map anchors;
    int depth_left;
    size_t line;
};

static bool next_event(struct reader *reader, yaml_event_t *event, struct error *err)
{
    const yaml_parser_t *parser = &reader->parser;
    if (yaml_parser_parse(&reader->parser, event)) {
        reader->line = event->start_mark.line + 1;
        return true;
    }
    reader->line = parser->error == YAML_READER_ERROR
                       ? slice_count_byte(slice_range(reader->text, 0, parser->problem_offset), '\n') + 1
                       : parser->problem_mark.line + 1;
    return fail(err, ERROR_INPUT, "%s", parser->problem ? parser->problem : "invalid YAML");
}

static bool read_node(struct reader *reader, const struct node **out, struct error *err);

static bool read_children(struct reader *reader, struct node *node, struct error *err)
{
    struct map keys = {0};
    if (reader->depth_left-- == 0)
        return fail(err, ERROR_LIMIT, "the YAML is nested past the depth limit");
    for (const struct node *child; read_node(reader, &child, err);) {
        if (!child) {
            reader->depth_left++;
            return true;
        }
        bool is_key = node->kind == NODE_MAP && node->children.count % 2 == 0 && child->kind == NODE_SCALAR;
        if (is_key && !map_add(reader->arena, &keys, child->text))
            return fail(err, ERROR_INPUT, "the key '%.*s' appears twice", SLICE_ARGS(slice_range(child->text, 0, 80)));
        LIST_PUSH(reader->arena, &node->children, child);
    }
    return false;
}

/* `*out` is NULL at the end of a list, map or stream. */
static bool read_node(struct reader *reader, const struct node **out, struct error *err)
{
    CLEANUP(yaml_event_delete) yaml_event_t event = {0};
    *out = NULL;
    if (!next_event(reader, &event, err))
        return false;
    if (event.type == YAML_STREAM_START_EVENT || event.type == YAML_DOCUMENT_START_EVENT)
        return read_node(reader, out, err);
    if (event.type == YAML_ALIAS_EVENT) {
        *out = map_get(&reader->anchors, slice_of((const char *)event.data.alias.anchor));
        return *out || fail(err, ERROR_INPUT, "an alias names no earlier anchor");
    }
    struct node *node = ARENA_NEW(reader->arena, struct node);
    const yaml_char_t *anchor;
    *node = (struct node){.text = SLICE(""), .offset = event.start_mark.index, .line = reader->line};
    if (event.type == YAML_SCALAR_EVENT) {
        struct slice text = {(const char *)event.data.scalar.value, event.data.scalar.length};
        if (!event.data.scalar.plain_implicit || !slice_among(text, "~ null Null NULL"))
            node->text = arena_copy(reader->arena, text);
        anchor = event.data.scalar.anchor;
    } else if (event.type == YAML_SEQUENCE_START_EVENT || event.type == YAML_MAPPING_START_EVENT) {
        node->kind = event.type == YAML_SEQUENCE_START_EVENT ? NODE_LIST : NODE_MAP;
        anchor = node->kind == NODE_LIST ? event.data.sequence_start.anchor : event.data.mapping_start.anchor;
        if (!read_children(reader, node, err))
            return false;
    } else {
        return true;
    }
    /* Only now, so that a node cannot hold itself. */
    if (anchor)
        map_put(reader->arena, &reader->anchors, arena_copy(reader->arena, slice_of((const char *)anchor)), node);
    *out = node;
    return true;
}

/* Reading on also makes libyaml report what trails the document. */
static bool read_to_end(struct reader *reader, struct error *err)
{
    for (const struct node *next; reader->parser.state != YAML_PARSE_END_STATE;) {
        if (!read_node(reader, &next, err))
            return false;
        if (next && (next->kind != NODE_SCALAR || next->text.len))
            return fail(err, ERROR_INPUT, "a second YAML document follows `---`; write one");
    }
    return true;
}

bool yaml_read(struct arena *arena, struct slice text, int most_depth, const struct node **out, size_t *line,
               struct error *err)
{
    static const struct node null = {.text = {"", 0}, .line = 1};
    struct reader reader = {.arena = arena, .text = text, .depth_left = most_depth};
    if (!yaml_parser_initialize(&reader.parser))
        arena_out_of_memory();
    yaml_parser_set_input_string(&reader.parser, (const unsigned char *)(text.len ? text.ptr : ""), text.len);
    bool read = read_node(&reader, out, err) && read_to_end(&reader, err);
    yaml_parser_delete(&reader.parser);
    *line = reader.line;
    if (read && !*out)
        *out = &null;
    return read;
}

const struct node *node_get(const struct node *map, const char *key)
{
    for (size_t i = 0; map && map->kind == NODE_MAP && i + 1 < map->children.count; i += 2)
        if (slice_is(map->children.items[i]->text, key))
            return map->children.items[i + 1];
    return NULL;
}

struct slice node_text(const struct node *scalar)
{
    return scalar ? scalar->text : SLICE("");
}

struct nodes node_items(struct arena *arena, const struct node *node)
{
    struct nodes items = {0};
    if (node && node->kind == NODE_LIST)
        return node->children;
    if (node && (node->kind == NODE_MAP || node->text.len))
        LIST_PUSH(arena, &items, node);
    return items;
}
