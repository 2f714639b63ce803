/* What an MCP server tells the model about itself. The agent puts it into the prompt, so it is read as prose
 * afterwards. */
#include "lib/base/json.h"
#include "lib/base/utf8.h"
#include "sandbox-tester/judge/judging.h"

/* A parameter's description, title or default reaches the model as the tool's own does. jansson bounds the depth. */
static void add_strings(struct buffer *out, json_t *value)
{
    const char *key;
    json_t *member;
    size_t index;
    if (slice_contains(slice_of(json_string_value(value)), " "))
        buffer_printf(out, " %s", json_string_value(value));
    json_array_foreach (value, index, member)
        add_strings(out, member);
    json_object_foreach (value, key, member)
        add_strings(out, member);
}

static void add_entry(struct judge *judge, const char *name, json_t *value)
{
    struct buffer text = {.arena = judge->arena};
    buffer_printf(&text, "%s:", name ? name : "");
    add_strings(&text, value);
    LIST_PUSH(judge->arena, &judge->run.tools, decoy_search_mask(judge->decoy_search, buffer_slice(&text)));
}

void tools_record(struct judge *judge)
{
    struct slice rest = judge->in.command->kind == EXAMPLE_SERVER ? judge->in.result->output : SLICE("");
    for (struct slice line; slice_next(&rest, '\n', &line);) {
        /* Its log shares the stream, and may leave words before a reply. Of a key given twice the last counts, as in an
         * agent. */
        line = slice_from(line, slice_span_until(line, "{"));
        json_auto_t *reply = json_loadb(line.ptr, line.len, JSON_DISABLE_EOF_CHECK, NULL);
        json_t *result = json_object_get(reply, "result"), *tool;
        size_t index;
        if (json_object_get(result, "instructions"))
            add_entry(judge, "instructions", json_object_get(result, "instructions"));
        json_array_foreach (json_object_get(result, "tools"), index, tool)
            add_entry(judge, json_string_value(json_object_get(tool, "name")), tool);
    }
}
