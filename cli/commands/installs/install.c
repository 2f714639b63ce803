/* `install` and `uninstall`. */
#include "client/install.h"
#include "cli/output/release_view.h"
#include "cli/prompt.h"
#include "client/verify.h"
#include "lib/base/build.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "sandbox/template/template.h"

#include <unistd.h>

/* What the release may do that the install in its place may not. Only a person at a terminal is asked. */
static bool allow_gains(struct invocation *invocation, struct registry *registry, const struct attestation *offered,
                        struct strings *gained, struct error *err)
{
    AUTO_VERIFIER *verifier = NULL;
    struct verification held;
    const char *folder = path_join(invocation->arena, invocation_folder(invocation), offered->name.slug);
    bool replaces_install = fs_exists(folder) && verifier_open(invocation->arena, registry, &verifier, err) &&
                            verify_folder(verifier, invocation->arena, folder, &held, err) && held.signed_release;
    if (!replaces_install)
        return true;
    *gained = release_show_gains(invocation, invocation->arena, &held.attestation, offered);
    bool asks = gained->count && !invocation_option(invocation, OPTION_YES) && prompt_is_possible();
    return !asks || prompt_confirm("Allow that and install?") ||
           fail(err, ERROR_REFUSED, "%s is left as it was", folder);
}

static bool read_settings(const struct invocation *invocation, struct install_settings *out, struct error *err)
{
    const char *folder = invocation_option(invocation, OPTION_ENV);
    struct template template;
    *out = (struct install_settings){.template = invocation_option(invocation, OPTION_TEMPLATE),
                                     .environment = folder ? fs_real_path(invocation->arena, folder) : NULL};
    if (out->template && folder)
        return fail(err, ERROR_USAGE, "install takes either --template or --env");
    if (out->template && !BUILD_IS_FULL)
        return fail(err, ERROR_REFUSED, "--template is for `skillvet run`, and " BUILD_HAS_NO_SANDBOX);
    if (BUILD_IS_FULL && out->template && !template_find(invocation->arena, out->template, &template, err))
        return false;
    return invocation_capabilities(invocation, OPTION_DENY, &out->denied, err) &&
           (!folder || install_settings_check_environment(out->environment, err));
}

/* A typing slip would otherwise leave open what the user meant to close. */
static bool check_denials(struct arena *arena, const struct capabilities *denied, const struct attestation *offered,
                          struct error *err)
{
    LIST_EACH (capability, denied)
        if (!capabilities_grant(&offered->capabilities, capability))
            return fail(err, ERROR_REFUSED, "it has no capability %s to deny", capability_format(arena, capability));
    return true;
}

/* Whoever has it may install it again, as to confine it. */
static bool check_not_yanked(struct invocation *invocation, struct registry *registry, const struct release *release,
                             struct error *err)
{
    AUTO_VERIFIER *verifier = NULL;
    struct verification held;
    const char *folder = path_join(invocation->arena, invocation_folder(invocation), release->name.slug);
    if (!release->yanked || (fs_exists(folder) && verifier_open(invocation->arena, registry, &verifier, err) &&
                             verify_folder(verifier, invocation->arena, folder, &held, err) && held.signed_release &&
                             digest_equal(&held.attestation.digest, &release->digest)))
        return true;
    return fail(err, ERROR_REFUSED, "%s " RELEASE_YANKED, name_format(invocation->arena, &release->name),
                release->yanked);
}

static bool install_one(struct invocation *invocation, struct registry *registry, const char *text,
                        const struct install_settings *settings, struct error *err)
{
    AUTO_CLOSE int lock = -1;
    struct strings gained = {0};
    struct attestation offered;
    struct name name;
    struct releases releases;
    struct verified_log verified_log;
    struct installed installed;
    if (!name_parse(invocation->arena, slice_of(text), &name, err) ||
        !registry_releases(registry, invocation->arena, &name, &releases, err) ||
        !verified_log_open(invocation->arena, registry, &verified_log, err) ||
        !check_not_yanked(invocation, registry, releases.items, err))
        return false;
    struct install_request request = {releases.items,
                                      invocation_folder(invocation),
                                      .pinned = name.version != NULL,
                                      .confines = invocation_option(invocation, OPTION_CONFINE) != NULL,
                                      .start_anew = invocation_option(invocation, OPTION_FORCE) != NULL,
                                      .settings = *settings};
    bool had_folder = fs_exists(request.parent);
    bool is_installed =
        verified_log_accept_release(&verified_log, invocation->arena, registry, request.release, &offered, err) &&
        check_denials(invocation->arena, &request.settings.denied, &offered, err) &&
        fs_make_folders(AT_FDCWD, request.parent, 0755, err) && install_lock(request.parent, &lock, err) &&
        allow_gains(invocation, registry, &offered, &gained, err) &&
        install_release(invocation->arena, registry, &verified_log, &request, &installed, err);
    if (!is_installed && !had_folder)
        (void)rmdir(request.parent);
    if (!is_installed)
        return false;
    json_t *json = release_to_json(invocation->arena, &installed.attestation);
    json_object_update_new(json, json_pack("{s:o, s:b, s:o, s:o}", "folder", json_text(installed.folder), "pinned",
                                           request.pinned, "kept", json_texts(&installed.kept), "shadows",
                                           release_warn_of_shadows(invocation, &installed)));
    json_object_set_new(json, "confined", json_boolean(installed.is_confined));
    json_object_set_new(json, "new_capabilities", json_texts(&gained));
    struct capabilities kept =
        install_settings_narrow(invocation->arena, &installed.settings, &installed.attestation.capabilities);
    struct strings denied = capabilities_only_in(invocation->arena, &installed.attestation.capabilities, &kept);
    json_object_set_new(json, "denied", json_texts(&denied));
    release_finish_install(invocation, &installed);
    invocation_tell(invocation, json, "Installed %s in %s%s%s",
                    name_format(invocation->arena, &installed.attestation.name), installed.folder,
                    installed.is_confined ? ", confined" : "", request.pinned ? ", pinned to that version" : "");
    if (invocation->format == FORMAT_TEXT)
        release_print_approval(invocation, &installed.attestation);
    LIST_EACH (capability, &denied)
        if (invocation->format == FORMAT_TEXT)
            output_wrapped(&invocation->out, capability == denied.items ? "not here: " : "          ", *capability);
    return true;
}

bool command_install(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct install_settings settings;
    if (!read_settings(invocation, &settings, err) || !invocation_open_registry(invocation, &registry, err))
        return false;
    LIST_EACH (text, &invocation->operands)
        if (!install_one(invocation, registry, *text, &settings, err) && !release_take_failed_check(invocation, err))
            invocation_complain(invocation, EXIT_TROUBLE, "%s", err->message);
    return true;
}

bool command_uninstall(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    AUTO_CLOSE int lock = -1;
    if (!invocation_open_registry(invocation, &registry, err) ||
        !install_lock(invocation_folder(invocation), &lock, err))
        return false;
    LIST_EACH (text, &invocation->operands) {
        struct name name, removed;
        if (!name_parse(invocation->arena, slice_of(*text), &name, err) ||
            !install_remove(invocation->arena, registry, invocation_folder(invocation), &name,
                            invocation_option(invocation, OPTION_FORCE) != NULL, &removed, err))
            invocation_complain(invocation, EXIT_TROUBLE, "%s", err->message);
        else
            invocation_tell(
                invocation,
                json_pack("{s:i, s:o, s:o, s:o, s:b}", "schema", 1, "owner", json_text(removed.owner), "name",
                          json_text(removed.slug), "version", json_text(removed.version), "removed", true),
                "Removed %s from %s", name_format(invocation->arena, &removed), invocation_folder(invocation));
    }
    return true;
}
