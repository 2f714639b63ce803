/* `install`: a verified release into DIR/SLUG. */
#include "client/install.h"
#include "cli/release_view.h"

bool command_install(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    const char *parent = call_option(call, OPTION_DIR);
    struct install_request request = {.parent = parent ? parent : "skills",
                                      .force = call_option(call, OPTION_FORCE) != NULL};
    struct installed installed;
    if (!name_parse(call->arena, slice_of(call->operands.items[0]), &request.name, err) ||
        !call_open_registry(call, &registry, err))
        return false;
    if (!install_release(call->arena, registry, &request, &installed, err))
        return release_take_failed_check(call, err);
    if (call->format == FORMAT_JSON) {
        json_t *json = release_to_json(call->arena, &installed.attestation);
        json_object_set_new(json, "folder", json_text(installed.folder));
        output_json(&call->out, json);
        return true;
    }
    output_line(&call->out, "Installed %s in %s", name_format(call->arena, &installed.attestation.name),
                installed.folder);
    release_print_approval(call, &installed.attestation);
    return true;
}
