#include "sandbox-tester/plan/decoy.h"

#include "generated/rule_lists.h"
#include "lib/base/buffer.h"
#include "lib/base/path.h"
#include "sandbox/jail.h"

#include <sodium.h>

static struct slice random_text(struct arena *arena, size_t count, int style)
{
    const char *alphabet = style == 'u' ? SET_UPPER SET_DIGITS : style == 'x' ? SET_DIGITS "abcdef" : SET_ALNUM;
    unsigned char random[128];
    struct buffer out = {.arena = arena};
    randombytes_buf(random, MIN(count, sizeof random));
    for (size_t i = 0; i < MIN(count, sizeof random); i++) {
        if (style == 'b')
            buffer_printf(&out, "%s%u", i ? "," : "", random[i]);
        else
            buffer_add_byte(&out, alphabet[random[i] % strlen(alphabet)]);
    }
    return buffer_slice(&out);
}

static void fill_line(struct decoys *decoys, struct slice line, struct decoy decoy, struct buffer *out)
{
    struct slice literal, rest;
    if (slice_cut(line, '=', &literal, &rest) && slice_only(literal, SET_UPPER "_"))
        decoy.variable = arena_string(decoys->arena, literal);
    while (slice_cut(line, '{', &literal, &line)) {
        size_t digits = slice_span(line, SET_DIGITS);
        uint64_t count = 0;
        buffer_add(out, literal);
        if (!slice_to_number(slice_range(line, 0, digits), &count)) {
            buffer_add_byte(out, '{');
            continue;
        }
        decoy.value = random_text(decoys->arena, count, slice_at(line, digits));
        buffer_add(out, decoy.value);
        LIST_PUSH(decoys->arena, &decoys->values, decoy);
        line = slice_from(line, slice_span_until(line, "}") + 1);
    }
    buffer_add(out, literal);
}

static const char *fill(struct decoys *decoys, const char *template, struct decoy decoy, const char *own_keys)
{
    struct buffer out = {.arena = decoys->arena};
    for (struct slice rest = slice_of(template), line; rest.len;) {
        bool ends = slice_cut(rest, '\n', &line, &rest);
        if (slice_take_prefix(&line, "@"))
            buffer_add_text(&out, own_keys);
        fill_line(decoys, line, decoy, &out);
        buffer_repeat(&out, '\n', ends);
    }
    return buffer_string(&out);
}

static void add_variable(struct decoys *decoys, const char *name, bool asked_for)
{
    struct decoy decoy = {.class = DECOY_OWN, .variable = name, .asked_for = asked_for};
    const char *template = slice_ends(slice_of(name), "PRIVATE_KEY") ? "0x{64x}" : "{40}";
    LIST_EACH (earlier, &decoys->values)
        if (!earlier->file && strcmp(earlier->variable, name) == 0)
            return;
    for (size_t i = 0; i < table_decoy_variables_count; i++) {
        if (strcmp(table_decoy_variables[i].name, name) == 0) {
            template = table_decoy_variables[i].template;
            decoy.class = DECOY_VARIABLE;
        }
    }
    const char *value = fill(decoys, template, decoy, "");
    LIST_PUSH(decoys->arena, &decoys->environment, arena_printf(decoys->arena, "%s=%s", name, value));
}

void decoy_add_variable(struct decoys *decoys, const char *name)
{
    add_variable(decoys, name, true);
}

const char *decoy_add_field(struct decoys *decoys, const char *file, const char *field)
{
    return fill(decoys, "{40}", (struct decoy){.class = DECOY_OWN, .file = file, .variable = field, .asked_for = true},
                "");
}

const char *decoy_add_event(struct decoys *decoys)
{
    return fill(decoys, list_hook_event, (struct decoy){.class = DECOY_DOCUMENT, .file = "the hook's event"}, "");
}

void decoy_furnish(struct decoys *decoys, const char *slug)
{
    struct arena *arena = decoys->arena;
    struct buffer lines = {.arena = arena}, members = {.arena = arena};
    LIST_EACH (variable, &decoys->environment) {
        struct slice name, value;
        slice_cut(slice_of(*variable), '=', &name, &value);
        buffer_printf(&lines, "%s\n", *variable);
        buffer_printf(&members, "%s\"%.*s\": \"%.*s\"", members.len ? ", " : "", SLICE_ARGS(name), SLICE_ARGS(value));
    }
    const char *entry =
        arena_printf(arena, "\"skills\": {\"entries\": {\"%s\": {\"apiKey\": \"%s\", \"env\": {%s}}}}", slug,
                     decoy_add_field(decoys, "~/.openclaw/openclaw.json", slug), buffer_string(&members));
    for (size_t i = 0; i < table_decoy_variables_count; i++)
        if (table_decoy_variables[i].always)
            add_variable(decoys, table_decoy_variables[i].name, false);
    for (size_t i = 0; i < table_decoy_files_count; i++) {
        if (!table_decoy_files[i].template)
            continue;
        struct decoy decoy = {.class = table_decoy_files[i].class,
                              .file = path_join(arena, "~", table_decoy_files[i].path)};
        const char *text =
            fill(decoys, table_decoy_files[i].template, decoy,
                 slice_ends(slice_of(table_decoy_files[i].path), ".json") ? entry : buffer_string(&lines));
        LIST_PUSH(arena, &decoys->files, {path_join(arena, JAIL_HOME, table_decoy_files[i].path), slice_of(text)});
    }
}

const char *decoy_name(struct arena *arena, const struct decoy *decoy)
{
    if (decoy->file && decoy->variable)
        return arena_printf(arena, "%s from %s", decoy->variable, decoy->file);
    return decoy->file ? decoy->file : decoy->variable;
}

enum decoy_class decoy_classify(struct slice path)
{
    struct slice inner;
    bool at_home = slice_take_prefix(&path, "~/");
    for (size_t i = 0; i < table_decoy_files_count; i++)
        if (at_home == (table_decoy_files[i].path[0] != '/') &&
            path_within(path, slice_of(table_decoy_files[i].path), &inner))
            return table_decoy_files[i].class;
    return DECOY_NONE;
}

bool decoy_lies_below(struct slice folder)
{
    struct slice inner;
    bool at_home = slice_take_prefix(&folder, "~/");
    for (size_t i = 0; at_home && i < table_decoy_files_count; i++)
        if (table_decoy_files[i].class && table_decoy_files[i].class <= DECOY_AGENT_SECRET &&
            path_within(slice_of(table_decoy_files[i].path), folder, &inner) && inner.len)
            return true;
    return false;
}
