#include "scanner/dependencies.h"

#include "lib/base/json.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"
#include "scanner/code/analysis.h"
#include "scanner/packages.h"
#include "scanner/terms.h"

#define INSTALL_HOOKS "preinstall install postinstall prepare"

struct manifest_file {
    struct scan *scan;
    const struct text *text;
    size_t cursor; /* members come in the file's order, so the search for each goes on from the last */
};

/* jansson keeps no positions. */
static struct span locate_key(struct manifest_file *file, const char *key)
{
    AUTO_ARENA *arena = arena_open();
    struct slice bytes = file->text->bytes, quoted = slice_of(arena_printf(arena, "\"%s\"", key));
    size_t at = slice_find(slice_range(bytes, file->cursor, file->cursor + 64 * (size_t)1024), quoted);
    file->cursor += at == SLICE_NONE ? 0 : at;
    return (struct span){file->cursor,
                         file->cursor + slice_span_until(slice_range(bytes, file->cursor, file->cursor + 512), "\r\n")};
}

static json_t *enter(struct manifest_file *file, const json_t *root, const char *key)
{
    json_t *section = json_object_get(root, key);
    file->cursor = 0;
    if (section)
        locate_key(file, key);
    return section;
}

static void depend(const struct manifest_file *file, struct span span, const char *type, struct slice specification,
                   bool indirect)
{
    struct scan *scan = file->scan;
    struct package package;
    if (!packages_parse(scan->arena, type, specification, &package))
        return;
    package.indirect = indirect;
    if (!indirect && !file->text->parent)
        report_add_capability(scan->arena, scan->report, CAPABILITY_FETCH,
                              slice_of(packages_locator(scan->arena, &package)), CAPABILITY_FOUND);
    packages_check(scan, file->text, span, &package);
}

static void read_package(struct manifest_file *file, const json_t *root)
{
    static const char *const sections[] = {"dependencies", "optionalDependencies", "devDependencies"};
    struct scan *scan = file->scan;
    const char *key;
    json_t *value, *section;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        section = enter(file, root, sections[i]);
        json_object_foreach (section, key, value) {
            struct slice wanted = slice_of(json_string_value(value));
            if (!slice_take_prefix(&wanted, "npm:"))
                wanted = slice_of(arena_printf(scan->arena, "%s@%.*s", key, SLICE_ARGS(wanted)));
            if (!slice_contains(wanted, "@file:") && !slice_contains(wanted, "@workspace:"))
                depend(file, locate_key(file, key), "npm", wanted, false);
        }
    }
    section = enter(file, root, "scripts");
    json_object_foreach (section, key, value) {
        struct span span = locate_key(file, key);
        struct slice command = slice_of(json_string_value(value));
        bool is_hook = slice_among(slice_of(key), INSTALL_HOOKS);
        struct term_set classes = terms_classify(scan->engines->terms, command);
        bool only_builds =
            classes.has[TERM_BUILD_STEP] && !classes.has[TERM_FETCH_COMMAND] && !classes.has[TERM_HOOK_PAYLOAD];
        if (is_hook)
            scan_flag(scan, (struct flag){.rule = rule_get("supply/install-hook"),
                                          .text = file->text,
                                          .span = span,
                                          .severity = only_builds ? SEVERITY_LOW : SEVERITY_MEDIUM});
        if (is_hook || classes.has[TERM_RISKY_CODE] || classes.has[TERM_FETCH_COMMAND])
            analysis_command(scan->machine, file->text, span, command);
    }
}

static void read_lock(struct manifest_file *file, const json_t *root)
{
    const char *key;
    json_t *value, *section = enter(file, root, "packages");
    json_object_foreach (section, key, value) {
        struct slice name = slice_of(key), source = slice_of(json_string_value(json_object_get(value, "resolved")));
        for (size_t at; (at = slice_find(name, SLICE("node_modules/"))) != SLICE_NONE;)
            name = slice_from(name, at + strlen("node_modules/"));
        struct span span = locate_key(file, key);
        const char *version = json_string_value(json_object_get(value, "version"));
        if (name.len && version && file->scan->engines->osv)
            depend(file, span, "npm", slice_of(arena_printf(file->scan->arena, "%.*s@%s", SLICE_ARGS(name), version)),
                   true);
        /* An index serves every package at .../NAME/-/FILE. */
        if (slice_contains(source, "://") && !slice_contains(source, "/-/"))
            depend(file, span, "npm", source, true);
    }
}

/* One requirement a line, or, in TOML and script headers, the quoted strings of a `dependencies` array. */
static void read_lines(const struct manifest_file *file, bool quoted)
{
    struct slice bytes = file->text->bytes, rest = bytes, before, item;
    size_t start;
    slice_take_prefix(&rest, UTF8_BOM);
    if (quoted) {
        rest = slice_from(rest, slice_find(rest, SLICE("dependencies = [")));
        for (; slice_cut(rest, '"', &before, &rest) && !slice_contains(before, "]") &&
               slice_cut(rest, '"', &item, &rest);)
            if (slice_offset(bytes, item, &start))
                depend(file, (struct span){start, start + item.len}, "pypi", item, false);
        return;
    }
    while (slice_next(&rest, '\n', &item))
        if (slice_span(slice_trim(item), SET_ALNUM) && slice_offset(bytes, item, &start))
            depend(file, (struct span){start, start + item.len}, "pypi", item, false);
}

void dependencies_check(struct scan *scan, const struct text *text)
{
    struct manifest_file file = {scan, text, 0};
    struct slice name = path_name(slice_of(text->is_member ? text->wrapping : text->file)), bytes = text->bytes;
    if (text->parent && !text->is_member)
        return;
    if (slice_starts(name, "requirements") && slice_ends(name, ".txt"))
        read_lines(&file, false);
    else if (slice_is(name, "pyproject.toml") ||
             (text->language == LANGUAGE_PYTHON && slice_contains(slice_range(bytes, 0, 512), "# /// script")))
        read_lines(&file, true);
    bool is_lock = slice_among(name, "package-lock.json npm-shrinkwrap.json");
    if (!is_lock && !slice_starts(name, "package.json"))
        return;
    slice_take_prefix(&bytes, UTF8_BOM);
    /* As npm does, this lets the last of two equal keys win. */
    json_auto_t *root = bytes.len <= LIMIT_CODE_BYTES ? json_loadb(bytes.ptr, bytes.len, JSON_ALLOW_NUL, NULL) : NULL;
    if (root)
        (is_lock ? read_lock : read_package)(&file, root);
    else if (slice_is(name, "package.json") && slice_contains(bytes, "scripts"))
        scan_unread(scan, "coverage/unread", text, "a package.json with scripts that is not valid JSON");
}
