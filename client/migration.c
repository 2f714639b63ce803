#include "client/migration.h"

#include "lib/base/buffer.h"
#include "lib/base/copy.h"
#include "lib/base/fs.h"
#include "lib/base/json.h"
#include "lib/base/path.h"
#include "lib/base/scratch.h"
#include "lib/base/user.h"
#include "lib/skill/limits.h"

#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define ASIDE ".skillvet-aside"
#define JOURNAL "journal.json"

enum { FORMAT = 1 };

static const char *staged_path(struct arena *arena, const struct move *move)
{
    return arena_printf(arena, "%s/new/%.*s", move->aside, SLICE_ARGS(path_name(slice_of(move->installed))));
}

static bool move_to(const char *from, const char *to, struct error *err)
{
    return fs_move(from, to) || fail_errno(err, "moving %s to %s", from, to);
}

static bool save(const struct migration *m, struct error *err)
{
    json_t *moves = json_array();
    LIST_EACH (move, &m->moves)
        json_array_append_new(moves, json_pack("{s:s, s:s, s:s?}", "folder", move->folder, "aside", move->aside,
                                               "installed", move->installed));
    json_auto_t *journal = json_pack("{s:i, s:o}", "format", FORMAT, "moves", moves);
    if (json_array_size(moves) != m->moves.count)
        return fail(err, ERROR_INPUT, "its path is not UTF-8");
    return json_save(path_join(m->arena, m->home, JOURNAL), journal, err);
}

/* For a move whose original is not aside. */
static bool forget_last(struct migration *m, struct error *err)
{
    const struct move *move = LIST_LAST(&m->moves);
    scratch_remove_tree(path_join(m->arena, move->aside, "new"));
    (void)rmdir(move->aside);
    (void)rmdir(path_folder(m->arena, move->aside));
    m->moves.count--;
    return save(m, err);
}

static bool settle_last(struct migration *m, struct error *err)
{
    const struct move *move = LIST_LAST(&m->moves);
    if (!fs_exists(path_join(m->arena, move->aside, "old")))
        return forget_last(m, err);
    return !move->installed || !fs_exists(staged_path(m->arena, move)) ||
           move_to(staged_path(m->arena, move), move->installed, err);
}

static bool load(struct migration *m, const char *path, struct error *err)
{
    json_auto_t *journal = NULL;
    if (!json_load_ours(path, FORMAT, "the journal", &journal, err))
        return false;
    const json_t *moves = json_object_get(journal, "moves");
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *item = json_array_get(moves, i);
        LIST_PUSH(m->arena, &m->moves,
                  {json_get_text(m->arena, item, "folder"), json_get_text(m->arena, item, "aside"),
                   json_get_text(m->arena, item, "installed")});
        if (!LIST_LAST(&m->moves)->folder || !LIST_LAST(&m->moves)->aside)
            return fail(err, ERROR_INPUT, "move %zu of %s is malformed", i + 1, path);
    }
    return !m->moves.count || settle_last(m, err);
}

bool migration_open(struct arena *arena, struct migration *out, struct error *err)
{
    *out = (struct migration){.arena = arena, .lock = -1};
    if (!user_path(arena, USER_DATA, "skillvet/migration", &out->home, err) ||
        !fs_make_folders(AT_FDCWD, out->home, 0755, err) || !fs_open(AT_FDCWD, out->home, O_DIRECTORY, &out->lock, err))
        return false;
    if (flock(out->lock, LOCK_EX | LOCK_NB) != 0)
        return fail(err, ERROR_REFUSED, "another `skillvet migrate` is running");
    const char *path = path_join(arena, out->home, JOURNAL);
    return !fs_exists(path) || load(out, path, err);
}

void migration_close(struct migration *migration)
{
    fs_close(&migration->lock);
}

/* The journal knows of a move before anything on disk does. */
static bool begin(struct migration *m, const char *folder, const char *installed, struct error *err)
{
    const char *aside = NULL;
    for (unsigned number = 1; !aside || fs_exists(aside); number++)
        aside = arena_printf(m->arena, "%s/" ASIDE "/%.*s.%u", path_folder(m->arena, folder),
                             SLICE_ARGS(slice_range(path_name(slice_of(folder)), 0, 200)), number);
    LIST_PUSH(m->arena, &m->moves, {folder, aside, installed});
    return save(m, err) && fs_make_folders(AT_FDCWD, aside, 0700, err);
}

/* Whether or not the move got as far as the original's renaming, this leaves it whole or forgotten. */
static bool finish(struct migration *m, bool is_ready, struct error *err)
{
    const struct move *move = LIST_LAST(&m->moves);
    struct error later;
    bool moved = is_ready && move_to(move->folder, path_join(m->arena, move->aside, "old"), err);
    return settle_last(m, moved ? err : &later) && moved;
}

bool migration_set_aside(struct migration *m, const char *folder, const char **moved_to, struct error *err)
{
    bool begun = begin(m, folder, NULL, err);
    *moved_to = path_join(m->arena, LIST_LAST(&m->moves)->aside, "old");
    return finish(m, begun, err);
}

/* Copies, so that the original stays as it was whatever the skill writes later. */
static bool stage(struct migration *m, struct registry *registry, struct verified_log *verified_log,
                  const struct replacement *replacement, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int fd = -1;
    struct installed staged;
    struct stat original;
    struct install_request request = {replacement->release, path_join(arena, LIST_LAST(&m->moves)->aside, "new"),
                                      .pinned = replacement->pinned, .confines = replacement->confines};
    if (!install_release(arena, registry, verified_log, &request, &staged, err))
        return false;
    LIST_EACH (path, &replacement->state)
        if (!copy_below(replacement->folder, staged.folder, *path, err))
            return false;
    return fs_open(AT_FDCWD, staged.folder, O_DIRECTORY, &fd, err) &&
           ((stat(replacement->folder, &original) == 0 && fchmod(fd, (original.st_mode & 0777) | S_IRWXU) == 0 &&
             system_sync_tree(fd)) ||
            fail_errno(err, "writing %s", staged.folder));
}

bool migration_replace(struct migration *m, struct registry *registry, struct verified_log *verified_log,
                       const struct replacement *replacement, const char **installed, struct error *err)
{
    const char *folder = replacement->folder;
    *installed = path_join(m->arena, path_folder(m->arena, folder), replacement->release->name.slug);
    if (strcmp(*installed, folder) != 0 && fs_exists(*installed))
        return fail(err, ERROR_REFUSED, "its signed copy belongs in %s, which is taken", *installed);
    return finish(m, begin(m, folder, *installed, err) && stage(m, registry, verified_log, replacement, err), err);
}

/* The journal's folder may be on another file system. */
static bool keep(struct migration *m, const char *path, const char **kept, struct error *err)
{
    struct buffer pattern = {.arena = m->arena};
    if (!path || !fs_exists(path))
        return true;
    const char *name = arena_string(m->arena, path_name(slice_of(path))),
               *leaving = path_join(m->arena, LIST_LAST(&m->moves)->aside, "new");
    buffer_add_text(&pattern, path_join(m->arena, m->home, "kept-XXXXXX"));
    const char *place = buffer_string(&pattern);
    if (!mkdtemp(pattern.bytes))
        return fail_errno(err, "creating a folder in %s", m->home);
    *kept = path_join(m->arena, place, name);
    if (fs_move(path, *kept))
        return true;
    if (errno != EXDEV)
        return fail_errno(err, "moving %s to %s", path, *kept);
    scratch_remove_tree(leaving);
    return copy_below(path_folder(m->arena, path), place, name, err) &&
           (system_sync_tree(m->lock) || fail_errno(err, "writing %s", *kept)) && move_to(path, leaving, err);
}

bool migration_undo_last(struct migration *m, const char **kept, struct error *err)
{
    const struct move *move = LIST_LAST(&m->moves);
    const char *old = path_join(m->arena, move->aside, "old");
    *kept = NULL;
    if (!fs_exists(old))
        return forget_last(m, err) && fail(err, ERROR_NOT_FOUND, "its original is no longer in %s", old);
    return keep(m, move->installed, kept, err) && keep(m, move->folder, kept, err) && move_to(old, move->folder, err) &&
           forget_last(m, err);
}
