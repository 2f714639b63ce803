/* `run`, `try` and `schedule add`. */
#include "cli/prompt.h"
#include "cli/vetting.h"
#include "lib/base/amount.h"
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"
#include "lib/skill/report_json.h"
#include "registry/proposal.h"
#include "runner/background.h"

#include <sys/stat.h>

#define LEAST_MEMORY (8 * MEGABYTE)

static bool read_amount(const struct invocation *invocation, enum option_id option, const char *name,
                        enum amount_unit unit, uint64_t least, uint64_t *out, struct error *err)
{
    const char *text = invocation_option(invocation, option);
    return !text || (amount_parse(text, unit, name, out, err) &&
                     (*out >= least || fail(err, ERROR_USAGE, "%s takes at least %s", name,
                                            amount_format(invocation->arena, least, unit))));
}

static bool read_request(const struct invocation *invocation, struct run_request *out, struct error *err)
{
    const char *here = fs_real_path(invocation->arena, ".");
    *out = (struct run_request){.command = {invocation->operands.items + 1, invocation->operands.count - 1, 0},
                                .workspace = invocation_option(invocation, OPTION_WORKSPACE),
                                .template = invocation_option(invocation, OPTION_TEMPLATE),
                                .folder = *here == '/' ? here : "/",
                                .writes = invocation_option(invocation, OPTION_WRITE) != NULL,
                                .access = prompt_vault_access(invocation)};
    if (out->writes && !out->workspace)
        return fail(err, ERROR_USAGE, "--write needs --workspace");
    return read_amount(invocation, OPTION_TIMEOUT, "--timeout", AMOUNT_SECONDS, 1, &out->seconds, err) &&
           read_amount(invocation, OPTION_MEMORY, "--memory", AMOUNT_BYTES, LEAST_MEMORY, &out->memory, err);
}

/* The registry is closed again before anything is forked. */
static bool prepare(const struct invocation *invocation, struct schedule *s, struct verified_install *verified_install,
                    struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    if (!read_request(invocation, &s->request, err) ||
        !read_amount(invocation, OPTION_EVERY, "--every", AMOUNT_SECONDS, 1, &s->every, err) ||
        !invocation_open_registry(invocation, &registry, err) ||
        !verified_install_open(invocation->arena, registry, invocation_folder(invocation),
                               invocation->operands.items[0], verified_install, err))
        return false;
    s->registry = arena_printf(invocation->arena, "%s", registry_location(registry));
    return verified_install->script || s->request.command.count ||
           fail(err, ERROR_USAGE, "%s needs NAME -- COMMAND...", invocation->command->name);
}

/* A skill that is not signed, with the capabilities that it proposes. */
struct proposed {
    struct arena *arena;
    const struct bundle *bundle;
    struct report report;
};

static bool take_vetted(const struct vetted *vetted, void *context, struct error *err)
{
    struct proposed *proposed = context;
    struct arena *arena = proposed->arena;
    struct files files = {0};
    if (vetted->report.error || !vetted->bundle)
        return fail(err, ERROR_INPUT, "%s: %s", vetted->report.source,
                    vetted->report.error ? vetted->report.error : "it could not be read");
    if (proposed->bundle)
        return fail(err, ERROR_INPUT, "it holds several skills; name one skill's folder");
    LIST_EACH (file, bundle_files(vetted->bundle))
        LIST_PUSH(arena, &files, {arena_text(arena, file->path), arena_copy(arena, file->bytes)});
    return bundle_make(arena, &files, &proposed->bundle, err) &&
           report_parse(arena, slice_of(report_format(arena, &vetted->report)), &proposed->report, err);
}

static bool test_folder(const struct invocation *invocation, struct proposed *out, struct error *err)
{
    CLEANUP(pipeline_cleanup) struct pipeline *pipeline = NULL;
    struct pipeline_options options = {.sandbox = true, .import.for_publishing = true, .wants_bundles = true};
    return vetting_open(invocation, &options, MODEL_UNUSED, &pipeline, err) &&
           pipeline_run(pipeline, &(struct strings){invocation->operands.items, 1, 0}, take_vetted, out, err);
}

static bool fetch_submission(const struct invocation *invocation, struct proposed *out, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct submission submission;
    return invocation_open_registry(invocation, &registry, err) &&
           registry_submission(registry, out->arena, invocation->operands.items[0], &submission, err) &&
           registry_report(registry, out->arena, &submission, &out->report, err) &&
           registry_bundle(registry, out->arena, &submission.digest, &out->bundle, err);
}

bool command_try(struct invocation *invocation, struct error *err)
{
    struct arena *arena = invocation->arena;
    struct proposed proposed = {.arena = arena};
    struct action_request edits = {0};
    struct capabilities list = {0};
    bool is_path = strchr(invocation->operands.items[0], '/') || fs_exists(invocation->operands.items[0]);
    struct run_request request;
    int status;
    if (!read_request(invocation, &request, err) ||
        !invocation_capabilities(invocation, OPTION_ALLOW, &edits.allow, err) ||
        !invocation_capabilities(invocation, OPTION_DENY, &edits.deny, err) ||
        !(is_path ? test_folder : fetch_submission)(invocation, &proposed, err) ||
        !proposal_edit(arena, &edits, &proposed.report.capabilities, &list, err))
        return false;
    struct buffer names = {.arena = arena};
    LIST_EACH (capability, &list)
        buffer_printf(&names, " %s", capability_format(arena, capability));
    invocation_remark(invocation, "skillvet: trying it with%s", list.count ? buffer_string(&names) : " no capability");
    proposed.report.capabilities = list;
    if (!runner_try(proposed.bundle, &proposed.report, &request, &status, err))
        return false;
    invocation->exit_code = (enum exit_code)status;
    return true;
}

bool command_run(struct invocation *invocation, struct error *err)
{
    AUTO_RUNNER runner = {0};
    struct schedule once = {0};
    struct verified_install verified_install;
    int status;
    pid_t pid;
    if (!prepare(invocation, &once, &verified_install, err) ||
        !runner_open(invocation->arena, &verified_install, &once.request, &runner, err))
        return false;
    if (!invocation_option(invocation, OPTION_DETACH)) {
        bool ran = runner_run(&runner, &status, err);
        invocation->exit_code = ran ? (enum exit_code)status : EXIT_NOT_RUN;
        return ran;
    }
    if (!schedule_add(invocation->arena, &verified_install, &once, err) ||
        !background_start(once.id, &runner, NULL, &pid, err))
        return false;
    invocation_tell(invocation,
                    json_pack("{s:i, s:s, s:s, s:i}", "schema", 1, "id", once.id, "skill", once.skill, "pid", pid),
                    "%s", once.id);
    invocation_remark(invocation, "`skillvet schedule logs %s` shows its output, and `schedule remove` ends it.",
                      once.id);
    return true;
}

/* cron and systemd pass on no variables of the user's. */
static const char *tick_command(struct arena *arena)
{
    static const char *const variables[] = {"XDG_DATA_HOME", "XDG_CONFIG_HOME"};
    struct buffer line = {.arena = arena};
    for (size_t i = 0; i < COUNT_OF(variables); i++)
        if (getenv(variables[i]))
            buffer_printf(&line, "%s%s='%s' ", line.len ? "" : "env ", variables[i], getenv(variables[i]));
    buffer_printf(&line, "'%s' schedule tick --detach", system_own_program(arena));
    return buffer_string(&line);
}

bool command_schedule_add(struct invocation *invocation, struct error *err)
{
    AUTO_RUNNER trial = {0};
    struct schedule s = {.cron = invocation_option(invocation, OPTION_CRON)};
    struct verified_install verified_install;
    if (!s.cron == !invocation_option(invocation, OPTION_EVERY))
        return fail(err, ERROR_USAGE, "schedule add needs either --every or --cron");
    if (!prepare(invocation, &s, &verified_install, err) ||
        !runner_open(invocation->arena, &verified_install, &s.request, &trial, err) ||
        !schedule_add(invocation->arena, &verified_install, &s, err))
        return false;
    const char *tick = tick_command(invocation->arena), *next = clock_format(invocation->arena, (int64_t)s.next);
    const char *cron = arena_printf(invocation->arena, "* * * * * %s", tick);
    const char *timer =
        arena_printf(invocation->arena,
                     "systemd-run --user --unit skillvet-tick --on-calendar minutely -p KillMode=process %s", tick);
    invocation_tell(invocation,
                    json_pack("{s:i, s:s, s:s, s:s, s:o, s:o}", "schema", 1, "id", s.id, "skill", s.skill, "next", next,
                              "crontab", json_text(cron), "systemd", json_text(timer)),
                    "%s  %s, first due at %s", s.id, s.skill, next);
    if (invocation->format == FORMAT_TEXT) {
        output_line(&invocation->out, "Something must tick, once for all schedules. Put this line in `crontab -e`:");
        output_line(&invocation->out, "  %s", cron);
        output_line(&invocation->out, "Or, until the machine restarts, start a systemd timer:");
        output_line(&invocation->out, "  %s", timer);
    }
    if (trial.needs_vault && !s.request.access.key_file)
        invocation_complain(invocation, EXIT_DONE,
                            "warning: it needs the vault, so each tick needs --key-file or SKILLVET_PASSPHRASE");
    return true;
}
