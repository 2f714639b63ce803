#include "importer/tree.h"

#include "importer/folder.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"
#include "lib/skill/plugin.h"

struct skill {
    struct slice root;
    size_t last_entry, last_root_rules;
    struct collector collector; /* its arena is open from the first entry to the last */
    bool delivered;
};

struct split {
    struct arena *arena;
    const struct tree *tree;
    const struct candidate_sink *sink;
    struct map roots, plugin_roots;
    struct owners {
        struct skill *skill, *plugin; /* either may be NULL */
    } * owners;                       /* by entry */
};

bool tree_add(struct arena *arena, struct tree *tree, struct tree_entry entry, struct error *err)
{
    struct slice path = slice_of(entry.path);
    if (tree->entries.count == LIMIT_SOURCE_ENTRIES)
        return fail(err, ERROR_LIMIT, "passes the limit of %zu entries a source", LIMIT_SOURCE_ENTRIES);
    bool escapes = slice_starts(path, "/") || path.len > 4 * LIMIT_PATH_BYTES;
    for (struct slice rest = path, part; slice_next(&rest, '/', &part);)
        escapes = escapes || slice_is(part, "..");
    if (escapes && !bundle_check_path(path, err))
        return false;
    entry.path = path_normalise(arena, path).ptr;
    entry.detail = arena_string(arena, utf8_prefix(slice_of(entry.detail), LIMIT_PATH_BYTES));
    LIST_PUSH(arena, &tree->entries, entry);
    return true;
}

/* The outermost of `roots` above `path`. A skill inside a skill is only some of its files. */
static struct skill *owner_of(const struct map *roots, struct slice path)
{
    struct skill *skill = map_get(roots, SLICE(""));
    for (struct slice rest = path, name; !skill && slice_cut(rest, '/', &name, &rest) && !folder_is_skipped(name);)
        skill = map_get(roots, slice_range(path, 0, path.len - rest.len - 1));
    return skill;
}

static void add_root(struct split *split, struct map *roots, struct slice root)
{
    struct skill *skill = ARENA_NEW(split->arena, struct skill);
    skill->root = root;
    map_put(split->arena, roots, root, skill);
}

static struct skill *claim_entry(const struct map *roots, struct slice path, size_t index)
{
    struct skill *skill = owner_of(roots, path);
    if (!skill)
        return NULL;
    skill->last_entry = index;
    if (ignore_is_file_name(path_name(path)) && slice_equal(path_parent(path), skill->root))
        skill->last_root_rules = index;
    return skill;
}

static void assign_owners(struct split *split)
{
    const struct tree_entries *entries = &split->tree->entries;
    struct slice root;
    LIST_EACH (entry, entries)
        if (bundle_is_main_name(path_name(slice_of(entry->path))))
            add_root(split, &split->roots, path_parent(slice_of(entry->path)));
    LIST_EACH (entry, entries)
        if (plugin_root_of(slice_of(entry->path), &root) && !owner_of(&split->roots, slice_of(entry->path)))
            add_root(split, &split->plugin_roots, root);
    split->owners = arena_alloc(split->arena, entries->count, sizeof *split->owners);
    for (size_t i = 0; i < entries->count; i++) {
        struct slice path = slice_of(entries->items[i].path);
        split->owners[i] =
            (struct owners){claim_entry(&split->roots, path, i), claim_entry(&split->plugin_roots, path, i)};
    }
}

/* tar stores a file's second name as a link to its first. */
static const struct file *linked_file(struct skill *skill, const char *target)
{
    struct slice inner;
    if (!path_within(path_normalise(skill->collector.arena, slice_of(target)), skill->root, &inner))
        return NULL;
    return files_find(&skill->collector.candidate.files, arena_string(skill->collector.arena, inner));
}

/* An archive gives each file once, so `*read` keeps it for its other owner. It is borrowed from the first one's arena.
 */
static bool collect(const struct tree *tree, size_t index, struct skill *skill, struct slice *read, struct error *err)
{
    const struct tree_entry *entry = &tree->entries.items[index];
    struct collector *collector = &skill->collector;
    const char *path = entry->path + (skill->root.len ? skill->root.len + 1 : 0);
    collector->has_root_rules = index > skill->last_root_rules;
    if (!collector_wants(collector, path, false))
        return true;
    const struct file *twin = entry->type == TREE_HARD_LINK ? linked_file(skill, entry->detail) : NULL;
    if (twin)
        return collector_add_file(collector, path, twin->bytes, err);
    if (entry->type != TREE_FILE) {
        enum omission_kind kind = entry->type == TREE_SPECIAL ? OMITTED_SPECIAL : OMITTED_LINK;
        return collector_add_omission(collector, (struct omission){kind, path, entry->detail}, err);
    }
    if (read->ptr)
        return collector_add_file(collector, path, arena_copy(collector->arena, *read), err);
    if (!tree->read(tree->context, index, collector->arena, collector_room(collector), read, err)) {
        *read = (struct slice){0};
        return err->kind == ERROR_LIMIT ? collector_overflow(err) : wrap(err, "%s", entry->path);
    }
    return collector_add_file(collector, path, *read, err);
}

static bool deliver(const struct split *split, struct skill *skill, const char *error, struct error *err)
{
    AUTO_ARENA *arena = skill->collector.arena;
    skill->delivered = true;
    collector_finish(&skill->collector);
    struct candidate candidate = error ? (struct candidate){.error = error} : skill->collector.candidate;
    candidate.source = utf8_string(arena, skill->root);
    candidate.folder_name = utf8_string(arena, path_name(skill->root));
    return split->sink->take(&candidate, split->sink->context, err);
}

/* Gives an entry to its skill and then to its plugin. If the skill fails, so does the plugin that holds it. */
static bool take_entry(const struct split *split, const struct import_options *options, size_t index, struct error *err)
{
    struct skill *owners[] = {split->owners[index].skill, split->owners[index].plugin};
    bool collected[] = {true, true};
    struct error problem;
    struct slice read = {0};
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        if (!owners[i] || owners[i]->delivered)
            continue;
        if (!owners[i]->collector.arena)
            owners[i]->collector = (struct collector){.arena = arena_open(), .options = *options, .is_unordered = true};
        collected[i] = collected[0] && collect(split->tree, index, owners[i], &read, &problem);
    }
    for (size_t i = 0; i < COUNT_OF(owners); i++) {
        bool ends = owners[i] && !owners[i]->delivered && (!collected[i] || index == owners[i]->last_entry);
        if (ends && !deliver(split, owners[i], collected[i] ? NULL : problem.message, err))
            return false;
    }
    return true;
}

bool tree_deliver(const struct tree *tree, const struct import_options *options, const struct candidate_sink *sink,
                  struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct split split = {.arena = arena, .tree = tree, .sink = sink};
    assign_owners(&split);
    for (size_t i = 0; i < tree->entries.count; i++)
        if (!take_entry(&split, options, i, err))
            return false;
    return true;
}
