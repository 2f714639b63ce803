/* `update`: replaces installed skills with newer releases. */
#include "cli/output/release_view.h"
#include "cli/prompt.h"
#include "cli/updater.h"
#include "lib/base/build.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "runner/schedule.h"

static void warn_of_schedules(struct invocation *invocation, struct arena *arena, const struct digest *replaced)
{
    struct schedules all;
    struct error unreadable;
    if (!BUILD_IS_FULL || !schedule_list(arena, &all, &unreadable))
        return;
    LIST_EACH (s, &all)
        if (!s->stopped && s->next && digest_equal(&s->digest, replaced) &&
            path_is_within(s->target, fs_real_path(arena, invocation_folder(invocation))))
            invocation_complain(invocation, EXIT_DONE,
                                "warning: the schedule %s is for %s, and will stop; add it again", s->id, s->skill);
}

enum update_outcome {
    UPDATE_FAILED,
    UPDATE_CURRENT,
    UPDATE_PINNED,
    UPDATE_AVAILABLE,
    UPDATE_DECLINED,
    UPDATE_NEWER,
    UPDATE_SIGNED_ANEW,
    UPDATE_AMENDED,
    UPDATE_REPLACED
};
static const struct {
    const char *name, *words;
} outcomes[] = {
    [UPDATE_CURRENT] = {"current", "up to date"},
    [UPDATE_PINNED] = {"pinned", "pinned"},
    [UPDATE_AVAILABLE] = {"available", "would update to "},
    [UPDATE_DECLINED] = {"declined", "not updated to "},
    [UPDATE_NEWER] = {"updated", "updated to "},
    [UPDATE_SIGNED_ANEW] = {"updated", "took the new signatures of "},
    [UPDATE_AMENDED] = {"updated", "took the amended capabilities of "},
    [UPDATE_REPLACED] = {"updated", "replaced with the other content that is now "},
};

static enum update_outcome apply(struct updater *u, struct arena *arena, const struct verification *v,
                                 const struct release *next, json_t *json, struct error *err)
{
    struct invocation *invocation = u->invocation;
    struct installed installed;
    struct attestation offered;
    struct install_source source = updater_find_source(u, v);
    if (!verified_log_accept_release(source.verified_log, arena, source.registry, next, &offered, err))
        return UPDATE_FAILED;
    struct strings gained = release_show_gains(invocation, arena, &v->attestation, &offered),
                   lost = capabilities_only_in(arena, &v->attestation.capabilities, &offered.capabilities);
    json_object_update_new(json, json_pack("{s:o, s:o, s:o}", "available", json_text(offered.name.version),
                                           "new_capabilities", json_texts(&gained), "dropped_capabilities",
                                           json_texts(&lost)));
    if (invocation_option(invocation, OPTION_DRY_RUN))
        return UPDATE_AVAILABLE;
    if (gained.count && !invocation_option(invocation, OPTION_YES) &&
        !(prompt_is_possible() && prompt_confirm("Allow that and update?")))
        return UPDATE_DECLINED;
    struct install_request request = {next, invocation_folder(invocation), v->receipt.pinned,
                                      .overwrite = invocation_option(invocation, OPTION_FORCE) != NULL};
    if (!install_release(arena, source.registry, source.verified_log, &request, &installed, err))
        return UPDATE_FAILED;
    json_object_set_new(json, "kept", json_texts(&installed.kept));
    release_finish_install(invocation, &installed);
    if (!digest_equal(&offered.digest, &v->attestation.digest))
        warn_of_schedules(invocation, arena, &v->attestation.digest);
    if (strcmp(offered.loads_as, v->attestation.loads_as) != 0)
        json_object_set_new(json, "shadows", release_warn_of_shadows(invocation, &installed));
    if (strcmp(offered.name.version, v->attestation.name.version) != 0)
        return UPDATE_NEWER;
    if (!digest_equal(&offered.digest, &v->attestation.digest))
        return UPDATE_REPLACED;
    return offered.amendment > v->attestation.amendment ? UPDATE_AMENDED : UPDATE_SIGNED_ANEW;
}

static bool update_one(struct updater *u, const char *folder, const struct name *asked, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct invocation *invocation = u->invocation;
    struct verification v;
    if (!verify_folder(u->verifier, arena, folder, &v, err))
        return false;
    verify_explain_unsigned(u->verifier, arena, folder, &v);
    if (!v.signed_release && v.withdrawal)
        invocation_complain(invocation, EXIT_FINDINGS, "%s: %s", folder, v.problem);
    if (v.signed_release && !v.log_was_read && !invocation_option(invocation, OPTION_REGISTRY))
        return fail(err, ERROR_SYSTEM, "%s: %s", folder,
                    v.problem ? v.problem : "its registry is out of reach, or needs `skillvet login`");
    if (!updater_find_source(u, &v).registry ||
        (asked && asked->owner && strcmp(asked->owner, v.attestation.name.owner) != 0)) {
        invocation_complain(invocation, asked ? EXIT_TROUBLE : EXIT_DONE,
                            "%s: left alone, as it is not %s from this registry", folder,
                            asked ? name_format(arena, asked) : "an install");
        return true;
    }
    const char *name = name_format(arena, &v.attestation.name);
    const struct release *next;
    if (!updater_find_successor(u, arena, &v, &next, err))
        return false;
    json_auto_t *json = release_verification_to_json(arena, folder, &v);
    enum update_outcome outcome = v.receipt.pinned ? UPDATE_PINNED : UPDATE_CURRENT;
    if (next)
        outcome = apply(u, arena, &v, next, json, err);
    if (v.problem && outcome != UPDATE_SIGNED_ANEW && outcome != UPDATE_AMENDED)
        invocation_complain(invocation,
                            outcome == UPDATE_NEWER || outcome == UPDATE_REPLACED ? EXIT_DONE : EXIT_FINDINGS, "%s: %s",
                            folder, v.problem);
    if (v.problem && !next)
        invocation_remark(invocation, "Nothing replaces it; `skillvet uninstall %s` removes it.",
                          v.attestation.name.slug);
    if (outcome == UPDATE_FAILED)
        return false;
    if (outcome == UPDATE_DECLINED && !prompt_is_possible())
        invocation_complain(invocation, EXIT_TROUBLE, "%s was not updated; pass --yes to allow the new capabilities",
                            name);
    json_object_set_new(json, "outcome", json_string(outcomes[outcome].name));
    if (next || !v.problem || invocation->format == FORMAT_JSON)
        invocation_tell(invocation, json_incref(json), "%s: %s%s", name, outcomes[outcome].words,
                        next ? next->name.version : "");
    return true;
}

bool command_update(struct invocation *invocation, struct error *err)
{
    CLEANUP(updater_close) struct updater u = {0};
    AUTO_CLOSE int lock = -1;
    struct strings folders = {0};
    if (!install_lock(invocation_folder(invocation), &lock, err) || !updater_open(invocation, &u, err) ||
        (!invocation->operands.count && !install_list(invocation->arena, invocation_folder(invocation), &folders, err)))
        return release_take_failed_check(invocation, err);
    if (!registry_exists(u.registry) && invocation_option(invocation, OPTION_REGISTRY))
        return fail(err, ERROR_NOT_FOUND, "there is no registry in %s", registry_location(u.registry));
    if (!invocation->operands.count && !folders.count)
        invocation_remark(invocation, "No skill is installed in %s.", invocation_folder(invocation));
    for (size_t i = 0; i < invocation->operands.count + folders.count; i++) {
        struct name name;
        bool done = folders.count
                        ? update_one(&u, folders.items[i], NULL, err)
                        : name_parse(invocation->arena, slice_of(invocation->operands.items[i]), &name, err) &&
                              (!name.version || fail(err, ERROR_INPUT, "`skillvet install %s` chooses a version",
                                                     invocation->operands.items[i])) &&
                              update_one(&u, path_join(invocation->arena, invocation_folder(invocation), name.slug),
                                         &name, err);
        if (!done)
            invocation_complain(invocation, err->kind == ERROR_UNTRUSTED ? EXIT_FINDINGS : EXIT_TROUBLE, "%s",
                                err->message);
    }
    return true;
}
