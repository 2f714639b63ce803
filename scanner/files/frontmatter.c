#include "scanner/files/frontmatter.h"

#include "lib/base/map.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"

/* OpenClaw allows any of JavaScript's white space after the dashes. */
static bool is_marker(struct slice line)
{
    if (!slice_take_prefix(&line, "---"))
        return false;
    while (line.len) {
        int32_t point = utf8_next(&line);
        bool is_space = (point >= '\t' && point <= '\r') || (point >= 0x2000 && point <= 0x200A);
        for (const uint32_t *space = U" \u00A0\u1680\u2028\u2029\u202F\u205F\u3000\uFEFF"; *space; space++)
            is_space = is_space || *space == (uint32_t)point;
        if (!is_space)
            return false;
    }
    return true;
}

struct frontmatter frontmatter_find(struct slice file)
{
    struct slice rest = file, line;
    slice_take_prefix(&rest, UTF8_BOM);
    if (!slice_next(&rest, '\n', &line) || !is_marker(line))
        return (struct frontmatter){.state = FRONTMATTER_ABSENT};
    size_t start = file.len - rest.len;
    for (size_t end = start; slice_next(&rest, '\n', &line); end = file.len - rest.len)
        if (is_marker(line))
            return (struct frontmatter){FRONTMATTER_PRESENT, slice_range(file, start, end), file.len - rest.len};
    return (struct frontmatter){.state = FRONTMATTER_UNCLOSED};
}

static struct slice key_of(struct slice line)
{
    size_t len = slice_span(line, SET_ALNUM "_-");
    return slice_range(line, 0, slice_at(line, len) == ':' ? len : 0);
}

bool frontmatter_next_entry(struct slice *yaml, struct slice *entry)
{
    struct slice rest = *yaml, line;
    if (!slice_next(&rest, '\n', &line))
        return false;
    while (rest.len && key_of(rest).len == 0)
        slice_next(&rest, '\n', &line);
    return slice_take(yaml, yaml->len - rest.len, entry);
}

struct slice frontmatter_raw_value(struct slice yaml, const char *key, size_t *line)
{
    *line = 2;
    for (struct slice entry; frontmatter_next_entry(&yaml, &entry); *line += slice_count_byte(entry, '\n'))
        if (slice_is(key_of(entry), key))
            return slice_from(entry, strlen(key) + 1);
    return SLICE("");
}

static const struct node *scalar(struct arena *arena, struct slice text)
{
    struct node *node = ARENA_NEW(arena, struct node);
    node->text = text;
    return node;
}

/* OpenClaw reads a broken `description` again as one quoted string, and two other keys when a colon broke them. */
static bool is_repairable(struct slice key, struct slice value)
{
    return slice_is(key, "description") || (slice_among(key, "summary read_when") && slice_contains(value, ":"));
}

static void note_problem(struct frontmatter_problem *problem, const char *cause, size_t line)
{
    if (!problem->cause)
        *problem = (struct frontmatter_problem){cause, line};
}

static const struct node *read_by_entry(struct arena *arena, struct slice yaml, struct frontmatter_problem *problem)
{
    struct node *map = ARENA_NEW(arena, struct node);
    struct map keys = {0};
    size_t first_line = 2, line;
    map->kind = NODE_MAP;
    for (struct slice entry; frontmatter_next_entry(&yaml, &entry); first_line += slice_count_byte(entry, '\n')) {
        struct slice key = key_of(entry), value = slice_trim(slice_from(entry, key.len + 1));
        const struct node *read = NULL;
        struct error err;
        if (key.len && !map_add(arena, &keys, key))
            note_problem(problem, arena_printf(arena, "the key '%.*s' appears twice", SLICE_ARGS(key)), first_line);
        if (yaml_read(arena, entry, LIMIT_YAML_DEPTH, &read, &line, &err)) {
            for (size_t i = 0; read->kind == NODE_MAP && i < read->children.count; i++)
                LIST_PUSH(arena, &map->children, read->children.items[i]);
            continue;
        }
        size_t last_line = MAX(slice_count_byte(entry, '\n'), 1);
        if (!is_repairable(key, value))
            note_problem(problem, arena_text(arena, err.message), first_line + MIN(line, last_line) - 1);
        LIST_PUSH(arena, &map->children, scalar(arena, key));
        LIST_PUSH(arena, &map->children, scalar(arena, value));
    }
    return map;
}

bool frontmatter_read(struct arena *arena, struct slice yaml, const struct node **out,
                      struct frontmatter_problem *problem, struct error *err)
{
    size_t line;
    *problem = (struct frontmatter_problem){0};
    if (yaml.len > LIMIT_FRONTMATTER_BYTES)
        return fail(err, ERROR_LIMIT, "the frontmatter passes the limit of %zu KB", LIMIT_FRONTMATTER_BYTES / 1024);
    if (yaml_read(arena, yaml, LIMIT_YAML_DEPTH, out, &line, err)) {
        if ((*out)->kind == NODE_LIST || (*out)->text.len)
            note_problem(problem, "it is not a set of 'key: value' lines", 2);
        return true;
    }
    if (err->kind == ERROR_LIMIT)
        return fail(err, ERROR_LIMIT, "the frontmatter passes the limit of %d levels of nesting", LIMIT_YAML_DEPTH);
    *out = read_by_entry(arena, yaml, problem);
    return true;
}
