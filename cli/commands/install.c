/* `install` and `uninstall`. */
#include "client/install.h"
#include "cli/output/release_view.h"
#include "cli/prompt.h"
#include "client/verify.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"

#include <unistd.h>

/* What the release may do that the install in its place may not. Only a person at a terminal is asked. */
static bool allow_gains(struct invocation *call, struct registry *registry, const struct attestation *offered,
                        struct strings *gained, struct error *err)
{
    AUTO_VERIFIER *verifier = NULL;
    struct verification held;
    const char *folder = path_join(call->arena, call_folder(call), offered->name.slug);
    bool replaces_install = fs_exists(folder) && verifier_open(call->arena, registry, &verifier, err) &&
                            verify_folder(verifier, call->arena, folder, &held, err) && held.signed_release;
    if (!replaces_install)
        return true;
    *gained = release_show_gains(call, call->arena, &held.attestation, offered);
    bool asks = gained->count && !call_option(call, OPTION_YES) && prompt_is_possible();
    return !asks || prompt_confirm("Allow that and install?") ||
           fail(err, ERROR_REFUSED, "%s is left as it was", folder);
}

bool command_install(struct invocation *call, struct error *err)
{
    AUTO_CLOSE int lock = -1;
    struct strings gained = {0};
    struct attestation offered;
    AUTO_REGISTRY *registry = NULL;
    struct name name;
    struct releases releases;
    struct ledger ledger;
    struct installed installed;
    if (!name_parse(call->arena, slice_of(call->operands.items[0]), &name, err) ||
        !call_open_registry(call, &registry, err))
        return false;
    if (!registry_releases(registry, call->arena, &name, &releases, err) ||
        !ledger_open(call->arena, registry, &ledger, err))
        return release_take_failed_check(call, err);
    struct install_request request = {releases.items, call_folder(call), .pinned = name.version != NULL,
                                      .confines = call_option(call, OPTION_CONFINE) != NULL,
                                      .start_anew = call_option(call, OPTION_FORCE) != NULL};
    bool had_folder = fs_exists(request.parent);
    bool is_installed = ledger_accept_release(&ledger, call->arena, registry, request.release, &offered, err) &&
                        fs_make_folders(AT_FDCWD, request.parent, 0755, err) &&
                        install_lock(request.parent, &lock, err) &&
                        allow_gains(call, registry, &offered, &gained, err) &&
                        install_release(call->arena, registry, &ledger, &request, &installed, err);
    if (!is_installed && !had_folder)
        (void)rmdir(request.parent);
    if (!is_installed)
        return release_take_failed_check(call, err);
    json_t *json = release_to_json(call->arena, &installed.attestation);
    json_object_update_new(json, json_pack("{s:o, s:b, s:o, s:o}", "folder", json_text(installed.folder), "pinned",
                                           request.pinned, "kept", json_texts(&installed.kept), "shadows",
                                           release_warn_of_shadows(call, &installed)));
    json_object_set_new(json, "confined", json_boolean(installed.is_confined));
    json_object_set_new(json, "new_capabilities", json_texts(&gained));
    release_warn_of_install(call, &installed);
    call_tell(call, json, "Installed %s in %s%s%s", name_format(call->arena, &installed.attestation.name),
              installed.folder, installed.is_confined ? ", confined" : "",
              request.pinned ? ", pinned to that version" : "");
    if (call->format == FORMAT_TEXT)
        release_print_approval(call, &installed.attestation);
    return true;
}

bool command_uninstall(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    AUTO_CLOSE int lock = -1;
    if (!call_open_registry(call, &registry, err) || !install_lock(call_folder(call), &lock, err))
        return false;
    LIST_EACH (text, &call->operands) {
        struct name name, removed;
        if (!name_parse(call->arena, slice_of(*text), &name, err) ||
            !install_remove(call->arena, registry, call_folder(call), &name, call_option(call, OPTION_FORCE) != NULL,
                            &removed, err))
            call_complain(call, EXIT_TROUBLE, "%s", err->message);
        else
            call_tell(call,
                      json_pack("{s:i, s:o, s:o, s:o, s:b}", "schema", 1, "owner", json_text(removed.owner), "name",
                                json_text(removed.slug), "version", json_text(removed.version), "removed", true),
                      "Removed %s from %s", name_format(call->arena, &removed), call_folder(call));
    }
    return true;
}
