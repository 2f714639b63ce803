/* `schedule list`, `remove`, `logs` and `tick`. */
#include "cli/prompt.h"
#include "lib/base/amount.h"
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/limits.h"
#include "runner/background.h"

#include <sys/wait.h>
#include <time.h>

static void print_schedule(const struct invocation *invocation, const struct schedule *s)
{
    struct arena *arena = invocation->arena;
    const char *next = s->next && !s->stopped ? clock_format(arena, (int64_t)s->next) : NULL;
    const char *state = s->running ? "running" : s->stopped ? "stopped" : next ? "waiting" : "done";
    const char *result = s->running || !s->last_time || s->last_result ? s->last_result : "cut off";
    const char *when = s->cron    ? s->cron
                       : s->every ? arena_printf(arena, "every %s", amount_format(arena, s->every, AMOUNT_SECONDS))
                                  : "once";
    invocation_tell(invocation,
                    json_pack("{s:i, s:o, s:o, s:o, s:o, s:o, s:o, s:s, s:o, s:o, s:I, s:o, s:o}", "schema", 1, "id",
                              json_text(s->id), "skill", json_text(s->skill), "digest",
                              json_text(digest_format(arena, &s->digest)), "command", json_texts(&s->request.command),
                              "every", s->every ? json_integer((json_int_t)s->every) : json_null(), "cron",
                              json_text(s->cron), "state", state, "stopped", json_text(s->stopped), "next",
                              json_text(next), "runs", (json_int_t)s->runs, "last_time", json_text(s->last_time),
                              "last_result", json_text(result)),
                    "%s  %-8s %s, %s%s%s%s%s", s->id, state, s->skill, when, next ? "; next at " : "", next ? next : "",
                    s->stopped ? ": "
                    : result   ? "; last: "
                               : "",
                    s->stopped ? s->stopped
                    : result   ? result
                               : "");
}

bool command_schedule_list(struct invocation *invocation, struct error *err)
{
    struct schedules all;
    if (!schedule_list(invocation->arena, &all, err))
        return false;
    if (!all.count)
        invocation_remark(invocation, "Nothing is scheduled.");
    LIST_EACH (s, &all) {
        if (s->next && !s->stopped && !s->running && !background_may_start(s, err))
            s->stopped = arena_text(invocation->arena, err->message);
        print_schedule(invocation, s);
    }
    return true;
}

bool command_schedule_remove(struct invocation *invocation, struct error *err)
{
    const char *id = invocation->operands.items[0];
    if (!schedule_remove(id, err))
        return false;
    invocation_tell(invocation, json_pack("{s:i, s:s, s:b}", "schema", 1, "id", id, "removed", true), "Removed %s", id);
    return true;
}

bool command_schedule_logs(struct invocation *invocation, struct error *err)
{
    struct schedule schedule;
    struct strings logs;
    if (!schedule_get(invocation->arena, invocation->operands.items[0], &schedule, err) ||
        !schedule_logs(invocation->arena, schedule.id, &logs, err))
        return false;
    if (!logs.count)
        invocation_remark(invocation, "It has not run yet.");
    LIST_EACH (path, &logs) {
        AUTO_ARENA *arena = arena_open();
        struct slice text, number, began, line;
        if (!fs_read_file(arena, AT_FDCWD, *path, 4 * LIMIT_RUN_OUTPUT, &text, err))
            return false;
        slice_cut(path_name(slice_of(*path)), '_', &number, &began);
        invocation_tell(invocation,
                        json_pack("{s:i, s:s, s:o, s:o}", "schema", 1, "id", schedule.id, "time", json_text(began.ptr),
                                  "output", json_text(utf8_string(arena, text))),
                        "--- %s", began.ptr);
        while (invocation->format == FORMAT_TEXT && slice_next(&text, '\n', &line)) {
            output_bytes(&invocation->out, STYLE_PLAIN, line);
            output_newline(&invocation->out);
        }
    }
    return true;
}

bool command_schedule_tick(struct invocation *invocation, struct error *err)
{
    struct schedules all, started = {0};
    struct vault_access access = prompt_vault_access(invocation);
    if (!schedule_list(invocation->arena, &all, err))
        return false;
    LIST_EACH (s, &all) {
        if (s->running > 0 && !background_recheck(s, err))
            invocation_complain(invocation, EXIT_FINDINGS, "%s was ended: %s", s->id, err->message);
        if (s->running || !schedule_needs_turn(s))
            continue;
        if (background_start(s->id, NULL, &access, &s->running, err))
            LIST_PUSH(invocation->arena, &started, *s);
        else
            invocation_complain(invocation, EXIT_TROUBLE, "%s: %s", s->id, err->message);
    }
    LIST_EACH (s, &started) {
        int status;
        if (invocation_option(invocation, OPTION_DETACH))
            continue;
        invocation_raise(invocation,
                         waitpid(s->running, &status, 0) == s->running && status == 0 ? EXIT_DONE : EXIT_FINDINGS);
        if (schedule_get(invocation->arena, s->id, s, err))
            print_schedule(invocation, s);
    }
    return true;
}
