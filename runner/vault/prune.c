/* Deleting a workspace's old revisions, and the objects that no other names. */
#include "lib/base/fs.h"
#include "lib/base/map.h"
#include "lib/base/path.h"
#include "runner/vault/workspace.h"

#include <inttypes.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static void keep_id(struct arena *arena, struct map *needed, const struct digest *id)
{
    if (!map_get(needed, slice_of(id->hex)))
        map_add(arena, needed, arena_copy(arena, slice_of(id->hex)));
}

static bool keep_objects(const struct workspace *w, uint64_t number, struct map *needed, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct revision revision;
    struct snapshot parts = {0};
    if (!workspace_revision(w, arena, number, &revision, err))
        return false;
    if (revision.listing.hex[0] && !listing_read(w, arena, &revision.listing, &(struct snapshot){0}, &parts, err))
        return false;
    LIST_EACH (file, &revision.files)
        keep_id(w->arena, needed, &file->id);
    LIST_EACH (part, &parts)
        keep_id(w->arena, needed, &part->id);
    return true;
}

static bool remove_file(const char *path, struct pruned *out, struct error *err)
{
    struct stat status;
    if (lstat(path, &status) != 0 || unlink(path) != 0)
        return fail_errno(err, "removing %s", path);
    out->bytes += (size_t)status.st_size;
    return true;
}

bool workspace_prune(const struct workspace *w, uint64_t keep, struct pruned *out, struct error *err)
{
    struct arena *arena = w->arena;
    AUTO_CLOSE int lock = -1;
    struct revision_numbers all, bases, doomed = {0};
    struct map needed = {0};
    struct fs_entries objects;
    const char *objects_folder = path_join(arena, w->folder, "objects");
    *out = (struct pruned){0};
    if (!workspace_hold(w, &lock, err))
        return false;
    if (flock(lock, LOCK_EX | LOCK_NB) != 0)
        return fail(err, ERROR_REFUSED, "the workspace %s is in use; try again when that run or sync has ended",
                    w->name);
    if (!workspace_revisions(w, arena, &all, err) || !workspace_sync_bases(w, &bases, err))
        return false;
    for (size_t i = 0; i < all.count; i++) {
        bool stays = all.count - i <= keep;
        LIST_EACH (base, &bases)
            stays = stays || *base == all.items[i];
        if (!stays)
            LIST_PUSH(arena, &doomed, all.items[i]);
        else if (!keep_objects(w, all.items[i], &needed, err))
            return false;
    }
    /* Revisions go first, and durably, so that none is left without its objects. */
    LIST_EACH (number, &doomed)
        if (!remove_file(arena_printf(arena, "%s/revisions/%" PRIu64, w->folder, *number), out, err))
            return false;
    out->revisions = doomed.count;
    if (!system_sync_tree(lock))
        return fail_errno(err, "writing %s", w->folder);
    if (!fs_list_path(arena, objects_folder, &objects, err))
        return false;
    LIST_EACH (object, &objects)
        if (!map_get(&needed, slice_of(object->name)) &&
            !remove_file(path_join(arena, objects_folder, object->name), out, err))
            return false;
    return true;
}
