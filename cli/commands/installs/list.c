/* `list`: the installed skills, each with its state and any newer release. */
#include "cli/output/release_view.h"
#include "cli/updater.h"

static const char *status_of(const struct verification *v)
{
    if (v->withdrawal)
        return v->is_revoked ? "revoked" : "in-review";
    if (!v->signed_release)
        return "unsigned";
    return v->problem ? "failed" : verify_is_edited(v) ? "changed" : v->added.count ? "has-local-files" : "verified";
}

bool command_list(struct invocation *invocation, struct error *err)
{
    CLEANUP(updater_close) struct updater u = {0};
    struct strings folders;
    if (!updater_open(invocation, &u, err) ||
        !install_list(invocation->arena, invocation_folder(invocation), &folders, err))
        return release_take_failed_check(invocation, err);
    if (!folders.count)
        invocation_remark(invocation, "No skill is installed in %s.", invocation_folder(invocation));
    LIST_EACH (folder, &folders) {
        AUTO_ARENA *arena = arena_open();
        struct verification v;
        const struct release *next;
        if (!verify_folder(u.verifier, arena, *folder, &v, err) || !updater_find_successor(&u, arena, &v, &next, err)) {
            invocation_complain(invocation, EXIT_TROUBLE, "%s", err->message);
            continue;
        }
        verify_excuse_bytecode(arena, *folder, &v);
        verify_explain_unsigned(u.verifier, arena, *folder, &v);
        bool pinned = v.signed_release && v.receipt.pinned;
        json_t *json = release_verification_to_json(arena, *folder, &v);
        json_object_update_new(json, json_pack("{s:s, s:b, s:o}", "status", status_of(&v), "pinned", pinned,
                                               "available", json_text(next ? next->name.version : NULL)));
        invocation_tell(invocation, json, "%-39s %s%s%s%s",
                        v.signed_release ? name_format(arena, &v.attestation.name) : *folder,
                        v.withdrawal ? v.withdrawal : status_of(&v), pinned ? ", pinned" : "",
                        next ? ", update to " : "", next ? next->name.version : "");
    }
    return true;
}
