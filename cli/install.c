/* `install` and `uninstall`. */
#include "client/install.h"
#include "cli/release_view.h"

bool command_install(struct invocation *call, struct error *err)
{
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
    if (!install_release(call->arena, registry, &ledger, &request, &installed, err))
        return release_take_failed_check(call, err);
    json_t *json = release_to_json(call->arena, &installed.attestation);
    json_object_update_new(json, json_pack("{s:o, s:b, s:o, s:o}", "folder", json_text(installed.folder), "pinned",
                                           request.pinned, "kept", json_texts(&installed.kept), "shadows",
                                           release_warn_of_shadows(call, &installed)));
    json_object_set_new(json, "confined", json_boolean(installed.is_confined));
    release_warn_of_unconfined(call, &installed);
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
    if (!call_open_registry(call, &registry, err))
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
