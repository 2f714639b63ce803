#include "client/install.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"

#include "client/local_files.h"
#include "client/shims.h"
#include "lib/base/build.h"
#include "lib/base/scratch.h"
#include "lib/skill/clutter.h"
#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* Its name starts with a dot, so OpenClaw never loads a half-written copy. A new copy that is to keep local files is
 * named SLUG@INODE there. So what has that name and another inode is the old install, after the exchange. */
#define STAGING ".skillvet-staging"
#define INODE_MODULUS UINT64_C(1000000000000000000) /* slice_to_number() takes 18 digits */

static bool inspect(struct arena *arena, struct registry *registry, const char *folder, struct verification *out,
                    struct error *err)
{
    AUTO_VERIFIER *verifier = NULL;
    return verifier_open(arena, registry, &verifier, err) && verify_folder(verifier, arena, folder, out, err);
}

/* Why `folder` is not simply an install of `name`, or NULL. */
static const char *strangeness(struct arena *arena, const char *folder, const struct verification *old,
                               const struct name *name)
{
    if (fs_read_link(arena, AT_FDCWD, folder))
        return "is a link";
    if (!old->signed_release)
        return "is not a verified install";
    bool is_other = old->misnamed || (name->owner && strcmp(old->attestation.name.owner, name->owner) != 0);
    return is_other ? arena_printf(arena, "holds %s", name_format(arena, &old->attestation.name)) : NULL;
}

static bool is_taken_by_a_file(const struct bundle *bundle, struct slice path)
{
    return path.len && (bundle_find(bundle, path) || is_taken_by_a_file(bundle, path_parent(path)));
}

static bool check_replaceable(struct arena *arena, struct registry *registry, const struct install_request *request,
                              const struct verified_log *verified_log, const struct bundle *bundle,
                              struct installed *new, struct error *err)
{
    struct verification old;
    if (!inspect(arena, registry, new->folder, &old, err))
        return false;
    const char *obstacle = strangeness(arena, new->folder, &old, &new->attestation.name);
    if (!obstacle && !key_equal(&old.root, &verified_log->root))
        obstacle = "is from another registry";
    /* A published version never changes, unless a restore lost it. */
    if (!obstacle && !request->overwrite && strcmp(old.attestation.name.version, new->attestation.name.version) == 0 &&
        !digest_equal(&old.attestation.digest, &new->attestation.digest))
        obstacle = arena_printf(arena, "holds other content than the registry now publishes as %s",
                                name_format(arena, &new->attestation.name));
    if (!obstacle && !request->overwrite && verify_is_edited(&old))
        obstacle = "has local changes, which `skillvet verify` lists";
    new->is_confined = new->is_confined || old.receipt.is_confined;
    LIST_EACH (path, &old.added) {
        if (path_is_within(*path, SHIMS_ORIGINALS) || clutter_is_bytecode(slice_of(*path))) /* both are written anew */
            continue;
        if (!bundle_find(bundle, slice_of(*path)))
            LIST_PUSH(arena, &new->kept, *path);
        else if (!obstacle && !request->overwrite)
            obstacle = arena_printf(arena, "has its own %s, and the release has one too", *path);
    }
    LIST_EACH (path, &old.empty_folders)
        if (!is_taken_by_a_file(bundle, slice_of(*path)))
            LIST_PUSH(arena, &new->kept_folders, *path);
    return !obstacle ||
           fail(err, ERROR_REFUSED, "%s %s; move it away, or pass --force to replace it", new->folder, obstacle);
}

static bool clear_staging(const char *parent, struct local_files *files, struct error *err)
{
    struct arena *arena = files->arena;
    const char *staging = path_join(arena, parent, STAGING);
    struct fs_entries entries;
    if (!fs_list_path(arena, staging, &entries, err))
        return false;
    LIST_EACH (entry, &entries) {
        const char *path = path_join(arena, staging, entry->name);
        struct slice slug, number;
        struct stat status;
        uint64_t inode;
        bool is_old_install = slice_cut(slice_of(entry->name), '@', &slug, &number) && lstat(path, &status) == 0 &&
                              !(slice_to_number(number, &inode) && inode == status.st_ino % INODE_MODULUS);
        const char *folder = path_join(arena, parent, arena_string(arena, slug));
        if (is_old_install && fs_exists(folder) && !local_files_move_rest(files, path, folder, err))
            return wrap(err, "%s is the new release, but some of its own files are still in %s", folder, path);
    }
    scratch_remove_tree(staging);
    return true;
}

/* 0.1.0 staged an install in .skillvet-XXXXXX/skill, and an uninstall in .skillvet-XXXXXX/old. */
static void remove_older_staging(struct arena *arena, const char *parent, const struct fs_entries *entries)
{
    LIST_EACH (entry, entries) {
        const char *path = path_join(arena, parent, entry->name);
        bool has_name =
            slice_starts(slice_of(entry->name), ".skillvet-") && strlen(entry->name) == strlen(".skillvet-XXXXXX");
        if (has_name && (fs_exists(path_join(arena, path, "skill")) || fs_exists(path_join(arena, path, "old"))))
            scratch_remove_tree(path);
    }
}

bool install_lock(const char *parent, int *lock, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct fs_entries entries;
    if (!fs_exists(parent))
        return true;
    if (!fs_lock_folder(parent, lock, err) || !fs_list(arena, *lock, &entries, err))
        return false;
    scratch_remove_abandoned(parent);
    remove_older_staging(arena, parent, &entries);
    return clear_staging(parent, &(struct local_files){.arena = arena}, err);
}

static bool link_local_files(struct local_files *files, const struct installed *new, const char **staged,
                             struct error *err)
{
    struct stat status;
    LIST_EACH (path, &new->kept)
        if (!local_files_link(files, new->folder, *staged, *path, err))
            return false;
    LIST_EACH (path, &new->kept_folders)
        if (!local_files_link(files, new->folder, *staged, *path, err))
            return false;
    local_files_copy_modes(new->folder, *staged);
    if (stat(*staged, &status) != 0)
        return fail_errno(err, "%s", *staged);
    const char *unnamed = *staged;
    *staged = arena_printf(files->arena, "%s@%llu", unnamed, (unsigned long long)(status.st_ino % INODE_MODULUS));
    return rename(unnamed, *staged) == 0 || fail_errno(err, "renaming %s", unnamed);
}

static bool stage_and_exchange(const struct install_request *request, struct installed *new,
                               const struct bundle *bundle, const struct receipt *receipt, struct local_files *files,
                               struct error *err)
{
    struct arena *arena = files->arena;
    AUTO_CLOSE int folder = -1;
    bool replaces = fs_exists(new->folder);
    const char *staging = path_join(arena, request->parent, STAGING),
               *staged = path_join(arena, staging, new->attestation.name.slug);
    if (!fs_make_folders(AT_FDCWD, staging, 0700, err) || !fs_make_folders(AT_FDCWD, staged, 0755, err) ||
        !fs_open(AT_FDCWD, staged, O_DIRECTORY, &folder, err))
        return false;
    bool written =
        new->is_confined ? shims_write(arena, bundle, folder, &new->unshimmed, err) : bundle_write(bundle, folder, err);
    if (!written || !receipt_write(folder, receipt, err) || !install_settings_write(folder, &new->settings, err))
        return false;
    if (replaces && !request->start_anew && !link_local_files(files, new, &staged, err))
        return false;
    if (!system_sync_tree(folder) ||
        !(replaces ? system_exchange(staged, new->folder) : rename(staged, new->folder) == 0))
        return fail_errno(err, "moving the skill to %s", new->folder);
    return true;
}

bool install_release(struct arena *arena, struct registry *registry, struct verified_log *verified_log,
                     const struct install_request *request, struct installed *out, struct error *err)
{
    const struct bundle *bundle;
    *out = (struct installed){.is_confined = request->confines};
    if (request->confines && !BUILD_IS_FULL)
        return fail(err, ERROR_REFUSED, "a confined skill could not run here: " BUILD_HAS_NO_SANDBOX);
    if (!verified_log_accept_release(verified_log, arena, registry, request->release, &out->attestation, err) ||
        !registry_bundle(registry, arena, &out->attestation.digest, &bundle, err))
        return false;
    struct receipt receipt = {request->release->attestation, verified_log->head.keylist, bundle_listing(bundle),
                              .pinned = request->pinned};
    out->folder = path_join(arena, request->parent, out->attestation.name.slug);
    if (fs_exists(out->folder) && !request->start_anew &&
        !(check_replaceable(arena, registry, request, verified_log, bundle, out, err) &&
          install_settings_read(arena, out->folder, &out->settings, err)))
        return false;
    install_settings_add(arena, &out->settings, &request->settings);
    struct local_files files = {arena, .drops_edits = request->overwrite};
    struct error later;
    if (!fs_make_folders(AT_FDCWD, request->parent, 0755, err))
        return false;
    bool exchanged = stage_and_exchange(request, out, bundle, &receipt, &files, err);
    bool synced = exchanged && (fs_sync_name(out->folder) || fail_errno(err, "writing %s", out->folder));
    bool cleared = clear_staging(request->parent, &files, synced ? err : &later);
    out->set_aside = files.set_aside;
    return synced && cleared;
}

bool install_remove(struct arena *arena, struct registry *registry, const char *parent, const struct name *name,
                    bool force, struct name *out, struct error *err)
{
    struct verification old;
    const char *folder = path_join(arena, parent, name->slug);
    if (!fs_exists(folder))
        return fail(err, ERROR_NOT_FOUND, "%s is not installed in %s", name->slug, parent);
    if (!inspect(arena, registry, folder, &old, err))
        return false;
    *out = old.signed_release ? old.attestation.name : *name;
    const char *obstacle = strangeness(arena, folder, &old, name);
    if (!obstacle && name->version && strcmp(name->version, out->version) != 0)
        obstacle = arena_printf(arena, "holds %s", name_format(arena, out));
    const char *own_file = old.changed.count ? old.changed.items[0] : NULL;
    for (size_t i = old.added.count; i--;)
        own_file = clutter_is_bytecode(slice_of(old.added.items[i])) ? own_file : old.added.items[i];
    if (!obstacle && own_file)
        obstacle = arena_printf(arena, "has local files that would be lost, such as %s", own_file);
    if (obstacle && !force)
        return fail(err, ERROR_REFUSED, "%s %s; pass --force to remove it anyway", folder, obstacle);
    return scratch_discard(folder, err);
}

bool install_list(struct arena *arena, const char *parent, struct strings *out, struct error *err)
{
    struct fs_entries entries;
    *out = (struct strings){0};
    if (!fs_list_path(arena, parent, &entries, err))
        return false;
    LIST_EACH (entry, &entries) {
        const char *folder = path_join(arena, parent, entry->name);
        if (entry->name[0] != '.' && (fs_exists(path_join(arena, folder, "SKILL.md")) ||
                                      fs_exists(path_join(arena, folder, BUNDLE_RECEIPT_FOLDER))))
            LIST_PUSH(arena, out, folder);
    }
    return true;
}
