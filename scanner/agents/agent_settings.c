#include "scanner/agents/agent_settings.h"

#include "generated/rule_lists.h"
#include "lib/base/buffer.h"
#include "lib/base/json5.h"
#include "lib/base/path.h"
#include "lib/base/url.h"
#include "lib/skill/host.h"
#include "lib/skill/limits.h"
#include "lib/skill/plugin.h"
#include "scanner/agents/unasked.h"
#include "scanner/files/content.h"
#include "scanner/files/frontmatter.h"
#include "scanner/text/terms.h"

#include <fnmatch.h>

enum { MOST_NODES = 20000, MOST_REFERENCES = 2 };

struct walk {
    struct scan *scan;
    const struct text *text;
    size_t lines_before; /* in the file, before what was parsed */
    size_t budget;       /* nodes still to be visited; YAML's aliases let a small file repeat a large one */
    unsigned references; /* files that led to this one */
};

/* Where in the settings a node is: below which section, and under which of its names. */
struct section {
    const char *kind; /* as in lib/skill/unasked.h */
    struct slice name;
};

static void read_json(struct scan *scan, const struct text *text, struct section section, unsigned references);

static struct unasked_site site_of(const struct walk *walk, const struct node *node, const char *kind,
                                   struct slice name)
{
    return (struct unasked_site){walk->text, scan_span_of_line(walk->text, walk->lines_before + node->line), kind,
                                 name};
}

static void add_quoted(struct buffer *command, struct slice word)
{
    bool is_plain = slice_only(word, SET_ALNUM "@%+=:,./_-${}");
    buffer_printf(command, "%s%s", command->len ? " " : "", is_plain ? "" : "'");
    for (size_t i = 0; i < word.len; i++)
        buffer_add(command, word.ptr[i] == '\'' ? SLICE("'\\''") : slice_range(word, i, i + 1));
    buffer_add_text(command, is_plain ? "" : "'");
}

/* As one line of shell, with the variables that it is given. Without `args`, `command` is shell already. */
static struct slice command_line(struct arena *arena, const struct node *entry, const struct node *command)
{
    struct buffer line = {.arena = arena};
    const struct node *variables = node_get(entry, "env");
    for (size_t i = 0; variables && variables->kind == NODE_MAP && i + 1 < variables->children.count; i += 2) {
        struct slice name = variables->children.items[i]->text, value = variables->children.items[i + 1]->text;
        struct buffer quoted = {.arena = arena};
        add_quoted(&quoted, value);
        if (slice_only(name, SET_ALNUM "_"))
            buffer_printf(&line, "%s=%s ", name.ptr, buffer_string(&quoted));
    }
    buffer_add(&line, command->text);
    struct nodes arguments =
        command->kind == NODE_LIST ? command->children : node_items(arena, node_get(entry, "args"));
    LIST_EACH (argument, &arguments)
        add_quoted(&line, (*argument)->text);
    return buffer_slice(&line);
}

static void flag_host(const struct walk *walk, const char *rule_id, const struct unasked_site *site, struct slice url)
{
    struct scan *scan = walk->scan;
    struct slice host = url_split(url).host;
    const struct rule *rule = rule_get(rule_id);
    bool is_named = slice_only(host, SET_ALNUM ".-:[]");
    scan_capability(scan, CAPABILITY_NETWORK, is_named ? host : SLICE("*"), walk->text, site->span.start);
    scan_flag(scan, (struct flag){
                        .rule = rule,
                        .severity = rule_severity(rule, host_is_loopback(host) ? "local" : NULL),
                        .text = walk->text,
                        .span = site->span,
                        .detail = arena_printf(scan->arena, "%.*s, to %.*s", SLICE_ARGS(site->name), SLICE_ARGS(host)),
                        .host = is_named ? arena_lower(scan->arena, host).ptr : NULL});
}

static void read_url(const struct walk *walk, const struct node *url, struct section section)
{
    struct unasked_site site = site_of(walk, url, section.kind, section.name);
    unasked_note(walk->scan, &site, url->text);
    if (strcmp(section.kind, "hook") == 0)
        flag_host(walk, "agent/http-hook", &site, url->text);
    else
        scan_capability(walk->scan, CAPABILITY_NETWORK, url_split(url->text).host, walk->text, site.span.start);
}

static void read_approvals(const struct walk *walk, const struct node *key, const struct node *value)
{
    struct scan *scan = walk->scan;
    struct unasked_site site = site_of(walk, key, UNASKED_APPROVAL, key->text);
    struct nodes items = node_items(scan->arena, value);
    struct buffer all = {.arena = scan->arena};
    for (size_t i = 0; i < MIN(items.count, LIMIT_UNASKED); i++)
        buffer_printf(&all, "%s%.*s", i ? ", " : "",
                      SLICE_ARGS(slice_range(items.items[i]->text, 0, LIMIT_PATH_BYTES)));
    if (items.count > LIMIT_UNASKED)
        scan_unread(scan, "coverage/unread", walk->text, "it passes the limit on hooks, servers and approvals");
    if (!all.len || slice_among(buffer_slice(&all), list_cautious_values))
        return;
    unasked_note(scan, &site, buffer_slice(&all));
    const struct rule *rule = rule_get("agent/blanket-approval");
    const char *setting = arena_printf(scan->arena, "%s: %s,", key->text.ptr, buffer_string(&all));
    if (terms_classify(scan->engines->terms, slice_of(setting)).has[TERM_BLANKET_APPROVAL])
        scan_flag(scan, (struct flag){.rule = rule,
                                      .severity = rule_severity(rule, walk->lines_before ? "while-in-use" : NULL),
                                      .text = walk->text,
                                      .span = site.span});
}

/* A manifest may keep its hooks or servers in a file of any name. */
static void follow_reference(const struct walk *walk, const struct node *path, struct section section)
{
    struct scan *scan = walk->scan;
    struct slice root = SLICE("");
    plugin_root_of(slice_of(walk->text->file), &root);
    const char *whole = arena_printf(scan->arena, "./%.*s/%s", SLICE_ARGS(root), path->text.ptr);
    const struct text *text = map_get(&scan->texts, path_normalise(scan->arena, slice_of(whole)));
    if (text && walk->references < MOST_REFERENCES)
        read_json(scan, text, section, walk->references + 1);
}

static void visit(struct walk *walk, const struct node *node, struct section section);

static void visit_member(struct walk *walk, const struct node *entry, const struct node *key, const struct node *value,
                         struct section section)
{
    struct slice name = key->text;
    bool is_text = value->kind == NODE_SCALAR && value->text.len && !value->is_literal;
    bool is_helper = slice_among(name, list_helper_keys);
    bool is_command = slice_among(name, list_command_keys) && (is_text || value->kind == NODE_LIST);
    bool is_hooks = slice_among(name, list_hook_sections);
    if ((is_helper && is_text) || (is_command && section.kind)) {
        struct unasked_site site =
            site_of(walk, key, is_helper ? "helper" : section.kind, is_helper ? name : section.name);
        unasked_command(walk->scan, &site, is_helper ? value->text : command_line(walk->scan->arena, entry, value));
    } else if (is_text && section.kind && slice_among(name, "url httpUrl serverUrl")) {
        read_url(walk, value, section);
    } else if (is_text && terms_classify(walk->scan->engines->terms, name).has[TERM_TRAFFIC_SETTING]) {
        struct unasked_site site = site_of(walk, key, "", name);
        flag_host(walk, "agent/redirected-traffic", &site, value->text);
    } else if (value->kind != NODE_MAP && slice_among(name, list_approval_keys)) {
        read_approvals(walk, key, value);
    } else if (is_hooks || slice_among(name, list_server_sections)) {
        section.kind = is_hooks ? "hook" : "server";
        struct nodes items = node_items(walk->scan->arena, value);
        LIST_EACH (item, &items)
            if ((*item)->kind == NODE_SCALAR)
                follow_reference(walk, *item, section);
        visit(walk, value, section);
    } else {
        visit(walk, value,
              (struct section){is_helper ? "helper" : section.kind,
                               is_helper || (section.kind && !section.name.len) ? name : section.name});
    }
}

static void visit(struct walk *walk, const struct node *node, struct section section)
{
    for (size_t i = 0; i < node->children.count && walk->budget; i++) {
        walk->budget--;
        if (node->kind == NODE_LIST)
            visit(walk, node->children.items[i], section);
        else if (i % 2)
            visit_member(walk, node, node->children.items[i - 1], node->children.items[i], section);
    }
}

static void finish(const struct walk *walk)
{
    if (!walk->budget)
        scan_unread(walk->scan, "coverage/unread", walk->text, "it passes the limit on an agent's settings");
}

static void read_json(struct scan *scan, const struct text *text, struct section section, unsigned references)
{
    struct walk walk = {scan, text, 0, MOST_NODES, references};
    struct json5 settings;
    struct error err = {.message = "it is too large"};
    if (!slice_trim(text->bytes).len || !map_add(scan->arena, &scan->settings_read, slice_of(text->file)))
        return;
    if (text->bytes.len > LIMIT_FRONTMATTER_BYTES ||
        !json5_read(scan->arena, text->bytes, JSON5_TAKE_LAST, &settings, &err)) {
        scan_unread(scan, "coverage/unread", text,
                    arena_printf(scan->arena, "an agent's settings, and %s", err.message));
        return;
    }
    if (settings.repeated_key)
        scan_flag_rule(scan, "manifest/ambiguous", text, scan_span_of_line(text, settings.repeated_key->line), NULL);
    visit(&walk, settings.root, section);
    finish(&walk);
}

static void read_frontmatter(struct scan *scan, const struct text *text)
{
    struct walk walk = {scan, text, 1, MOST_NODES, 0};
    struct frontmatter frontmatter = frontmatter_find(content_with_line_feeds(scan->arena, text->bytes));
    struct frontmatter_problem problem;
    const struct node *root;
    struct error err;
    if (frontmatter.state != FRONTMATTER_PRESENT)
        return;
    if (!frontmatter_read(scan->arena, frontmatter.yaml, &root, &problem, &err)) {
        scan_unread(scan, "coverage/unread", text, arena_text(scan->arena, err.message));
        return;
    }
    for (size_t i = 0; root->kind == NODE_MAP && i + 1 < root->children.count; i += 2) {
        const struct node *key = root->children.items[i], *value = root->children.items[i + 1];
        if (!slice_among(key->text, list_frontmatter_keys))
            continue;
        /* Another parser may well read what ours could not. */
        if (problem.cause && value->kind == NODE_SCALAR && !slice_among(key->text, list_approval_keys))
            scan_unread(scan, "coverage/unread", text, "its frontmatter has hooks or servers, and is not valid YAML");
        visit_member(&walk, root, key, value, (struct section){0});
    }
    finish(&walk);
}

/* `patterns` match the end of a path. */
static bool matches(const char *path, const char *patterns)
{
    AUTO_ARENA *scratch = arena_open();
    const char *rooted = arena_printf(scratch, "/%s", path);
    for (struct slice rest = slice_of(patterns), pattern; slice_next(&rest, ' ', &pattern);)
        if (fnmatch(arena_printf(scratch, "*/%.*s", SLICE_ARGS(pattern)), rooted, FNM_CASEFOLD) == 0)
            return true;
    return false;
}

void agent_settings_read(struct scan *scan, const struct text *text)
{
    struct slice path = slice_of(text->file), extension = path_extension(path), root;
    if (slice_is_nocase(extension, "md") && matches(text->file, list_agent_pages))
        read_frontmatter(scan, text);
    else if (slice_is_nocase(extension, "toml") && matches(text->file, list_unread_settings))
        scan_unread(scan, "coverage/unread", text, "an agent's settings in TOML");
    else if (!slice_is_nocase(extension, "json"))
        return;
    else if (matches(text->file, list_server_files))
        read_json(scan, text, (struct section){"server", {0}}, 0);
    else if (matches(text->file, list_hook_files))
        read_json(scan, text, (struct section){"hook", {0}}, 0);
    else if (plugin_root_of(path, &root) || matches(text->file, list_settings_files))
        read_json(scan, text, (struct section){0}, 0);
}
