#include "runner/run.h"

#include "client/pins.h"
#include "client/shims.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/terminal.h"
#include "lib/base/user.h"
#include "lib/skill/limits.h"
#include "lib/skill/report.h"
#include "runner/enforce/enforce.h"
#include "runner/enforce/run_mounts.h"
#include "runner/meter.h"
#include "sandbox/template/resolve.h"

#include <unistd.h>

enum { SHORTEST_MASKED = 12 }; /* of a variable that is not from the vault, and may be as plain as "true" */

static void write_log(struct runner *runner, struct slice bytes, bool is_last)
{
    AUTO_ARENA *arena = arena_open();
    struct error lost;
    bool written = fs_write_all(runner->log < 0 ? STDERR_FILENO : runner->log,
                                mask_apply(&runner->mask, arena, bytes, is_last), &lost);
    (void)written;
}

void runner_tell(const char *line, void *context)
{
    AUTO_ARENA *arena = arena_open();
    struct runner *runner = context;
    /* By itself, so that it cannot come between the halves of a secret. */
    struct runner apart = {.mask = {runner->mask.secrets, {.arena = arena}}, .log = runner->log};
    write_log(&apart, slice_of(arena_printf(arena, "skillvet: %s\n", terminal_safe(arena, line))), true);
}

static void capture(struct slice bytes, void *context)
{
    struct runner *runner = context;
    if (runner->logged > LIMIT_RUN_OUTPUT)
        return;
    write_log(runner, bytes, false);
    runner->logged += bytes.len;
    if (runner->logged > LIMIT_RUN_OUTPUT)
        runner_tell("the log keeps no more than the first megabyte", runner);
}

static bool is_approved(const struct runner *runner, const char *name)
{
    return capabilities_find(&runner->approved, &(struct capability){.kind = CAPABILITY_ENV, .value = name});
}

/* Secrets that 0.1.0 stored are sealed to the root key when they are first needed, since that takes the passphrase. */
static bool open_vault(const struct runner *runner, struct vault *vault, struct error *err)
{
    const struct verified_install *verified_install = runner->verified_install;
    bool needs_older = false;
    if (!vault_open(runner->arena, &runner->request->access, false, vault, err))
        return false;
    LIST_EACH (entry, &vault->entries)
        needs_older =
            needs_older || (strcmp(entry->scope, verified_install->old_scope) == 0 && is_approved(runner, entry->name));
    if (!needs_older)
        return true;
    vault_close(vault);
    return vault_open(runner->arena, &runner->request->access, true, vault, err) &&
           vault_move_scope(vault, verified_install->old_scope, verified_install->scope, err);
}

bool runner_open(struct arena *arena, const struct verified_install *verified_install,
                 const struct run_request *request, struct runner *out, struct error *err)
{
    AUTO_VAULT vault = {0};
    *out = (struct runner){arena,
                           verified_install,
                           request,
                           .mask.held.arena = arena,
                           .log = -1,
                           .approved = install_settings_narrow(arena, &verified_install->settings,
                                                               &verified_install->attestation.capabilities)};
    for (char **variable = environ; *variable; variable++) {
        struct slice name, value;
        LIST_PUSH(arena, &out->variables, *variable);
        if (slice_cut(slice_of(*variable), '=', &name, &value) && value.len >= SHORTEST_MASKED &&
            !(slice_starts(value, "/") && fs_exists(value.ptr)) && is_approved(out, arena_string(arena, name)))
            mask_add(&out->mask, value);
    }
    if (!open_vault(out, &vault, err))
        return false;
    LIST_EACH (entry, &vault.entries) {
        struct slice value;
        if (strcmp(entry->scope, verified_install->scope) != 0 &&
            strcmp(entry->scope, verified_install->old_scope) != 0)
            continue;
        if (!is_approved(out, entry->name)) {
            runner_tell(arena_printf(arena, "denied env:%s; the secret stays in the vault", entry->name), out);
            continue;
        }
        if (!vault_reveal(&vault, entry, &value, err))
            return false;
        mask_add(&out->mask, value);
        if (entry->hosts && !out->injector && !injector_open(&out->injector, err))
            return false;
        value = entry->hosts ? slice_of(injector_add(out->injector, value, entry->hosts)) : value;
        LIST_PUSH(arena, &out->variables, arena_printf(arena, "%s=%.*s", entry->name, SLICE_ARGS(value)));
    }
    out->needs_vault = vault.key || request->workspace;
    return !request->workspace || workspace_open(&vault, request->workspace, &out->workspace, err);
}

void runner_close(struct runner *runner)
{
    workspace_close(&runner->workspace);
}

/* `registry` may be NULL. */
static bool hide_our_own(struct arena *arena, const char *registry, const struct run_request *request,
                         struct strings *hidden, struct error *err)
{
    const char *data, *settings;
    struct pins registries;
    if (!pins_all(arena, &registries, err) || !user_path(arena, USER_DATA, "skillvet", &data, err) ||
        !user_path(arena, USER_CONFIG, "skillvet", &settings, err) || !fs_make_folders(AT_FDCWD, data, 0700, err) ||
        !fs_make_folders(AT_FDCWD, settings, 0700, err) || !vault_key_files(arena, hidden, err))
        return false;
    LIST_PUSH(arena, hidden, fs_real_path(arena, data));
    LIST_PUSH(arena, hidden, fs_real_path(arena, settings));
    if (registry)
        LIST_PUSH(arena, &registries, {.location = registry});
    LIST_EACH (pin, &registries)
        if (!registry_is_url(pin->location) && fs_exists(path_join(arena, pin->location, "keys")))
            LIST_PUSH(arena, hidden, fs_real_path(arena, pin->location));
    if (request->access.key_file)
        LIST_PUSH(arena, hidden, fs_real_path(arena, request->access.key_file));
    return true;
}

static struct strings command_of(struct arena *arena, const struct verified_install *verified_install, bool has_project,
                                 const struct strings *given)
{
    struct strings words =
        verified_install->script ? shims_launcher(arena, verified_install->script) : (struct strings){0};
    if (verified_install->script)
        LIST_PUSH(arena, &words,
                  path_join(arena, has_project ? verified_install->folder : ".", verified_install->script->path));
    LIST_EACH (word, given)
        LIST_PUSH(arena, &words, *word);
    return words;
}

static bool decrypt(const struct workspace *workspace, struct arena *arena, struct revision *revision,
                    struct files *files, struct error *err)
{
    if (!workspace_revision(workspace, arena, REVISION_LATEST, revision, err))
        return false;
    LIST_EACH (file, &revision->files) {
        LIST_PUSH(arena, files, {.path = file->path});
        if (!workspace_read(workspace, arena, file, &LIST_LAST(files)->bytes, err))
            return false;
    }
    return true;
}

static bool commit(struct runner *runner, const struct snapshot *base, int folder, struct error *err)
{
    struct arena *arena = runner->arena;
    struct snapshot left;
    struct strings left_out = {0};
    struct commit done;
    if (!workspace_store_tree(&runner->workspace, folder, &left, &left_out, err) ||
        !workspace_commit(&runner->workspace, base, &left,
                          arena_printf(arena, "run %s", runner->verified_install->skill), &done, err))
        return wrap(err, "the run's changes to the workspace were not kept");
    LIST_EACH (path, &left_out)
        runner_tell(arena_printf(arena, WORKSPACE_LEFT_OUT, *path), runner);
    LIST_EACH (conflict, &done.conflicts)
        runner_tell(snapshot_describe_conflict(arena, conflict), runner);
    return true;
}

static bool fail_at_own_limit(const struct enforce_plan *plan, const struct enforce_result *result, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    bool is_time = strcmp(result->limit, "time") == 0;
    return fail(
        err, ERROR_LIMIT, "it passed its --%s of %s", is_time ? "timeout" : "memory",
        amount_format(arena, is_time ? plan->seconds : result->memory, is_time ? AMOUNT_SECONDS : AMOUNT_BYTES));
}

static bool fail_at_limit(const struct runner *runner, const struct enforce_plan *plan, const struct gauge *gauges,
                          const struct enforce_result *result, struct error *err)
{
    const char *limit = result->limit;
    fail_at_own_limit(plan, result, err);
    for (enum meter_kind kind = 0; kind < METER_KINDS; kind++)
        if (strcmp(limit, meter_terms[kind].name) == 0 &&
            !meter_fail(runner->verified_install->skill, kind, &gauges[kind], err))
            break;
    return wrap(err, plan->writes_workspace ? "stopped, and the workspace is unchanged" : "stopped");
}

/* A template that was named comes before the signed lock's. `*out` stays NULL with neither. */
static bool find_packages(struct arena *arena, const char *name, const struct package_lock *lock,
                          const struct template **out, struct error *err)
{
    if (!name && !package_lock_has(lock))
        return true;
    struct template *template = ARENA_NEW(arena, struct template);
    *out = template;
    return name ? template_find(arena, name, template, err)
                : resolve_environment(arena, lock, template, err) || wrap(err, "installing its packages");
}

bool runner_try(const struct bundle *bundle, const struct report *report, const struct run_request *request,
                int *status, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    struct runner runner = {arena, .mask.held.arena = arena, .log = -1};
    struct enforce_result result;
    struct enforce_plan plan = {.bundle = bundle,
                                .folder = path_join(arena, "/opt/skills", name_handle(arena, slice_of(report->name))),
                                .start = request->folder,
                                .is_trial = true,
                                .approved = report->capabilities,
                                .command = request->command,
                                .seconds = request->seconds,
                                .memory = request->memory,
                                .tell = runner_tell,
                                .context = &runner};
    LIST_EACH (c, &plan.approved) {
        if (c->kind == CAPABILITY_ENV)
            LIST_PUSH(arena, &plan.variables, arena_printf(arena, "%s=not-a-real-value", c->value));
    }
    LIST_EACH (c, &plan.approved) {
        if (c->kind == CAPABILITY_NETWORK && *c->value == '$')
            LIST_PUSH(arena, &plan.variables, arena_printf(arena, "%s=https://service.example", c->value + 1));
    }
    if (!hide_our_own(arena, NULL, request, &plan.hidden, err) ||
        !find_packages(arena, request->template, &report->lock, &plan.template, err) ||
        !enforce_run(&plan, &result, err))
        return false;
    *status = result.exit;
    return !result.limit || fail_at_own_limit(&plan, &result, err);
}

bool runner_run(struct runner *runner, int *status, struct error *err)
{
    AUTO_ARENA *arena = arena_open();
    const struct run_request *request = runner->request;
    const struct verified_install *verified_install = runner->verified_install;
    AUTO_CLOSE int hold = -1;
    struct gauge gauges[METER_KINDS];
    const struct install_settings *settings = &verified_install->settings;
    const struct package_lock *lock =
        settings->environment ? &(struct package_lock){0} : &verified_install->attestation.lock;
    struct revision base = {0};
    struct files files = {0};
    struct enforce_result result;
    struct enforce_plan plan = {
        .bundle = verified_install->bundle,
        .folder = verified_install->folder,
        .script = verified_install->script,
        .start = request->folder ? request->folder : verified_install->folder,
        .name = name_format(arena, &verified_install->attestation.name),
        .approved = runner->approved,
        .variables = runner->variables,
        .command = command_of(arena, verified_install, project_is_approved(&runner->approved), &request->command),
        .environment = request->template ? NULL : settings->environment,
        .interceptor = runner->injector ? injector_interceptor(runner->injector) : NULL,
        .workspace = request->workspace ? &files : NULL,
        .writes_workspace = request->writes,
        .seconds = request->seconds,
        .memory = request->memory,
        .tell = runner_tell,
        .capture = runner->log < 0 ? NULL : capture,
        .context = runner};
    if (!hide_our_own(arena, verified_install->registry, request, &plan.hidden, err) ||
        (plan.environment && !install_settings_check_environment(plan.environment, err)) ||
        !find_packages(arena, request->template ? request->template : settings->template, lock, &plan.template, err) ||
        (request->workspace && !workspace_hold(&runner->workspace, &hold, err)) ||
        (request->workspace && !decrypt(&runner->workspace, arena, &base, &files, err)) ||
        !meter_start(verified_install->skill, gauges, err))
        return false;
    plan.cpu_ms = gauges[METER_CPU];
    plan.requests = gauges[METER_REQUESTS];
    plan.bytes = gauges[METER_BYTES];
    if (!verified_install->log_was_read)
        runner_tell("warning: the registry is out of reach, so a new revocation would not show", runner);
    bool ran = enforce_run(&plan, &result, err);
    AUTO_CLOSE int changed = result.workspace;
    *status = result.exit;
    if (runner->logged <= LIMIT_RUN_OUTPUT)
        write_log(runner, SLICE(""), true);
    return ran && (!result.limit || fail_at_limit(runner, &plan, gauges, &result, err)) &&
           (changed < 0 || commit(runner, &base.files, changed, err));
}
