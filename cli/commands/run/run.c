/* `run` and `schedule add`. */
#include "cli/prompt.h"
#include "lib/base/amount.h"
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"
#include "runner/background.h"

#include <sys/stat.h>

#define LEAST_MEMORY (8 * MEGABYTE)

static bool read_amount(const struct invocation *call, enum option_id option, const char *name, enum amount_unit unit,
                        uint64_t least, uint64_t *out, struct error *err)
{
    const char *text = call_option(call, option);
    return !text || (amount_parse(text, unit, name, out, err) &&
                     (*out >= least ||
                      fail(err, ERROR_USAGE, "%s takes at least %s", name, amount_format(call->arena, least, unit))));
}

/* The registry is closed again before anything is forked. */
static bool prepare(const struct invocation *call, struct schedule *s, struct permit *permit, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    s->request = (struct run_request){{call->operands.items + 1, call->operands.count - 1, 0},
                                      call_option(call, OPTION_WORKSPACE),
                                      call_option(call, OPTION_TEMPLATE),
                                      call_option(call, OPTION_WRITE) != NULL,
                                      .access = prompt_vault_access(call)};
    if (s->request.writes && !s->request.workspace)
        return fail(err, ERROR_USAGE, "--write needs --workspace");
    if (!read_amount(call, OPTION_TIMEOUT, "--timeout", AMOUNT_SECONDS, 1, &s->request.seconds, err) ||
        !read_amount(call, OPTION_MEMORY, "--memory", AMOUNT_BYTES, LEAST_MEMORY, &s->request.memory, err) ||
        !read_amount(call, OPTION_EVERY, "--every", AMOUNT_SECONDS, 1, &s->every, err) ||
        !call_open_registry(call, &registry, err) ||
        !permit_obtain(call->arena, registry, call_folder(call), call->operands.items[0], permit, err))
        return false;
    s->registry = arena_printf(call->arena, "%s", registry_location(registry));
    return permit->script || s->request.command.count ||
           fail(err, ERROR_USAGE, "%s needs NAME -- COMMAND...", call->command->name);
}

static void explain_relative_files(const struct invocation *call, const struct permit *permit,
                                   const struct strings *words)
{
    struct stat status;
    LIST_EACH (word, words)
        if (**word != '/' && stat(*word, &status) == 0 && S_ISREG(status.st_mode) &&
            !fs_exists(path_join(call->arena, permit->folder, *word)))
            call_remark(
                call,
                "skillvet: a run starts in the skill's folder, so it did not see your file %s; give it an approved "
                "path in full, standard input or a --workspace",
                *word);
}

bool command_run(struct invocation *call, struct error *err)
{
    AUTO_RUNNER runner = {0};
    struct schedule once = {0};
    struct permit permit;
    int status;
    pid_t pid;
    if (!prepare(call, &once, &permit, err) || !runner_open(call->arena, &permit, &once.request, &runner, err))
        return false;
    if (!call_option(call, OPTION_DETACH)) {
        bool ran = runner_run(&runner, &status, err);
        if (ran && status)
            explain_relative_files(call, &permit, &once.request.command);
        call->exit_code = ran ? (enum exit_code)status : EXIT_NOT_RUN;
        return ran;
    }
    if (!schedule_add(call->arena, &permit, &once, err) || !background_start(once.id, &runner, NULL, &pid, err))
        return false;
    call_tell(call, json_pack("{s:i, s:s, s:s, s:i}", "schema", 1, "id", once.id, "skill", once.skill, "pid", pid),
              "%s", once.id);
    call_remark(call, "`skillvet schedule logs %s` shows its output, and `schedule remove` ends it.", once.id);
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
    buffer_printf(&line, "'%s' schedule tick --detach", fs_real_path(arena, "/proc/self/exe"));
    return buffer_string(&line);
}

bool command_schedule_add(struct invocation *call, struct error *err)
{
    AUTO_RUNNER trial = {0};
    struct schedule s = {.cron = call_option(call, OPTION_CRON)};
    struct permit permit;
    if (!s.cron == !call_option(call, OPTION_EVERY))
        return fail(err, ERROR_USAGE, "schedule add needs either --every or --cron");
    if (!prepare(call, &s, &permit, err) || !runner_open(call->arena, &permit, &s.request, &trial, err) ||
        !schedule_add(call->arena, &permit, &s, err))
        return false;
    const char *tick = tick_command(call->arena), *next = clock_format(call->arena, (int64_t)s.next);
    const char *cron = arena_printf(call->arena, "* * * * * %s", tick);
    const char *timer = arena_printf(
        call->arena, "systemd-run --user --unit skillvet-tick --on-calendar minutely -p KillMode=process %s", tick);
    call_tell(call,
              json_pack("{s:i, s:s, s:s, s:s, s:o, s:o}", "schema", 1, "id", s.id, "skill", s.skill, "next", next,
                        "crontab", json_text(cron), "systemd", json_text(timer)),
              "%s  %s, first due at %s", s.id, s.skill, next);
    if (call->format == FORMAT_TEXT) {
        output_line(&call->out, "Something must tick, once for all schedules. Put this line in `crontab -e`:");
        output_line(&call->out, "  %s", cron);
        output_line(&call->out, "Or, until the machine restarts, start a systemd timer:");
        output_line(&call->out, "  %s", timer);
    }
    if (trial.needs_vault && !s.request.access.key_file)
        call_complain(call, EXIT_DONE,
                      "warning: it needs the vault, so each tick needs --key-file or SKILLVET_PASSPHRASE");
    return true;
}
