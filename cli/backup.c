/* `backup`: a consistent copy of a registry that is in use. */
#include "cli/command.h"

bool command_backup(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    const char *target = call->operands.items[0];
    if (!call_open_registry(call, &registry, err) || !registry_backup(registry, target, err))
        return false;
    call_tell(call, json_pack("{s:i, s:o}", "schema", 1, "folder", json_text(target)),
              "Copied the registry to %s, with its secret keys", target);
    return true;
}
