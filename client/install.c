#include "client/install.h"

#include "client/verify.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"

#include <stdio.h>
#include <unistd.h>

bool install_check_release(struct arena *arena, struct registry *registry, const struct release *release,
                           struct attestation *out, struct slice *keylist, struct error *err)
{
    struct keylist keys;
    const char *asked = name_format(arena, &release->name);
    if (!pins_keylist(arena, registry, &keys, keylist, err) ||
        !attestation_verify(arena, release->attestation, &keys, out, err))
        return wrap(err, "%s", asked);
    if (strcmp(name_format(arena, &out->name), asked) != 0)
        return fail(err, ERROR_UNTRUSTED, "%s: the attestation is for %s", asked, name_format(arena, &out->name));
    return digest_equal(&out->digest, &release->digest) ||
           fail(err, ERROR_UNTRUSTED, "%s: the registry's digest is not the one that was signed", asked);
}

static bool check_replaceable(struct arena *arena, struct registry *registry, const struct installed *new,
                              struct error *err)
{
    struct roots roots;
    struct verification old;
    const char *obstacle = NULL;
    if (!pins_roots(arena, registry, &roots, err) || !verify_folder(arena, new->folder, &roots, &old, err))
        return false;
    if (fs_read_link(arena, AT_FDCWD, new->folder))
        obstacle = "is a link";
    else if (!old.signed_release)
        obstacle = "is not a verified install";
    else if (old.problem || strcmp(old.attestation.name.owner, new->attestation.name.owner) != 0)
        obstacle = arena_printf(arena, "holds %s", name_format(arena, &old.attestation.name));
    else if (!verify_passed(&old))
        obstacle = "has local changes, which `skillvet verify` lists";
    return !obstacle ||
           fail(err, ERROR_REFUSED, "%s %s; move it away, or pass --force to replace it", new->folder, obstacle);
}

static bool move_into_place(struct arena *arena, const char *parent, const char *target, bool replaces,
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
        !bundle_write(bundle, folder, err) || !receipt_write(folder, receipt, err))
        return false;
    if (syncfs(folder) != 0 || renameat2(AT_FDCWD, staged, AT_FDCWD, target, replaces ? RENAME_EXCHANGE : 0) != 0)
        return fail_errno(err, "moving the skill to %s", target);
    return true;
}

bool install_release(struct arena *arena, struct registry *registry, const struct install_request *request,
                     struct installed *out, struct error *err)
{
    struct releases releases;
    struct receipt receipt;
    const struct bundle *bundle;
    if (!registry_releases(registry, arena, &request->name, &releases, err) ||
        !install_check_release(arena, registry, &releases.items[0], &out->attestation, &receipt.keylist, err) ||
        !registry_bundle(registry, arena, &out->attestation.digest, &bundle, err))
        return false;
    receipt.attestation = releases.items[0].attestation;
    receipt.listing = bundle_listing(bundle);
    out->folder = path_join(arena, request->parent, out->attestation.name.slug);
    bool replaces = fs_exists(out->folder);
    return (!replaces || request->force || check_replaceable(arena, registry, out, err)) &&
           move_into_place(arena, request->parent, out->folder, replaces, bundle, &receipt, err);
}
