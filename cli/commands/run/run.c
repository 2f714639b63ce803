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

static bool read_amount(const struct invocation *invocation, enum option_id option, const char *name,
                        enum amount_unit unit, uint64_t least, uint64_t *out, struct error *err)
{
    const char *text = invocation_option(invocation, option);
    return !text || (amount_parse(text, unit, name, out, err) &&
                     (*out >= least || fail(err, ERROR_USAGE, "%s takes at least %s", name,
                                            amount_format(invocation->arena, least, unit))));
}

/* The registry is closed again before anything is forked. */
static bool prepare(const struct invocation *invocation, struct schedule *s, struct verified_install *verified_install,
                    struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    s->request = (struct run_request){{invocation->operands.items + 1, invocation->operands.count - 1, 0},
                                      invocation_option(invocation, OPTION_WORKSPACE),
                                      invocation_option(invocation, OPTION_TEMPLATE),
                                      invocation_option(invocation, OPTION_WRITE) != NULL,
                                      .access = prompt_vault_access(invocation)};
    if (s->request.writes && !s->request.workspace)
        return fail(err, ERROR_USAGE, "--write needs --workspace");
    if (!read_amount(invocation, OPTION_TIMEOUT, "--timeout", AMOUNT_SECONDS, 1, &s->request.seconds, err) ||
        !read_amount(invocation, OPTION_MEMORY, "--memory", AMOUNT_BYTES, LEAST_MEMORY, &s->request.memory, err) ||
        !read_amount(invocation, OPTION_EVERY, "--every", AMOUNT_SECONDS, 1, &s->every, err) ||
        !invocation_open_registry(invocation, &registry, err) ||
        !verified_install_open(invocation->arena, registry, invocation_folder(invocation),
                               invocation->operands.items[0], verified_install, err))
        return false;
    s->registry = arena_printf(invocation->arena, "%s", registry_location(registry));
    return verified_install->script || s->request.command.count ||
           fail(err, ERROR_USAGE, "%s needs NAME -- COMMAND...", invocation->command->name);
}

static void explain_relative_files(const struct invocation *invocation, const struct verified_install *verified_install,
                                   const struct strings *words)
{
    struct stat status;
    LIST_EACH (word, words)
        if (**word != '/' && stat(*word, &status) == 0 && S_ISREG(status.st_mode) &&
            !fs_exists(path_join(invocation->arena, verified_install->folder, *word)))
            invocation_remark(
                invocation,
                "skillvet: a run starts in the skill's folder, so it did not see your file %s; give it an approved "
                "path in full, standard input or a --workspace",
                *word);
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
        if (ran && status)
            explain_relative_files(invocation, &verified_install, &once.request.command);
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
    buffer_printf(&line, "'%s' schedule tick --detach", fs_real_path(arena, "/proc/self/exe"));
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
