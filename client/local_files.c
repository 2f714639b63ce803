#include "client/local_files.h"

#include "client/receipt.h"
#include "client/shims.h"
#include "lib/base/path.h"
#include "lib/base/scratch.h"
#include "lib/skill/clutter.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_ROUNDS = 1000 };

struct linked_file {
    struct stat status;
    bool was_seen_again;
};

/* Makes the folder `path` of the new install, with its parents, as the old one has them. */
static bool make_folders(const char *old, const char *new, struct slice path, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const char *name = arena_string(arena, path), *wanted = path_join(arena, new, name);
    struct stat status = {.st_mode = S_IRWXU};
    if (!path.len || fs_exists(wanted))
        return true;
    if (!make_folders(old, new, path_parent(path), err))
        return false;
    (void)stat(path_join(arena, old, name), &status);
    if (mkdir(wanted, S_IRWXU) != 0)
        return errno == EEXIST || fail_errno(err, "creating %s", wanted);
    return chmod(wanted, (status.st_mode & 07777) | S_IRWXU) == 0 || fail_errno(err, "creating %s", wanted);
}

/* A second name for the same file keeps its mode and times, and what is written to it meanwhile. */
bool local_files_link(struct local_files *files, const char *old, const char *new, const char *path, struct error *err)
{
    const char *from = path_join(files->arena, old, path), *to = path_join(files->arena, new, path);
    struct linked_file *linked = ARENA_NEW(files->arena, struct linked_file);
    if (lstat(from, &linked->status) == 0 && S_ISDIR(linked->status.st_mode))
        return make_folders(old, new, slice_of(path), err);
    if (!make_folders(old, new, path_parent(slice_of(path)), err))
        return false;
    if (linkat(AT_FDCWD, from, AT_FDCWD, to, 0) != 0 || lstat(to, &linked->status) != 0)
        return errno == ENOENT || fail_errno(err, "keeping %s", from);
    map_put(files->arena, &files->linked, slice_of(path), linked);
    LIST_PUSH(files->arena, &files->paths, path);
    return true;
}

void local_files_copy_modes(const char *old, const char *new)
{
    AUTO_ARENA *arena = arena_open();
    struct stat before, now;
    struct fs_entries entries;
    struct error unlisted;
    if (lstat(old, &before) != 0 || lstat(new, &now) != 0 || (before.st_mode & S_IFMT) != (now.st_mode & S_IFMT) ||
        before.st_ino == now.st_ino)
        return;
    /* Whether a file is a program is the release's to say. */
    mode_t execute = now.st_mode & S_IXUSR ? (before.st_mode & 0444) >> 2 : 0;
    if (S_ISREG(now.st_mode))
        (void)chmod(new, (before.st_mode & 0666) | execute);
    if (!S_ISDIR(now.st_mode) || !fs_list_path(arena, new, &entries, &unlisted))
        return;
    LIST_EACH (entry, &entries)
        local_files_copy_modes(path_join(arena, old, entry->name), path_join(arena, new, entry->name));
    (void)!lchown(new, (uid_t)-1, before.st_gid);
    (void)chmod(new, before.st_mode & 07777);
}

struct sweep {
    struct local_files *files;
    const char *old, *new;
    int old_root;
    bool is_confined;
    struct map signed_files, signed_folders; /* of the old release */
};

static void read_old_listing(struct sweep *s)
{
    struct arena *arena = s->files->arena;
    struct receipt receipt;
    struct listing listing = {0};
    struct error absent; /* as after a kill, once all else has been moved */
    if (!receipt_read(arena, s->old_root, &receipt, &absent) ||
        !bundle_parse_listing(arena, receipt.listing, &listing, &absent))
        return;
    s->is_confined = receipt.is_confined;
    LIST_EACH (file, &listing) {
        map_put(arena, &s->signed_files, slice_of(file->path), file);
        for (struct slice folder = path_parent(slice_of(file->path)); folder.len; folder = path_parent(folder))
            map_add(arena, &s->signed_folders, folder);
    }
}

static bool is_disposable(const struct sweep *s, const char *path)
{
    AUTO_ARENA *arena = arena_open();
    const struct listed_file *listed = map_get(&s->signed_files, slice_of(path));
    struct slice bytes;
    struct error unread;
    if (!listed)
        return clutter_is_bytecode(slice_of(path));
    if (s->files->drops_edits)
        return true;
    if (!shims_read_through(arena, s->old_root, path, s->is_confined, &bytes, &unread))
        return false;
    struct digest digest = digest_of(bytes);
    return digest_equal(&digest, &listed->digest);
}

/* An inode's number alone can have been used again. */
static bool is_as_linked(const struct linked_file *linked, const struct stat *now)
{
    return linked && linked->status.st_ino == now->st_ino && linked->status.st_mtim.tv_sec == now->st_mtim.tv_sec &&
           linked->status.st_mtim.tv_nsec == now->st_mtim.tv_nsec;
}

static bool move_beside(struct sweep *s, const char *from, const char *path, struct error *err)
{
    struct arena *arena = s->files->arena;
    const char *name = path;
    if (!make_folders(s->old, s->new, path_parent(slice_of(path)), err))
        return false;
    for (unsigned number = 1; !system_rename_new(from, path_join(arena, s->new, name)); number++) {
        if (errno != EEXIST)
            return errno == ENOENT || fail_errno(err, "keeping %s", from);
        name = arena_printf(arena, "%s.conflict-%u", path, number);
    }
    if (name != path)
        LIST_PUSH(arena, &s->files->set_aside, name);
    return true;
}

static bool sweep_file(struct sweep *s, const char *path, struct error *err)
{
    const char *from = path_join(s->files->arena, s->old, path), *to = path_join(s->files->arena, s->new, path);
    struct linked_file *linked = map_get(&s->files->linked, slice_of(path));
    struct stat old, new;
    if (lstat(from, &old) != 0)
        return true;
    if (linked)
        linked->was_seen_again = true;
    bool new_has_it = lstat(to, &new) == 0;
    if (is_as_linked(linked, &old) || (new_has_it && new.st_ino == old.st_ino) || is_disposable(s, path))
        return unlink(from) == 0 || errno == ENOENT || fail_errno(err, "removing %s", from);
    bool was_replaced_before_exchange = new_has_it && is_as_linked(linked, &new);
    if (was_replaced_before_exchange)
        return rename(from, to) == 0 || fail_errno(err, "keeping %s", from);
    return move_beside(s, from, path, err);
}

static bool sweep_folder(struct sweep *s, const char *path, struct error *err)
{
    struct arena *arena = s->files->arena;
    const char *folder = path_join(arena, s->old, path);
    struct fs_entries entries;
    bool is_local = !map_get(&s->signed_folders, slice_of(path)) && !slice_is(path_name(slice_of(path)), "__pycache__");
    if (is_local && !make_folders(s->old, s->new, slice_of(path), err))
        return false;
    if (access(folder, W_OK) != 0)
        (void)chmod(folder, S_IRWXU);
    if (!fs_list_path(arena, folder, &entries, err))
        return false;
    LIST_EACH (entry, &entries) {
        const char *inner = path_join(arena, path, entry->name);
        if (strcmp(inner, BUNDLE_RECEIPT_FOLDER) == 0)
            continue;
        if (!(S_ISDIR(entry->type) ? sweep_folder : sweep_file)(s, inner, err))
            return false;
    }
    if (*path)
        (void)rmdir(folder);
    return true;
}

/* Or a lock file that the skill had removed would be back. */
static void repeat_deletions(const struct sweep *s)
{
    LIST_EACH (path, &s->files->paths) {
        const struct linked_file *linked = map_get(&s->files->linked, slice_of(*path));
        const char *copy = path_join(s->files->arena, s->new, *path);
        struct stat status;
        if (!linked->was_seen_again && !path_is_within(*path, BUNDLE_RECEIPT_FOLDER) && lstat(copy, &status) == 0 &&
            is_as_linked(linked, &status))
            unlink(copy);
    }
}

bool local_files_move_rest(struct local_files *files, const char *old, const char *new, struct error *err)
{
    AUTO_CLOSE int root = -1;
    if (!fs_open(AT_FDCWD, old, O_DIRECTORY | O_NOFOLLOW, &root, err))
        return false;
    struct sweep sweep = {files, old, new, .old_root = root};
    read_old_listing(&sweep);
    /* A process whose working folder is the old one can add to it until it has gone. */
    for (int round = 0; round < MOST_ROUNDS; round++) {
        if (!sweep_folder(&sweep, "", err))
            return false;
        if (!round) {
            repeat_deletions(&sweep);
            sweep.signed_files = (struct map){0};
            scratch_remove_tree(path_join(files->arena, old, BUNDLE_RECEIPT_FOLDER));
        }
        if (rmdir(old) == 0)
            return true;
    }
    return fail_errno(err, "removing %s", old);
}
