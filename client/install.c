#include "client/install.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"

#include "client/shims.h"
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

static bool inspect(struct arena *arena, struct registry *registry, const char *folder, struct verification *out,
                    struct error *err)
{
    struct verifier *verifier;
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
                              const struct bundle *bundle, struct installed *new, struct error *err)
{
    struct verification old;
    if (!inspect(arena, registry, new->folder, &old, err))
        return false;
    const char *obstacle = strangeness(arena, new->folder, &old, &new->attestation.name);
    if (!obstacle && strcmp(old.attestation.origin, new->attestation.origin) != 0)
        obstacle = "is from another registry";
    if (!obstacle && !request->overwrite && verify_is_edited(&old))
        obstacle = "has local changes, which `skillvet verify` lists";
    new->is_confined = new->is_confined || old.receipt.is_confined;
    LIST_EACH (path, &old.added) {
        if (path_is_within(*path, SHIMS_ORIGINALS)) /* which are written anew */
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

/* A second name for the same file keeps its mode and times, and what is written to it meanwhile. */
static bool carry_over(const char *old, int staged, const char *path, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct stat status;
    for (size_t end = 0; path[end]; end++) {
        const char *folder = path[end] == '/' ? arena_printf(arena, "%.*s", (int)end, path) : NULL;
        if (folder && stat(path_join(arena, old, folder), &status) == 0 && mkdirat(staged, folder, 0700) == 0 &&
            fchmodat(staged, folder, status.st_mode & 0777, 0) != 0)
            return fail_errno(err, "keeping %s/%s", old, folder);
    }
    return linkat(AT_FDCWD, path_join(arena, old, path), staged, path, 0) == 0 ||
           fail_errno(err, "keeping %s/%s", old, path);
}

static bool move_into_place(struct arena *arena, const char *parent, struct installed *new, bool replaces,
                            const struct bundle *bundle, const struct receipt *receipt, struct error *err)
{
    /* Its name starts with a dot, so OpenClaw never loads the half-written copy. After an exchange it holds the old
     * install, which goes with it. */
    AUTO_SCRATCH scratch = {0};
    AUTO_CLOSE int folder = -1;
    if (!fs_make_folders(AT_FDCWD, parent, 0755, err) || !fs_scratch_make(arena, parent, &scratch, err))
        return false;
    const char *staged = path_join(arena, scratch.path, "skill");
    if (!fs_make_folders(AT_FDCWD, staged, 0755, err) || !fs_open(AT_FDCWD, staged, O_DIRECTORY, &folder, err) ||
        !(new->is_confined ? shims_write(arena, bundle, folder, &new->unshimmed, err)
                           : bundle_write(bundle, folder, err)) ||
        !receipt_write(folder, receipt, err))
        return false;
    LIST_EACH (path, &new->kept)
        if (!carry_over(new->folder, folder, *path, err))
            return false;
    LIST_EACH (path, &new->kept_folders)
        if (!fs_make_folders(folder, *path, 0700, err))
            return false;
    if (syncfs(folder) != 0 || renameat2(AT_FDCWD, staged, AT_FDCWD, new->folder, replaces ? RENAME_EXCHANGE : 0) != 0)
        return fail_errno(err, "moving the skill to %s", new->folder);
    return true;
}

bool install_release(struct arena *arena, struct registry *registry, const struct ledger *ledger,
                     const struct install_request *request, struct installed *out, struct error *err)
{
    const struct bundle *bundle;
    *out = (struct installed){.is_confined = request->confines};
    if (!ledger_check_release(ledger, arena, registry, request->release, &out->attestation, err) ||
        !registry_bundle(registry, arena, &out->attestation.digest, &bundle, err))
        return false;
    struct receipt receipt = {request->release->attestation, ledger->keylist, bundle_listing(bundle),
                              .pinned = request->pinned};
    out->folder = path_join(arena, request->parent, out->attestation.name.slug);
    bool replaces = fs_exists(out->folder);
    return (!replaces || request->start_anew || check_replaceable(arena, registry, request, bundle, out, err)) &&
           move_into_place(arena, request->parent, out, replaces, bundle, &receipt, err);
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
    if (!obstacle && (old.changed.count || old.added.count))
        obstacle = arena_printf(arena, "has local files that would be lost, such as %s",
                                old.added.count ? old.added.items[0] : old.changed.items[0]);
    if (obstacle && !force)
        return fail(err, ERROR_REFUSED, "%s %s; pass --force to remove it anyway", folder, obstacle);
    return fs_discard(folder, err);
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
