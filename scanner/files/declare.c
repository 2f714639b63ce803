#include "scanner/files/declare.h"

#include "lib/base/json.h"
#include "lib/base/utf8.h"
#include "lib/process/child.h"
#include "lib/skill/limits.h"
#include "scanner/files/frontmatter.h"
#include "scanner/files/manifest.h"

enum { MOST_KEYS = 4 };

struct edit {
    struct arena *arena;
    struct slice file, result;
    const struct strings *items;
    const char *newline;
    const char *keys[MOST_KEYS]; /* the way to the list */
    size_t depth;
};

static const char *quoted(const struct edit *edit, const char *text)
{
    json_auto_t *json = json_text(text);
    return json_format(edit->arena, json);
}

/* The keys from `level` down, and then the items, as lines. */
static void add_block(const struct edit *edit, size_t level, size_t indent, struct buffer *out)
{
    for (; level < edit->depth; level++, indent += 2)
        buffer_printf(out, "%*s%s:%s", (int)indent, "", edit->keys[level], edit->newline);
    LIST_EACH (item, edit->items)
        buffer_printf(out, "%*s- %s%s", (int)indent, "", quoted(edit, *item), edit->newline);
}

/* The same as JSON, which is how OpenClaw reads metadata that starts on its key's line. */
static void add_flow(const struct edit *edit, size_t level, struct buffer *out)
{
    for (size_t i = level; i < edit->depth; i++)
        buffer_printf(out, "\"%s\": %c", edit->keys[i], i + 1 < edit->depth ? '{' : '[');
    LIST_EACH (item, edit->items)
        buffer_printf(out, "%s%s", item == edit->items->items ? "" : ", ", quoted(edit, *item));
    for (size_t i = edit->depth; i > level; i--)
        buffer_add_byte(out, i < edit->depth ? '}' : ']');
}

static size_t indent_at(struct slice text, size_t offset, size_t *line_start)
{
    *line_start = slice_find_last_byte(slice_range(text, 0, offset), '\n') + 1;
    return slice_span(slice_from(text, *line_start), " ");
}

/* `entry` is the text of the top-level metadata entry. Gives where in it `insertion` goes. */
static bool plan_within(struct edit *edit, struct slice entry, size_t *at, struct buffer *insertion, struct error *err)
{
    const struct node *node;
    size_t line, level = 0;
    if (!yaml_read(edit->arena, entry, LIMIT_YAML_DEPTH, &node, &line, err))
        return wrap(err, "its metadata is not valid YAML");
    /* A block under one of OpenClaw's earlier names is added to, since a new one would hide it. */
    static const char *const aliases[] = {MANIFEST_ALIASES};
    for (size_t i = COUNT_OF(aliases); edit->depth == MOST_KEYS && i-- > 0;)
        edit->keys[1] = node_get(node_get(node, "metadata"), aliases[i]) ? aliases[i] : edit->keys[1];
    while (level < edit->depth && node_get(node, edit->keys[level]))
        node = node_get(node, edit->keys[level++]);
    size_t offset = utf8_prefix(entry, node->offset).len, indent = indent_at(entry, offset, at);
    bool is_flow = slice_at(entry, offset) == (level < edit->depth ? '{' : '[');
    if (node->kind == NODE_SCALAR && !node->text.len &&
        !slice_span_until(slice_strip(slice_range(entry, offset, offset + 1), " "), "#\r\n")) {
        *at = offset + slice_span_until(slice_from(entry, offset), "\n") + 1;
        add_block(edit, level, indent + 2, insertion);
    } else if (node->kind != (level < edit->depth ? NODE_MAP : NODE_LIST)) {
        return fail(err, ERROR_INPUT, "its '%s' is not a %s", edit->keys[level ? level - 1 : 0],
                    level < edit->depth ? "map" : "list");
    } else if (is_flow) {
        *at = offset + 1;
        add_flow(edit, level, insertion);
        buffer_add_text(insertion, node->children.count ? ", " : "");
    } else {
        add_block(edit, level, indent, insertion);
    }
    return true;
}

static bool declares_all(const struct edit *edit, struct slice file, struct error *err)
{
    const struct node *node;
    struct frontmatter_problem problem;
    if (!frontmatter_read(edit->arena, frontmatter_find(file).yaml, &node, &problem, err))
        return false;
    if (problem.cause)
        return fail(err, ERROR_INPUT, "its frontmatter cannot be read: %s", problem.cause);
    for (size_t i = 0; i < edit->depth; i++)
        node = node_get(node, edit->keys[i]);
    return node_items(edit->arena, node).count >= edit->items->count ||
           fail(err, ERROR_INPUT, "its metadata is in a form that cannot be added to");
}

static bool edit_in_child(int parent, struct slice request, void *context, struct error *err)
{
    struct edit *edit = context;
    struct frontmatter frontmatter = frontmatter_find(edit->file);
    struct buffer insertion = {.arena = edit->arena}, result = insertion;
    struct slice rest = frontmatter.yaml, entry = {0};
    size_t start = 0, at = 0;
    bool found = false;
    (void)request;
    if (frontmatter.state != FRONTMATTER_PRESENT)
        return fail(err, ERROR_INPUT, "it has no frontmatter between '---' lines to write into");
    while (!found && frontmatter_next_entry(&rest, &entry))
        found = slice_starts(entry, "metadata:");
    slice_offset(edit->file, found ? entry : rest, &start);
    /* Keys that are indented, or inside braces, would not be siblings of a new one at the margin. */
    struct slice first_line = frontmatter.yaml, skipped;
    while (slice_starts(first_line, "#") || slice_starts(first_line, "\n") || slice_starts(first_line, "\r"))
        slice_next(&first_line, '\n', &skipped);
    if (slice_span(first_line, " \t{"))
        return fail(err, ERROR_INPUT, "its frontmatter's keys do not start at the margin");
    if (!found)
        add_block(edit, 0, 0, &insertion);
    else if (!plan_within(edit, entry, &at, &insertion, err))
        return false;
    buffer_add(&result, slice_range(edit->file, 0, start + at));
    buffer_add(&result, buffer_slice(&insertion));
    buffer_add(&result, slice_from(edit->file, start + at));
    return declares_all(edit, buffer_slice(&result), err) && child_send(parent, buffer_slice(&result), err);
}

static bool keep_result(struct slice message, void *context, struct error *err)
{
    struct edit *edit = context;
    (void)err;
    edit->result = arena_copy(edit->arena, message);
    return true;
}

bool declare_insert(struct arena *arena, struct slice file, enum declare_list list, const struct strings *items,
                    struct slice *out, struct error *err)
{
    bool crlf = slice_at(file, slice_span_until(file, "\r\n")) == '\r';
    struct edit edit = {.arena = arena,
                        .file = file,
                        .items = items,
                        .newline = crlf ? "\r\n" : "\n",
                        .keys = {"metadata", "openclaw", "requires", list == DECLARE_PROGRAMS ? "bins" : "env"},
                        .depth = MOST_KEYS};
    if (list == DECLARE_CAPABILITIES) {
        edit.keys[1] = "skillvet";
        edit.keys[2] = "capabilities";
        edit.depth = 3;
    }
    struct child_job job = {
        .name = "the editor",
        .confinement = {CONFINE_COMPUTE, NULL, LIMIT_CHILD_MEMORY},
        .seconds = LIMIT_SCAN_SECONDS,
        .frame_limit = LIMIT_MESSAGE_BYTES,
        .run = edit_in_child,
        .receive = keep_result,
        .context = &edit,
    };
    if (!child_run(&job, err))
        return false;
    *out = edit.result;
    return out->len > file.len || fail(err, ERROR_SYSTEM, "the editor gave no result");
}
