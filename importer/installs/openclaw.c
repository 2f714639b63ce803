/* Where OpenClaw loads skills from, by its settings and its defaults, and where it did under its earlier names. */
#include "importer/installs/roots.h"
#include "lib/base/fs.h"
#include "lib/base/json5.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"

#define SETTINGS "{openclaw,clawdbot,moltbot,moldbot}.json"
#define OTHER_STATES "{.openclaw,.openclaw-*,.clawdbot,.moltbot,.moldbot}"

enum { MOST_INCLUDES = 10 };

struct state {
    struct arena *arena;
    const char *home, *folder;
    const char *group; /* of the roots that all of its agents share */
    struct roots *roots;
};

/* With ~ and ${VARIABLE}. A relative path starts from `base`. */
static const char *expand(const struct state *s, const char *base, const char *text)
{
    struct buffer out = {.arena = s->arena};
    struct slice rest = slice_trim(slice_of(text)), name;
    if (slice_is(rest, "~") || slice_starts(rest, "~/")) {
        buffer_add_text(&out, s->home);
        rest = slice_from(rest, 1);
    }
    for (size_t start; (start = slice_find(rest, SLICE("${"))) != SLICE_NONE;) {
        buffer_add(&out, slice_range(rest, 0, start));
        slice_cut(slice_from(rest, start + 2), '}', &name, &rest);
        buffer_add_text(&out, roots_variable(arena_printf(s->arena, "%.*s", SLICE_ARGS(name)), ""));
    }
    buffer_add(&out, rest);
    const char *path = buffer_string(&out);
    return path_normalise(s->arena, slice_of(*path == '/' ? path : path_join(s->arena, base, path))).ptr;
}

static json_t *read_settings(const struct state *s, const char *path, int depth);

/* Included files merge in order, and the object's own keys go on top. */
static json_t *resolve_includes(const struct state *s, json_t *value, const char *folder, int depth)
{
    const char *key;
    json_t *member, *include = json_object_get(value, "$include");
    if (!json_is_object(value))
        return json_incref(value);
    json_auto_t *own = json_object(),
                *files = json_is_array(include) ? json_incref(include) : json_pack("[O*]", include);
    json_t *merged = json_object();
    for (size_t i = 0; i < json_array_size(files); i++) {
        json_auto_t *part = read_settings(s, expand(s, folder, json_string_value(json_array_get(files, i))), depth + 1);
        if (json_is_object(part) && json_is_object(merged)) {
            json_object_update_recursive(merged, part);
        } else if (part) {
            json_decref(merged);
            merged = json_incref(part);
        }
    }
    json_object_foreach (value, key, member)
        json_object_set_new(own, key, resolve_includes(s, member, folder, depth));
    json_object_update_recursive(merged, own);
    return merged;
}

static json_t *read_settings(const struct state *s, const char *path, int depth)
{
    json_auto_t *json = NULL;
    struct slice text;
    struct error err;
    if (depth > MOST_INCLUDES)
        error_set(&err, ERROR_LIMIT, "$include goes more than %d deep", MOST_INCLUDES);
    else if (fs_read_file(s->arena, AT_FDCWD, path, 4 * MEGABYTE, &text, &err) && json5_parse(text, &json, &err))
        return resolve_includes(s, json, path_folder(s->arena, path), depth);
    LIST_PUSH(
        s->arena, s->roots,
        {path, .error = arena_printf(s->arena, "%s; skills in folders that it names were not found", err.message)});
    return NULL;
}

static void add(const struct state *s, const char *folder, const char *pattern, struct placement placement)
{
    struct strings paths = roots_matching(s->arena, folder, pattern);
    LIST_EACH (path, &paths)
        LIST_PUSH(s->arena, s->roots, {path_normalise(s->arena, slice_of(*path)).ptr, placement, NULL});
}

static void add_workspace(const struct state *s, const char *folder)
{
    add(s, folder, "{skills,.agents/skills}", (struct placement){.group = folder, .shared_group = s->group});
}

static void add_agent(const struct state *s, const char *id, const json_t *agent, const char *usual)
{
    const char *own = json_get_text(s->arena, agent, "workspace");
    if (own || id)
        add_workspace(s, own ? expand(s, s->home, own) : path_join(s->arena, usual, id));
}

static void add_workspaces(const struct state *s, const json_t *settings, const char *usual)
{
    json_t *agents = json_object_get(settings, "agents"), *list = json_object_get(agents, "list"), *agent;
    const char *named = json_get_text(s->arena, json_object_get(agents, "defaults"), "workspace"), *id;
    named = named ? named : json_get_text(s->arena, json_object_get(settings, "agent"), "workspace");
    usual = named ? expand(s, s->home, named) : usual;
    add_workspace(s, usual);
    json_object_foreach (json_object_get(agents, "entries"), id, agent)
        add_agent(s, id, agent, usual);
    for (size_t i = 0; i < json_array_size(list); i++)
        add_agent(s, json_get_text(s->arena, json_array_get(list, i), "id"), json_array_get(list, i), usual);
    struct strings unnamed = roots_matching(s->arena, s->folder, "workspace{,-*}");
    LIST_EACH (folder, &unnamed)
        add_workspace(s, *folder);
}

static void add_listed(const struct state *s, const json_t *section, const char *key, const char *pattern,
                       struct placement placement)
{
    const json_t *list = json_object_get(json_object_get(section, "load"), key);
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_string_length(json_array_get(list, i)))
            add(s, expand(s, s->home, json_string_value(json_array_get(list, i))), pattern, placement);
}

static void add_state(const struct state *s, bool is_in_use)
{
    struct strings files = roots_matching(s->arena, s->folder, SETTINGS);
    const char *named = is_in_use ? roots_variable("OPENCLAW_CONFIG_PATH", NULL) : NULL,
               *workspace = is_in_use ? roots_variable("OPENCLAW_WORKSPACE_DIR", NULL) : NULL,
               *here = fs_real_path(s->arena, ".");
    json_auto_t *settings =
        named || files.count ? read_settings(s, named ? expand(s, here, named) : files.items[0], 0) : NULL;
    struct placement shared = {.group = s->group}, weakest = {.group = s->group, .is_below_bundled = true},
                     plugin = {.group = s->group, .is_below_bundled = true, .is_managed = true};
    add_workspaces(s, settings, workspace ? expand(s, here, workspace) : path_join(s->arena, s->folder, "workspace"));
    if (is_in_use)
        add(s, s->home, ".agents/skills", shared);
    add(s, s->folder, "{skills,agents/*/agent/workshop-skills}", shared);
    add(s, s->folder, "skill-library",
        (struct placement){.group = path_join(s->arena, s->folder, "skill-library"), .is_managed = true});
    add_listed(s, json_object_get(settings, "skills"), "extraDirs", ".", weakest);
    add_listed(s, json_object_get(settings, "plugins"), "paths", "skills", plugin);
    add(s, s->folder, "{extensions/*/skills,plugin-skills}", plugin);
}

struct roots roots_of_openclaw(struct arena *arena, const char *home)
{
    struct roots roots = {0};
    struct state s = {.arena = arena, .home = home, .roots = &roots};
    const char *profile = roots_variable("OPENCLAW_PROFILE", "default"), *here = fs_real_path(arena, ".");
    s.home = expand(&s, here, roots_variable("OPENCLAW_HOME", "~"));
    const char *in_use =
        expand(&s, here,
               roots_variable("OPENCLAW_STATE_DIR", strcmp(profile, "default") == 0
                                                        ? "~/.openclaw"
                                                        : arena_printf(arena, "~/.openclaw-%s", profile)));
    s.group = s.folder = in_use;
    add_state(&s, true);
    struct strings others = roots_matching(arena, s.home, OTHER_STATES);
    LIST_EACH (folder, &others) {
        s.group = s.folder = *folder;
        if (strcmp(fs_real_path(arena, *folder), fs_real_path(arena, in_use)) != 0)
            add_state(&s, false);
    }
    add_workspace(&s, path_join(arena, s.home, "clawd"));
    return roots;
}
