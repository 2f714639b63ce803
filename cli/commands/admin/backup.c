/* `backup`: a consistent copy of a registry that is in use. */
#include "cli/command.h"
#include "client/audit.h"
#include "client/open.h"
#include "client/pins.h"

static bool check_copy(struct verified_log *verified_log, const char *target, struct registry_problems *problems,
                       struct error *err)
{
    AUTO_REGISTRY *copy = NULL;
    return registry_open(target, RIGHTS_OPERATOR, &copy, err) && audit_folder(verified_log, copy, problems, err);
}

bool command_backup(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    const char *target = invocation->operands.items[0];
    struct public_key root;
    struct slice keylist;
    struct verified_log verified_log;
    struct registry_problems problems = {0};
    struct strings faults = {0};
    if (!invocation_open_registry(invocation, &registry, err) ||
        !registry_trust(registry, invocation->arena, &root, &keylist, err) ||
        !verified_log_load(invocation->arena, &root, &verified_log, err) || !registry_backup(registry, target, err))
        return false;
    if (!check_copy(&verified_log, target, &problems, err))
        LIST_PUSH(invocation->arena, &problems, {"contents", .detail = arena_text(invocation->arena, err->message)});
    LIST_EACH (problem, &problems)
        if (!problem->is_warning)
            LIST_PUSH(invocation->arena, &faults, problem->detail);
    LIST_EACH (fault, &faults)
        invocation_complain(invocation, EXIT_FINDINGS, "%s", *fault);
    /* A damaged copy is kept, since it may be all that there is. */
    invocation_tell(invocation,
                    json_pack("{s:i, s:o, s:b, s:o}", "schema", 1, "folder", json_text(target), "verified",
                              !faults.count, "problems", json_texts(&faults)),
                    "Copied the registry to %s, with its secret keys%s", target,
                    faults.count ? ". The copy is NOT whole, so keep your earlier backups." : "");
    return true;
}
