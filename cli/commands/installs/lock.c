/* `lock` and `sync`. */
#include "cli/output/release_view.h"
#include "cli/updater.h"
#include "client/install.h"
#include "client/lock_file.h"
#include "client/pins.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"

static const char *name_of(struct arena *arena, const char *folder)
{
    return arena_string(arena, path_name(slice_of(folder)));
}

static bool add_to_lock(struct updater *u, const char *folder, struct lock_file *file, struct error *err)
{
    struct arena *arena = u->invocation->arena;
    struct verification v;
    struct install_settings settings;
    struct verified_log *verified_log;
    if (!fs_exists(path_join(arena, folder, BUNDLE_RECEIPT_FOLDER))) {
        invocation_complain(u->invocation, EXIT_DONE, "warning: %s is not signed, so only its name is locked", folder);
        LIST_PUSH(arena, &file->unsigned_folders, name_of(arena, folder));
        return true;
    }
    if (!verify_folder(u->verifier, arena, folder, &v, err) || !install_settings_read(arena, folder, &settings, err))
        return false;
    if (v.problem || verify_is_edited(&v))
        return fail(err, ERROR_UNTRUSTED, "%s: %s; nothing was written", folder,
                    v.problem ? v.problem : "it differs from what was signed");
    const struct registry *source = verifier_source(u->verifier, &v.root, &verified_log);
    LIST_PUSH(arena, &file->skills,
              {name_format(arena, &v.attestation.name),
               source && registry_is_remote(source) ? registry_location(source) : NULL, v.root, v.attestation.digest,
               v.attestation.capabilities, settings.denied, v.receipt.is_confined, .is_pinned = v.receipt.pinned});
    return true;
}

bool command_lock(struct invocation *invocation, struct error *err)
{
    CLEANUP(updater_close) struct updater u = {0};
    AUTO_CLOSE int lock = -1;
    struct lock_file file = {0};
    struct strings folders;
    const char *parent = invocation_folder(invocation);
    if (!fs_exists(parent))
        return fail(err, ERROR_NOT_FOUND, "there is no folder %s; --dir names the one with the skills", parent);
    if (!install_lock(parent, &lock, err) || !updater_open(invocation, &u, err) ||
        !install_list(invocation->arena, parent, &folders, err))
        return release_take_failed_check(invocation, err);
    LIST_EACH (folder, &folders)
        if (!add_to_lock(&u, *folder, &file, err))
            return release_take_failed_check(invocation, err);
    if (!lock_file_write(&file, err))
        return false;
    invocation_tell(
        invocation,
        json_pack("{s:i, s:s, s:I}", "schema", 1, "file", LOCK_FILE, "skills", (json_int_t)file.skills.count),
        "Locked %zu skill%s in " LOCK_FILE, file.skills.count, plural(file.skills.count));
    return true;
}

static void tell(struct invocation *invocation, const char *folder, const char *name, const char *outcome,
                 const char *problem)
{
    invocation_tell(invocation,
                    json_pack("{s:i, s:o, s:o, s:s, s:o}", "schema", 1, "folder", json_text(folder), "skill",
                              json_text(name), "outcome", outcome, "problem", json_text(problem)),
                    "%s: %s%s%s", name ? name : folder, outcome, problem ? ": " : "", problem ? problem : "");
    invocation_raise(invocation, problem ? EXIT_FINDINGS : EXIT_DONE);
}

/* A lock file may come with anyone's repository, so it makes no registry trusted. */
static bool find_source(struct updater *u, const struct locked_skill *locked, struct install_source *out,
                        struct error *err)
{
    out->registry = verifier_source(u->verifier, &locked->root, &out->verified_log);
    return out->registry ||
           fail(err, ERROR_SYSTEM,
                "its registry, with the root key %s, is out of reach or is not one that you use; `skillvet login %s` "
                "or --registry names it",
                key_id(u->invocation->arena, &locked->root), locked->registry ? locked->registry : "URL");
}

static bool install_locked(struct invocation *invocation, const struct install_source *source,
                           const struct locked_skill *locked, bool is_signed, struct error *err)
{
    struct arena *arena = invocation->arena;
    bool forces = invocation_option(invocation, OPTION_FORCE) != NULL;
    struct releases releases;
    struct attestation offered;
    struct installed installed;
    if (!registry_releases(source->registry, arena, &locked->parsed, &releases, err) ||
        !verified_log_accept_release(source->verified_log, arena, source->registry, releases.items, &offered, err))
        return false;
    const char *excess = lock_file_excess(arena, locked, &offered.capabilities);
    if (!digest_equal(&offered.digest, &locked->digest))
        return fail(err, ERROR_UNTRUSTED, "the registry has other content for it than is locked");
    if (excess)
        return fail(err, ERROR_UNTRUSTED,
                    "it is now approved for %s, which is not locked; to accept that, `skillvet install` or update it, "
                    "and lock again",
                    excess);
    struct install_request request = {releases.items,
                                      invocation_folder(invocation),
                                      locked->is_pinned,
                                      locked->is_confined,
                                      .overwrite = forces,
                                      .start_anew = forces && !is_signed,
                                      .settings.denied = locked->denied};
    if (!install_release(arena, source->registry, source->verified_log, &request, &installed, err))
        return false;
    release_finish_install(invocation, &installed);
    return true;
}

static bool sync_one(struct updater *u, const struct locked_skill *locked, const char *folder, struct error *err)
{
    struct invocation *invocation = u->invocation;
    struct arena *arena = invocation->arena;
    struct install_source source;
    struct install_settings settings = {0};
    struct verification v = {0};
    bool is_there = fs_exists(folder);
    if (is_there &&
        !(verify_folder(u->verifier, arena, folder, &v, err) && install_settings_read(arena, folder, &settings, err)))
        return false;
    const char *difference = is_there ? lock_file_compare(arena, locked, &v, &settings) : "it is not installed";
    if (difference && invocation_option(invocation, OPTION_CHECK)) {
        tell(invocation, folder, locked->name, "differs", difference);
        return true;
    }
    /* Even one that matches may have been revoked since the log was last read. */
    if (!find_source(u, locked, &source, err) ||
        (difference && !install_locked(invocation, &source, locked, v.signed_release, err)))
        return false;
    tell(invocation, folder, locked->name, difference ? "installed" : "matches", NULL);
    return true;
}

static bool is_locked(const struct lock_file *file, struct arena *arena, const char *folder)
{
    const char *name = name_of(arena, folder);
    LIST_EACH (skill, &file->skills)
        if (strcmp(skill->parsed.slug, name) == 0)
            return true;
    LIST_EACH (own, &file->unsigned_folders)
        if (strcmp(*own, name) == 0)
            return true;
    return false;
}

static void remove_unlocked(struct updater *u, const char *folder)
{
    struct invocation *invocation = u->invocation;
    struct name removed;
    struct error err;
    if (invocation_option(invocation, OPTION_CHECK))
        tell(invocation, folder, NULL, "differs", "it is not in " LOCK_FILE);
    else if (install_remove(invocation->arena, u->registry, invocation_folder(invocation),
                            &(struct name){.slug = name_of(invocation->arena, folder)},
                            invocation_option(invocation, OPTION_FORCE) != NULL, &removed, &err))
        tell(invocation, folder, NULL, "removed", NULL);
    else
        tell(invocation, folder, NULL, "not in " LOCK_FILE ", but kept", err.message);
}

bool command_sync(struct invocation *invocation, struct error *err)
{
    CLEANUP(updater_close) struct updater u = {0};
    AUTO_CLOSE int lock = -1;
    struct lock_file file;
    struct strings folders;
    const char *parent = invocation_folder(invocation);
    if (!lock_file_read(invocation->arena, &file, err) ||
        (!invocation_option(invocation, OPTION_CHECK) && !fs_make_folders(AT_FDCWD, parent, 0755, err)) ||
        !install_lock(parent, &lock, err) || !updater_open(invocation, &u, err) ||
        !install_list(invocation->arena, parent, &folders, err))
        return release_take_failed_check(invocation, err);
    LIST_EACH (locked, &file.skills)
        if (!sync_one(&u, locked, path_join(invocation->arena, parent, locked->parsed.slug), err))
            invocation_complain(invocation, err->kind == ERROR_UNTRUSTED ? EXIT_FINDINGS : EXIT_TROUBLE, "%s: %s",
                                locked->name, err->message);
    LIST_EACH (folder, &folders)
        if (!is_locked(&file, invocation->arena, *folder))
            remove_unlocked(&u, *folder);
    return true;
}
