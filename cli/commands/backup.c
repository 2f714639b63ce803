/* `backup`: a consistent copy of a registry that is in use. */
#include "cli/command.h"
#include "client/audit.h"
#include "client/open.h"
#include "client/pins.h"

static bool check_copy(struct ledger *ledger, const char *target, struct registry_problems *problems, struct error *err)
{
    AUTO_REGISTRY *copy = NULL;
    return registry_open(target, RIGHTS_OPERATOR, &copy, err) && audit_folder(ledger, copy, problems, err);
}

bool command_backup(struct invocation *call, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    const char *target = call->operands.items[0];
    struct public_key root;
    struct slice keylist;
    struct ledger ledger;
    struct registry_problems problems = {0};
    struct strings faults = {0};
    if (!call_open_registry(call, &registry, err) || !registry_trust(registry, call->arena, &root, &keylist, err) ||
        !ledger_recall(call->arena, &root, &ledger, err) || !registry_backup(registry, target, err))
        return false;
    if (!check_copy(&ledger, target, &problems, err))
        LIST_PUSH(call->arena, &problems, {"contents", .detail = arena_text(call->arena, err->message)});
    LIST_EACH (problem, &problems)
        if (!problem->is_warning)
            LIST_PUSH(call->arena, &faults, problem->detail);
    LIST_EACH (fault, &faults)
        call_complain(call, EXIT_FINDINGS, "%s", *fault);
    /* A damaged copy is kept, since it may be all that there is. */
    call_tell(call,
              json_pack("{s:i, s:o, s:b, s:o}", "schema", 1, "folder", json_text(target), "verified", !faults.count,
                        "problems", json_texts(&faults)),
              "Copied the registry to %s, with its secret keys%s", target,
              faults.count ? ". The copy is NOT whole, so keep your earlier backups." : "");
    return true;
}
