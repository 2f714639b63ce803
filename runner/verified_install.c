#include "runner/verified_install.h"

#include "client/shims.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/language.h"

#include <unistd.h>

/* Caches and installed packages, which a run simply does not get. */
#define LEFT_OUT "__pycache__ node_modules .venv venv .git " BUNDLE_RECEIPT_FOLDER
/* What an interpreter loads or obeys, though it is no script. */
#define LOADED_EXTENSIONS "pyc pth so node wasm zip egg whl"
#define LOADED_NAMES "package.json pyvenv.cfg"

/* With one slash, it is OWNER/SLUG unless an install lies there. */
static bool is_path(struct arena *arena, const char *name)
{
    const char *slash = strchr(name, '/');
    return *name == '/' || *name == '.' ||
           (slash && (strchr(slash + 1, '/') || fs_exists(path_join(arena, name, BUNDLE_RECEIPT_FOLDER))));
}

static bool locate(struct arena *arena, const char *parent, const char *text, struct name *name, const char **folder,
                   struct error *err)
{
    *name = (struct name){0};
    if (!is_path(arena, text)) {
        if (!name_parse(arena, slice_of(text), name, err))
            return false;
        *folder = path_join(arena, parent, name->slug);
        return fs_exists(*folder) ||
               fail(err, ERROR_NOT_FOUND, "%s is not installed in %s; --dir names another folder", name->slug, parent);
    }
    for (struct slice path = slice_of(fs_real_path(arena, text)); path.len > 1 && fs_exists(text);
         path = path_parent(path)) {
        *folder = arena_string(arena, path);
        if (fs_exists(path_join(arena, *folder, BUNDLE_RECEIPT_FOLDER)))
            return true;
    }
    return fail(err, ERROR_NOT_FOUND, "%s is not an installed skill, or one of its files", text);
}

static void set_names(struct arena *arena, const struct public_key *root, const struct name *name,
                      struct verified_install *out)
{
    out->skill = name_format(arena, &(struct name){name->owner, name->slug, NULL});
    out->scope = arena_printf(arena, "%s %s", key_id(arena, root), out->skill);
    out->old_scope = arena_printf(arena, "%s %s", keylist_origin(arena, root), out->skill);
}

static bool inspect(struct arena *arena, struct registry *registry, const char *folder, const struct name *asked,
                    struct verification *v, struct error *err)
{
    AUTO_VERIFIER *verifier = NULL;
    if (!verifier_open(arena, registry, &verifier, err))
        return false;
    verifier_prepare_run(verifier);
    if (!verify_folder(verifier, arena, folder, v, err))
        return false;
    const struct name *held = &v->attestation.name;
    if (!v->signed_release || v->misnamed)
        return fail(err, ERROR_UNTRUSTED, "%s: %s", folder, v->problem);
    return ((!asked->owner || strcmp(asked->owner, held->owner) == 0) &&
            (!asked->version || strcmp(asked->version, held->version) == 0)) ||
           fail(err, ERROR_NOT_FOUND, "%s holds %s", folder, name_format(arena, held));
}

static bool add_local_file(struct arena *arena, int root, const char *path, struct files *files, struct error *err)
{
    struct file file = {path, {0}};
    struct slice whole = slice_of(path);
    for (struct slice rest = whole, part; slice_next(&rest, '/', &part);)
        if (slice_among(part, LEFT_OUT))
            return true;
    if (!shims_read_through(arena, root, path, false, &file.bytes, err)) {
        bool has_gone = faccessat(root, path, F_OK, AT_SYMLINK_NOFOLLOW) != 0;
        return has_gone || (err->kind == ERROR_UNTRUSTED &&
                            fail(err, ERROR_UNTRUSTED, "%s was added, and is no plain file; remove it", path));
    }
    if (bundle_is_executable(&file) || language_is_script(language_of_file(whole, file.bytes)) ||
        slice_among_nocase(path_extension(whole), LOADED_EXTENSIONS) || slice_among(path_name(whole), LOADED_NAMES))
        return fail(err, ERROR_UNTRUSTED, "%s was added, and is code that nobody reviewed; remove it", path);
    LIST_PUSH(arena, files, file);
    return true;
}

bool verified_install_open(struct arena *arena, struct registry *registry, const char *parent, const char *name,
                           struct verified_install *out, struct error *err)
{
    AUTO_CLOSE int root = -1;
    struct name asked;
    struct verification v;
    struct slice inner;
    const char *folder;
    if (!locate(arena, parent, name, &asked, &folder, err) || !inspect(arena, registry, folder, &asked, &v, err))
        return false;
    if (v.problem)
        return fail(err, v.may_pass ? ERROR_SYSTEM : ERROR_UNTRUSTED, "%s", v.problem);
    if (verify_is_edited(&v))
        return fail(err, ERROR_UNTRUSTED, "%s/%s is not as it was signed; `skillvet verify %s` lists the changes",
                    folder, v.changed.count ? v.changed.items[0] : v.missing.items[0], folder);
    *out = (struct verified_install){fs_real_path(arena, folder), arena_text(arena, registry_location(registry)),
                                     .attestation = v.attestation, .log_was_read = v.log_was_read};
    set_names(arena, &v.root, &v.attestation.name, out);
    if (!fs_open(AT_FDCWD, folder, O_DIRECTORY, &root, err) ||
        !install_settings_read(arena, folder, &out->settings, err))
        return false;
    LIST_EACH (path, &v.added)
        if (!add_local_file(arena, root, *path, &v.files, err))
            return wrap(err, "%s", folder);
    if (!bundle_make(arena, &v.files, &out->bundle, err))
        return wrap(err, "%s", folder);
    if (!is_path(arena, name) || !path_within(slice_of(fs_real_path(arena, name)), slice_of(out->folder), &inner) ||
        !inner.len)
        return true;
    out->script = bundle_find(out->bundle, inner);
    return out->script || fail(err, ERROR_NOT_FOUND, "%s is not one of the skill's files", name);
}

bool verified_install_identify(struct arena *arena, struct registry *registry, const char *parent, const char *name,
                               struct verified_install *out, struct error *err)
{
    struct name asked;
    struct verification v;
    struct releases releases;
    struct verified_log verified_log;
    const char *folder;
    *out = (struct verified_install){0};
    if (locate(arena, parent, name, &asked, &folder, err) && inspect(arena, registry, folder, &asked, &v, err)) {
        set_names(arena, &v.root, &v.attestation.name, out);
        out->attestation = v.attestation;
        return true;
    }
    if (err->kind != ERROR_NOT_FOUND || !asked.slug)
        return false;
    if (!registry_releases(registry, arena, &asked, &releases, err) ||
        !verified_log_open(arena, registry, &verified_log, err))
        return wrap(err, "%s is not installed in %s", name, parent);
    set_names(arena, &verified_log.root, &releases.items[0].name, out);
    return true;
}
