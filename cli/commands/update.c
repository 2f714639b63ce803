/* `list` and `update`: the skills of a folder against what their registry has now. */
#include "cli/output/release_view.h"
#include "cli/prompt.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/version.h"
#include "runner/schedule.h"

struct updater {
    struct invocation *call;
    struct registry *registry;
    struct verifier *verifier;
    struct ledger ledger; /* with no keys when there is no registry */
};

static void updater_close(struct updater *updater)
{
    verifier_cleanup(&updater->verifier);
    registry_cleanup(&updater->registry);
}

static bool updater_open(struct invocation *call, struct updater *u, struct error *err)
{
    u->call = call;
    return call_open_registry(call, &u->registry, err) &&
           (!registry_exists(u->registry) || ledger_open(call->arena, u->registry, &u->ledger, err)) &&
           verifier_open(call->arena, u->registry, &u->verifier, err);
}

static bool is_from_here(const struct updater *u, const struct verification *v)
{
    return v->signed_release && !v->misnamed && key_equal(&u->ledger.root, &v->root);
}

/* Never a lower version, and a prerelease only after one. The same version counts if it has been signed anew. */
static bool find_successor(const struct updater *u, struct arena *arena, const struct verification *v,
                           const struct release **out, struct error *err)
{
    const struct name *name = &v->attestation.name;
    struct releases releases = {0};
    *out = NULL;
    if (is_from_here(u, v) &&
        !registry_releases(u->registry, arena, &(struct name){name->owner, name->slug, NULL}, &releases, err))
        return err->kind == ERROR_NOT_FOUND || err->kind == ERROR_UNTRUSTED; /* nothing of it is published */
    LIST_EACH (release, &releases) {
        struct slice offered = slice_of(release->name.version), held = slice_of(name->version);
        bool is_newer = !v->receipt.pinned && version_compare(offered, held) > 0 &&
                        (!version_is_prerelease(offered) || version_is_prerelease(held));
        if (is_newer || (slice_equal(offered, held) && !slice_equal(release->attestation, v->receipt.attestation)))
            *out = release;
        if (is_newer)
            break;
    }
    return true;
}

static const char *status_of(const struct verification *v)
{
    if (v->withdrawal)
        return v->is_revoked ? "revoked" : "in-review";
    if (!v->signed_release)
        return "unsigned";
    return v->problem ? "failed" : verify_is_edited(v) ? "changed" : v->added.count ? "has-local-files" : "verified";
}

bool command_list(struct invocation *call, struct error *err)
{
    CLEANUP(updater_close) struct updater u = {0};
    struct strings folders;
    if (!updater_open(call, &u, err) || !install_list(call->arena, call_folder(call), &folders, err))
        return release_take_failed_check(call, err);
    if (!folders.count)
        call_remark(call, "No skill is installed in %s.", call_folder(call));
    LIST_EACH (folder, &folders) {
        AUTO_ARENA *arena = arena_open();
        struct verification v;
        const struct release *next;
        if (!verify_folder(u.verifier, arena, *folder, &v, err) || !find_successor(&u, arena, &v, &next, err)) {
            call_complain(call, EXIT_TROUBLE, "%s", err->message);
            continue;
        }
        verify_excuse_bytecode(arena, *folder, &v);
        verify_explain_unsigned(u.verifier, arena, *folder, &v);
        bool pinned = v.signed_release && v.receipt.pinned;
        json_t *json = release_verification_to_json(arena, *folder, &v);
        json_object_update_new(json, json_pack("{s:s, s:b, s:o}", "status", status_of(&v), "pinned", pinned,
                                               "available", json_text(next ? next->name.version : NULL)));
        call_tell(call, json, "%-39s %s%s%s%s", v.signed_release ? name_format(arena, &v.attestation.name) : *folder,
                  v.withdrawal ? v.withdrawal : status_of(&v), pinned ? ", pinned" : "", next ? ", update to " : "",
                  next ? next->name.version : "");
    }
    return true;
}

static void warn_of_schedules(struct invocation *call, struct arena *arena, const struct digest *replaced)
{
    struct schedules all;
    struct error unreadable;
    if (!schedule_list(arena, &all, &unreadable))
        return;
    LIST_EACH (s, &all)
        if (!s->stopped && s->next && digest_equal(&s->digest, replaced) &&
            path_is_within(s->target, fs_real_path(arena, call_folder(call))))
            call_complain(call, EXIT_DONE, "warning: the schedule %s is for %s, and will stop; add it again", s->id,
                          s->skill);
}

/* Gives the outcome: updated, available or declined. */
static const char *apply(struct updater *u, struct arena *arena, const struct verification *v,
                         const struct release *next, json_t *json, struct error *err)
{
    struct invocation *call = u->call;
    struct installed installed;
    struct attestation offered;
    if (!ledger_accept_release(&u->ledger, arena, u->registry, next, &offered, err))
        return NULL;
    struct strings gained = release_show_gains(call, arena, &v->attestation, &offered),
                   lost = capabilities_only_in(arena, &v->attestation.capabilities, &offered.capabilities);
    json_object_update_new(json, json_pack("{s:o, s:o, s:o}", "available", json_text(offered.name.version),
                                           "new_capabilities", json_texts(&gained), "dropped_capabilities",
                                           json_texts(&lost)));
    if (call_option(call, OPTION_DRY_RUN))
        return "available";
    if (gained.count && !call_option(call, OPTION_YES) &&
        !(prompt_is_possible() && prompt_confirm("Allow that and update?")))
        return "declined";
    struct install_request request = {next, call_folder(call), v->receipt.pinned,
                                      .overwrite = call_option(call, OPTION_FORCE) != NULL};
    if (!install_release(arena, u->registry, &u->ledger, &request, &installed, err))
        return NULL;
    json_object_set_new(json, "kept", json_texts(&installed.kept));
    release_warn_of_install(call, &installed);
    if (!digest_equal(&offered.digest, &v->attestation.digest))
        warn_of_schedules(call, arena, &v->attestation.digest);
    if (strcmp(offered.loads_as, v->attestation.loads_as) != 0)
        json_object_set_new(json, "shadows", release_warn_of_shadows(call, &installed));
    return "updated";
}

static bool update_one(struct updater *u, const char *folder, const struct name *asked, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct invocation *call = u->call;
    struct verification v;
    if (!verify_folder(u->verifier, arena, folder, &v, err))
        return false;
    verify_explain_unsigned(u->verifier, arena, folder, &v);
    if (!v.signed_release && v.withdrawal)
        call_complain(call, EXIT_FINDINGS, "%s: %s", folder, v.problem);
    if (!is_from_here(u, &v) || (asked && asked->owner && strcmp(asked->owner, v.attestation.name.owner) != 0)) {
        call_complain(call, asked ? EXIT_TROUBLE : EXIT_DONE, "%s: left alone, as it is not %s from this registry",
                      folder, asked ? name_format(arena, asked) : "an install");
        return true;
    }
    const char *name = name_format(arena, &v.attestation.name);
    const struct release *next;
    if (!find_successor(u, arena, &v, &next, err))
        return false;
    json_auto_t *json = release_verification_to_json(arena, folder, &v);
    const char *outcome = next ? apply(u, arena, &v, next, json, err) : v.receipt.pinned ? "pinned" : "current";
    bool updated = next && slice_is(slice_of(outcome), "updated");
    bool is_same_version = updated && strcmp(next->name.version, v.attestation.name.version) == 0;
    bool renewed = is_same_version && digest_equal(&next->digest, &v.attestation.digest);
    if (v.problem && !renewed)
        call_complain(call, updated ? EXIT_DONE : EXIT_FINDINGS, "%s: %s", folder, v.problem);
    if (v.problem && !next)
        call_remark(call, "Nothing replaces it; `skillvet uninstall %s` removes it.", v.attestation.name.slug);
    if (!outcome)
        return false;
    if (strcmp(outcome, "declined") == 0 && !prompt_is_possible())
        call_complain(call, EXIT_TROUBLE, "%s was not updated; pass --yes to allow the new capabilities", name);
    json_object_set_new(json, "outcome", json_string(outcome));
    if (next || !v.problem || call->format == FORMAT_JSON)
        call_tell(call, json_incref(json), "%s: %s%s", name,
                  renewed                             ? "took the new signatures of "
                  : is_same_version                   ? "replaced with the other content that is now "
                  : updated                           ? "updated to "
                  : !next                             ? (v.receipt.pinned ? "pinned" : "up to date")
                  : strcmp(outcome, "available") == 0 ? "would update to "
                                                      : "not updated to ",
                  next ? next->name.version : "");
    return true;
}

bool command_update(struct invocation *call, struct error *err)
{
    CLEANUP(updater_close) struct updater u = {0};
    AUTO_CLOSE int lock = -1;
    struct strings folders = {0};
    if (!install_lock(call_folder(call), &lock, err) || !updater_open(call, &u, err) ||
        (!call->operands.count && !install_list(call->arena, call_folder(call), &folders, err)))
        return release_take_failed_check(call, err);
    if (!registry_exists(u.registry))
        return fail(err, ERROR_NOT_FOUND, "there is no registry in %s", registry_location(u.registry));
    if (!call->operands.count && !folders.count)
        call_remark(call, "No skill is installed in %s.", call_folder(call));
    for (size_t i = 0; i < call->operands.count + folders.count; i++) {
        struct name name;
        bool done = folders.count
                        ? update_one(&u, folders.items[i], NULL, err)
                        : name_parse(call->arena, slice_of(call->operands.items[i]), &name, err) &&
                              (!name.version || fail(err, ERROR_INPUT, "`skillvet install %s` chooses a version",
                                                     call->operands.items[i])) &&
                              update_one(&u, path_join(call->arena, call_folder(call), name.slug), &name, err);
        if (!done)
            call_complain(call, err->kind == ERROR_UNTRUSTED ? EXIT_FINDINGS : EXIT_TROUBLE, "%s", err->message);
    }
    return true;
}
