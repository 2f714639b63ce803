#include "scanner/files/manifest.h"

#include "lib/base/json5.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"
#include "lib/skill/plugin.h"
#include "lib/skill/version.h"
#include "scanner/code/analysis.h"
#include "scanner/dependencies/packages.h"
#include "scanner/examples.h"
#include "scanner/files/content.h"
#include "scanner/files/frontmatter.h"

/* OpenClaw and ClawHub each take a different one first, so one file can show each its own block. All count. */
static const char *const aliases[] = {MANIFEST_ALIASES};

static const struct {
    const char *kinds, *key, *type;
} installers[] = {
    {"brew", "formula", "brew"}, {"brew", "cask", "brew"},           {"node npm", "package", "npm"},
    {"go", "module", "golang"},  {"uv pip pipx", "package", "pypi"}, {"apt", "package", "deb"},
    {"cargo", "crate", "cargo"},
};

static const char *const command_keys[] = {"command", "cmd", "script", "run"};

enum { MOST_KEYS = 16, NAME_POINTS = 200, DESCRIPTION_POINTS = 1024, OPENCLAW_FILE_BYTES = 256000 };

struct manifest {
    struct scan *scan;
    const struct text *text;
    size_t first_line; /* of the file, for line 1 of the block that is being read */
    size_t budget;     /* list items still to be read; aliases let a small file repeat a long list */
};

static void flag_line(const struct manifest *manifest, const char *rule, size_t line, const char *detail)
{
    scan_flag_rule(manifest->scan, rule, manifest->text, scan_span_of_line(manifest->text, line), detail);
}

static struct nodes items_of(struct manifest *manifest, const struct node *list)
{
    struct nodes items = node_items(manifest->scan->arena, list);
    if (items.count > manifest->budget)
        scan_unread(manifest->scan, "coverage/unread", manifest->text,
                    "its frontmatter passes the limit on list items");
    items.count = MIN(items.count, manifest->budget);
    manifest->budget -= items.count;
    return items;
}

static void declare(const struct manifest *manifest, enum capability_kind kind, struct slice value)
{
    report_add_capability(manifest->scan->arena, manifest->scan->report, kind, value, CAPABILITY_DECLARED,
                          (struct citation){0});
}

/* A list may be written as one string with commas, and an item as a map with a `name`. */
static void declare_all(struct manifest *manifest, enum capability_kind kind, const struct node *list)
{
    struct nodes items = items_of(manifest, list);
    LIST_EACH (item, &items) {
        struct slice rest = node_text((*item)->kind == NODE_MAP ? node_get(*item, "name") : *item);
        rest = slice_range(rest, 0, LIMIT_PATH_BYTES);
        for (struct slice value; slice_next(&rest, ',', &value);)
            declare(manifest, kind, slice_trim(value));
    }
}

static void read_install(struct manifest *manifest, const struct node *step)
{
    declare_all(manifest, CAPABILITY_EXEC, node_get(step, "bins"));
    declare(manifest, CAPABILITY_FETCH, slice_trim(node_text(node_get(step, "url"))));
    struct scan *scan = manifest->scan;
    struct span span = scan_span_of_line(manifest->text, manifest->first_line + step->line - 1);
    struct slice kind = slice_trim(node_text(node_get(step, "kind"))),
                 type = slice_trim(node_text(node_get(step, "type")));
    struct package package;
    for (size_t i = 0; i < COUNT_OF(installers); i++) {
        if ((slice_among_nocase(kind, installers[i].kinds) || slice_among_nocase(type, installers[i].kinds)) &&
            packages_parse(scan->arena, installers[i].type, node_text(node_get(step, installers[i].key)), &package)) {
            declare(manifest, CAPABILITY_FETCH, slice_of(packages_locator(scan->arena, &package)));
            packages_check(scan, manifest->text, span, &package);
            packages_depend(scan, manifest->text, span, &package, DEPENDENCY_DOCUMENTED);
        }
    }
    /* OpenClaw drops a step of kind "shell", but the agent reads it and may run it. */
    for (size_t i = 0; i < COUNT_OF(command_keys); i++) {
        struct slice command = node_text(node_get(step, command_keys[i]));
        if (command.len)
            analysis_command(scan->machine, manifest->text, span, command);
        examples_add(scan, EXAMPLE_HOOK, manifest->text, span.start, NULL, command);
    }
}

static void read_block(struct manifest *manifest, const struct node *block)
{
    const struct node *requirements = node_get(block, "requires");
    declare_all(manifest, CAPABILITY_EXEC, node_get(requirements, "bins"));
    declare_all(manifest, CAPABILITY_EXEC, node_get(requirements, "anyBins"));
    declare_all(manifest, CAPABILITY_ENV, node_get(requirements, "env"));
    declare_all(manifest, CAPABILITY_ENV, node_get(block, "primaryEnv"));
    declare_all(manifest, CAPABILITY_ENV, node_get(block, "envVars"));
    struct nodes steps = items_of(manifest, node_get(block, "install"));
    LIST_EACH (step, &steps)
        read_install(manifest, *step);
}

static void check_own_keys(const struct manifest *manifest, const struct node *block)
{
    if (block && block->kind != NODE_MAP && (block->text.len || block->children.count))
        flag_line(manifest, "manifest/unknown-key", block->line + 1, "metadata.skillvet is not a set of keys");
    for (size_t i = 0; block && block->kind == NODE_MAP && i < MIN(block->children.count, 2 * MOST_KEYS); i += 2) {
        const struct node *key = block->children.items[i];
        if (!slice_among(key->text, "capabilities tests"))
            flag_line(manifest, "manifest/unknown-key", key->line + 1,
                      utf8_string(manifest->scan->arena, utf8_prefix(key->text, NAME_POINTS)));
    }
}

static void read_own_block(struct manifest *manifest, const struct node *block)
{
    check_own_keys(manifest, block);
    struct nodes items = items_of(manifest, node_get(block, "capabilities"));
    LIST_EACH (item, &items) {
        struct slice text = node_text(*item);
        struct capability capability;
        struct error err;
        /* With a space after its colon, YAML makes "network: host" a map. */
        if ((*item)->kind == NODE_MAP && (*item)->children.count == 2)
            text = slice_of(arena_printf(manifest->scan->arena, "%.40s:%.1100s", (*item)->children.items[0]->text.ptr,
                                         (*item)->children.items[1]->text.ptr));
        if (capability_parse(manifest->scan->arena, text, &capability, &err))
            declare(manifest, capability.kind, slice_of(capability.value));
        else
            flag_line(manifest, "manifest/invalid-capability", (*item)->line + 1, err.message);
    }
}

static void read_tests(struct manifest *manifest, const struct node *list)
{
    struct nodes tests = items_of(manifest, list);
    LIST_EACH (test, &tests) {
        if (node_text(*test).len)
            examples_add(manifest->scan, EXAMPLE_TEST, manifest->text,
                         scan_span_of_line(manifest->text, (*test)->line + 1).start, NULL, node_text(*test));
        else
            flag_line(manifest, "manifest/invalid-test", (*test)->line + 1, NULL);
    }
}

static const char *short_text(struct arena *arena, const struct node *node, size_t points)
{
    struct buffer out = {.arena = arena};
    for (struct slice rest = node_text(node), word; out.len < 4 * points && slice_next_word(&rest, SET_SPACE, &word);) {
        buffer_repeat(&out, ' ', out.len > 0);
        buffer_add(&out, word);
    }
    return out.len ? utf8_string(arena, utf8_prefix(buffer_slice(&out), points)) : NULL;
}

static void read_blocks(struct manifest *manifest, const struct node *metadata)
{
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        read_block(manifest, node_get(metadata, aliases[i]));
}

/* OpenClaw reads `metadata` as JSON5 if it is a string or starts on its key's line. Other tools read it as YAML, so
 * what any reading gives is declared. */
static void read_as_json5(struct manifest *manifest, struct slice text, size_t line)
{
    struct json5 last, first;
    struct error not_json5;
    if (!slice_starts(slice_trim(text), "{") && !slice_starts(slice_trim(text), "/"))
        return;
    if (!json5_read(manifest->scan->arena, text, JSON5_TAKE_LAST, &last, &not_json5))
        return;
    manifest->first_line = line;
    read_blocks(manifest, last.root);
    if (last.repeated_key && json5_read(manifest->scan->arena, text, JSON5_TAKE_FIRST, &first, &not_json5)) {
        read_blocks(manifest, first.root);
        flag_line(manifest, "manifest/ambiguous", line + last.repeated_key->line - 1,
                  arena_printf(manifest->scan->arena, "the key '%.80s' appears twice", last.repeated_key->text.ptr));
    }
    manifest->first_line = 2;
}

static void read_identity(const struct manifest *manifest, const struct node *root, const struct node *metadata)
{
    struct arena *arena = manifest->scan->arena;
    struct report *report = manifest->scan->report;

    const char *name = short_text(arena, node_get(root, "name"), NAME_POINTS);
    const char *version = short_text(arena, node_get(root, "version"), NAME_POINTS);
    report->name = name ? name : report->name;
    report->version = version ? version : short_text(arena, node_get(metadata, "version"), NAME_POINTS);
    report->description = short_text(arena, node_get(root, "description"), DESCRIPTION_POINTS);
}

static void read_fields(struct manifest *manifest, const struct node *root, struct slice yaml)
{
    const struct node *written = node_get(root, "metadata"), *metadata = written, *inner;
    struct error not_yaml;
    size_t line;
    if (node_text(written).len &&
        yaml_read(manifest->scan->arena, written->text, LIMIT_YAML_DEPTH, &inner, &line, &not_yaml))
        metadata = inner;
    read_identity(manifest, root, metadata);
    read_blocks(manifest, metadata);
    struct slice raw = frontmatter_raw_value(yaml, "metadata", &line);
    read_as_json5(manifest, node_text(written).len ? written->text : raw, line);
    read_own_block(manifest, node_get(metadata, "skillvet"));
    read_tests(manifest, node_get(node_get(metadata, "skillvet"), "tests"));
}

static const char *obstacle_to_loading(const struct manifest *manifest)
{
    if (strcmp(manifest->text->file, "SKILL.md") != 0)
        return "on Linux it looks only for SKILL.md, in that case";
    if (manifest->text->bytes.len > OPENCLAW_FILE_BYTES)
        return "SKILL.md is over 256,000 bytes";
    return manifest->scan->report->description ? NULL : "there is no description";
}

/* Agents read it as UTF-8, so they see the same replacement characters as the report does. */
static void check_encoding(const struct manifest *manifest)
{
    struct slice whole = manifest->text->bytes, rest = whole;
    if (utf8_valid(whole))
        return;
    while (utf8_next(&rest) != UTF8_INVALID && rest.len)
        continue;
    flag_line(manifest, "manifest/not-utf8", slice_count_byte(slice_range(whole, 0, whole.len - rest.len), '\n') + 1,
              NULL);
}

static void read_plugin(struct manifest *manifest)
{
    struct json5 plugin;
    struct error unreadable; /* which the reading of the agent's settings reports */
    if (manifest->text->bytes.len <= LIMIT_FRONTMATTER_BYTES &&
        json5_read(manifest->scan->arena, manifest->text->bytes, JSON5_TAKE_LAST, &plugin, &unreadable))
        read_identity(manifest, plugin.root, NULL);
    /* Many plugins are named after their one skill, and a registry has one name for each thing. */
    struct scan *scan = manifest->scan;
    LIST_EACH (file, scan->files) {
        struct slice path = slice_of(file->path);
        if (bundle_is_main_name(path_name(path)) && slice_is(path_name(path_parent(path)), scan->report->name))
            scan->report->name = arena_printf(scan->arena, "%s-plugin", scan->report->name);
    }
}

static void note_inner_skills(struct scan *scan)
{
    LIST_EACH (file, scan->files)
        if (file != scan->files->items && slice_contains(slice_of(file->path), "/") &&
            bundle_is_main_name(path_name(slice_of(file->path))))
            scan_flag_rule(scan, "manifest/inner-skill", map_get(&scan->texts, slice_of(file->path)),
                           (struct span){0, 0}, NULL);
}

bool manifest_read(struct scan *scan, struct error *err)
{
    struct manifest manifest = {scan, scan->main, 2, 4 * LIMIT_CAPABILITIES};
    check_encoding(&manifest);
    if (plugin_is_marker(slice_of(scan->main->file))) {
        read_plugin(&manifest);
        return true;
    }
    note_inner_skills(scan);
    struct frontmatter frontmatter = frontmatter_find(content_with_line_feeds(scan->arena, scan->main->bytes));
    if (frontmatter.state != FRONTMATTER_PRESENT) {
        bool absent = frontmatter.state == FRONTMATTER_ABSENT;
        flag_line(&manifest, absent ? "manifest/no-frontmatter" : "manifest/invalid-frontmatter", 1,
                  absent ? NULL : "no '---' line closes it");
        return true;
    }
    const struct node *root;
    struct frontmatter_problem problem;
    if (!frontmatter_read(scan->arena, frontmatter.yaml, &root, &problem, err))
        return wrap(err, "%s", scan->main->file);
    read_fields(&manifest, root, frontmatter.yaml);
    const char *version;
    struct error unusable;
    if (scan->report->version && !version_parse(scan->arena, slice_of(scan->report->version), &version, &unusable))
        flag_line(&manifest, "manifest/invalid-version",
                  node_get(root, "version") ? node_get(root, "version")->line + 1 : 1, unusable.message);
    const char *obstacle = obstacle_to_loading(&manifest);
    if (problem.cause)
        flag_line(&manifest, "manifest/invalid-frontmatter", problem.line, problem.cause);
    else if (obstacle)
        flag_line(&manifest, "manifest/not-loaded", 1, obstacle);
    return true;
}
