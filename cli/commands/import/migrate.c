/* `migrate`: imports what is installed, puts signed copies in the place of what has been approved, and sets aside what
 * is blocked. */
#include "cli/commands/import/batch.h"
#include "cli/prompt.h"
#include "client/migration.h"
#include "lib/base/fs.h"

struct change {
    struct replacement replacement; /* without a release for one that is set aside */
    bool sets_aside;
    struct digest digest;
    const char *submission; /* may be NULL */
    bool was_revoked;
};

struct plan {
    struct LIST_OF(struct change) changes;
    size_t waiting;
};

static void note(struct batch *batch, const struct result *r)
{
    struct arena *arena = batch->invocation->arena;
    struct plan *plan = batch->context;
    bool is_harmful = result_is_harmful(r);
    result_print(batch->invocation, r);
    plan->waiting += !r->is_approved && !r->error && !is_harmful && (r->submission.waits || !r->submission.id);
    if (!r->placement.group || r->placement.is_managed || !(is_harmful || (r->is_approved && !r->is_signed)))
        return;
    struct change change = {{arena_text(arena, r->report.source), .pinned = r->report.origin.pinned,
                             .confines = invocation_option(batch->invocation, OPTION_CONFINE) != NULL},
                            is_harmful,
                            r->report.digest,
                            arena_text(arena, r->submission.id),
                            r->submission.state == STATE_REVOKED};
    struct strings held = result_held_back(arena, r);
    LIST_EACH (path, &held)
        LIST_PUSH(arena, &change.replacement.state, arena_text(arena, *path));
    LIST_PUSH(arena, &plan->changes, change);
}

static void tell(const struct invocation *invocation, const char *action, const char *folder, const char *place,
                 const char *words)
{
    invocation_tell(invocation,
                    json_pack("{s:i, s:s, s:o, s:o}", "schema", 1, "action", action, "folder", json_text(folder), "to",
                              json_text(place)),
                    "%s", words);
}

static bool carry_out(struct batch *batch, struct migration *migration, struct verified_log *verified_log,
                      struct change *change, struct error *err)
{
    struct arena *arena = batch->invocation->arena;
    const char *folder = change->replacement.folder, *place;
    struct releases releases;
    if (change->sets_aside) {
        if (!migration_set_aside(migration, folder, &place, err))
            return false;
        tell(batch->invocation, "set-aside", folder, place,
             arena_printf(arena, "Set aside %s, %sin %s", folder,
                          change->was_revoked ? "whose release was revoked, " : "", place));
        return true;
    }
    if (!registry_releases_of(batch->registry, arena, &change->digest, &releases, err))
        return false;
    LIST_EACH (release, &releases)
        if (!release->withdrawn &&
            (!change->replacement.release || slice_is(slice_of(change->submission), release->submission)))
            change->replacement.release = release;
    if (!change->replacement.release)
        return fail(err, ERROR_REFUSED, "its release has just been withdrawn");
    if (!migration_replace(migration, batch->registry, verified_log, &change->replacement, &place, err))
        return false;
    tell(batch->invocation, "replaced", folder, place,
         arena_printf(arena, "Replaced %s with the signed %s%s%s", folder,
                      name_format(arena, &change->replacement.release->name), strcmp(place, folder) != 0 ? ", in " : "",
                      strcmp(place, folder) != 0 ? place : ""));
    return true;
}

static void print_next_steps(const struct batch *batch, const struct plan *plan)
{
    const struct invocation *invocation = batch->invocation;
    const char *location = registry_location(batch->registry);
    json_auto_t *policy =
        json_pack("{s:{s:{s:b, s:[s], s:{s:s, s:o, s:[s, s, o]}}}}", "security", "installPolicy", "enabled", true,
                  "targets", "skill", "exec", "source", "exec", "command",
                  json_text(system_own_program(invocation->arena)), "args", "gate", "--registry", json_text(location));
    if (invocation->format == FORMAT_JSON) {
        output_json(&invocation->out,
                    json_pack("{s:i, s:I, s:o, s:O}", "schema", 1, "waiting", (json_int_t)plan->waiting, "registry",
                              json_text(location), "settings", policy));
        return;
    }
    output_newline(&invocation->out);
    if (plan->waiting)
        output_line(&invocation->out,
                    "%zu still to be reviewed, with `skillvet review`. Run `skillvet migrate` again afterwards.",
                    plan->waiting);
    output_line(&invocation->out,
                "So that OpenClaw installs only what this registry has approved, merge this into openclaw.json:");
    output_line(&invocation->out, "  %s", json_format(invocation->arena, policy));
    if (registry_is_url(location)) {
        output_line(&invocation->out, "To have it search and install there too, set OPENCLAW_CLAWHUB_URL=%s", location);
        output_line(
            &invocation->out,
            "That also sends its plugin requests there, which fail. Unset it to install a plugin from ClawHub.");
    }
    output_line(&invocation->out, "`skillvet migrate --undo` puts every original back.");
}

static bool undo(struct invocation *invocation, struct error *err)
{
    CLEANUP(migration_close) struct migration migration = {.lock = -1};
    if (!migration_open(invocation->arena, &migration, err))
        return false;
    if (!migration.moves.count)
        invocation_remark(invocation, "There is nothing to undo.");
    while (migration.moves.count) {
        const char *folder = LIST_LAST(&migration.moves)->folder, *kept = NULL;
        if (invocation_option(invocation, OPTION_DRY_RUN)) {
            migration.moves.count--;
            tell(invocation, "would-restore", folder, NULL,
                 arena_printf(invocation->arena, "Would restore %s", folder));
        } else if (migration_undo_last(&migration, &kept, err)) {
            tell(invocation, "restored", folder, kept,
                 arena_printf(invocation->arena, "Restored %s%s%s", folder, kept ? "; what was there is in " : "",
                              kept ? kept : ""));
        } else if (err->kind == ERROR_NOT_FOUND) {
            invocation_complain(invocation, EXIT_TROUBLE, "%s: %s", folder, err->message);
        } else {
            return wrap(err, "restoring %s", folder);
        }
    }
    return true;
}

bool command_migrate(struct invocation *invocation, struct error *err)
{
    struct plan plan = {0};
    CLEANUP(batch_close) struct batch batch = {.invocation = invocation, .listen = note, .context = &plan};
    CLEANUP(migration_close) struct migration migration = {.lock = -1};
    struct verified_log verified_log = {0};
    if (!invocation->operands.count)
        LIST_PUSH(invocation->arena, &invocation->operands, "openclaw:");
    if (!slice_among(slice_of(invocation->operands.items[0]), "openclaw: agents:"))
        return fail(err, ERROR_USAGE, "migrate takes openclaw: or agents:; for another source there is import");
    if (invocation_option(invocation, OPTION_UNDO))
        return undo(invocation, err);
    if ((!invocation_option(invocation, OPTION_DRY_RUN) && !migration_open(invocation->arena, &migration, err)) ||
        !batch_run(&batch, &invocation->operands, err))
        return false;
    import_summary_print(invocation, &batch.import_summary);
    if (batch.dry_run || (plan.changes.count && prompt_is_possible() && !invocation_option(invocation, OPTION_YES) &&
                          !prompt_confirm(arena_printf(
                              invocation->arena, "Replace or set aside %zu? Nothing is deleted.", plan.changes.count))))
        return true;
    if (registry_exists(batch.registry) && !verified_log_open(invocation->arena, batch.registry, &verified_log, err))
        return false;
    /* A link goes before what it leads to has moved. */
    for (int round = 0; round < 2; round++) {
        LIST_EACH (change, &plan.changes) {
            const char *folder = change->replacement.folder;
            if (!folder || (!round && !fs_read_link(invocation->arena, AT_FDCWD, folder)))
                continue;
            if (!carry_out(&batch, &migration, &verified_log, change, err))
                invocation_complain(invocation, EXIT_TROUBLE, "%s: %s", folder, err->message);
            change->replacement.folder = NULL;
        }
    }
    if (registry_exists(batch.registry))
        print_next_steps(&batch, &plan);
    return true;
}
