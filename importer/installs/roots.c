#include "importer/installs/roots.h"

#include "importer/folder.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"

#include <glob.h>

struct delivery {
    const struct root *root;
    const json_t *locked; /* the lock file's entries, by folder */
    const struct candidate_sink *sink;
    struct arena *arena;
    struct map *managed; /* the real paths of the plugins' skills so far */
};

const char *roots_variable(const char *name, const char *otherwise)
{
    const char *value = getenv(name);
    return value && *value ? value : otherwise;
}

struct strings roots_matching(struct arena *arena, const char *folder, const char *pattern)
{
    struct buffer whole = {.arena = arena};
    struct strings paths = {0};
    glob_t found;
    for (const char *byte = folder; *byte; byte++)
        buffer_printf(&whole, "%s%c", strchr("\\*?[{", *byte) ? "\\" : "", *byte);
    buffer_printf(&whole, "/%s", pattern);
    if (glob(buffer_string(&whole), GLOB_BRACE, NULL, &found) == 0)
        for (size_t i = 0; i < found.gl_pathc; i++)
            LIST_PUSH(arena, &paths, arena_printf(arena, "%s", found.gl_pathv[i]));
    globfree(&found);
    return paths;
}

static json_t *read_lock(struct arena *arena, const char *root)
{
    struct strings paths = roots_matching(arena, path_folder(arena, root), "{.clawhub,.clawdhub}/lock.json");
    struct slice text;
    struct error senseless;
    json_t *lock = NULL;
    return paths.count && fs_read_file(arena, AT_FDCWD, paths.items[0], 16 * MEGABYTE, &text, &senseless) &&
                   json_parse(text, &lock, &senseless)
               ? lock
               : NULL;
}

static bool place(const struct candidate *found, void *context, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const struct delivery *delivery = context;
    struct candidate candidate = *found;
    struct slice key = SLICE(""), owner, slug;
    /* OpenClaw links every plugin's skills under plugin-skills/, also those that were found where they lie. */
    if (delivery->root->placement.is_managed &&
        !map_add(delivery->arena, delivery->managed,
                 slice_of(fs_real_path(delivery->arena, arena_text(delivery->arena, found->source)))))
        return true;
    path_within(slice_of(found->source), slice_of(delivery->root->path), &key);
    const json_t *entry = json_object_getn(delivery->locked, key.ptr, key.len);
    candidate.placement = delivery->root->placement;
    if (entry)
        candidate.origin = (struct origin){
            .owner = json_get_text(arena, entry, "ownerHandle"),
            .slug = arena_string(arena, path_name(key)),
            .version = json_get_text(arena, entry, "version"),
            .registry = json_get_text(arena, entry, "registry"),
            .pinned = json_is_true(json_object_get(entry, "pinned")),
        };
    if (!candidate.origin.owner && slice_take_prefix(&key, "@") && slice_cut(key, '/', &owner, &slug))
        candidate.origin.owner = arena_string(arena, owner);
    return delivery->sink->take(&candidate, delivery->sink->context, err);
}

bool roots_deliver(const struct roots *roots, const struct candidate_sink *sink, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct map seen = {0}, managed = {0};
    LIST_EACH (root, roots) {
        if (root->error &&
            !sink->take(&(struct candidate){.source = root->path, .error = root->error}, sink->context, err))
            return false;
        if (root->error || !fs_exists(root->path) || !map_add(arena, &seen, slice_of(fs_real_path(arena, root->path))))
            continue;
        json_auto_t *lock = read_lock(arena, root->path);
        struct delivery delivery = {root, json_object_get(lock, "skills"), sink, arena, &managed};
        if (!folder_find_installed(root->path, &(struct candidate_sink){place, &delivery}, err))
            return false;
    }
    return true;
}
