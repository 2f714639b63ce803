/* `why`: the last run's denials, and the commands that ask for them. */
#include "cli/command.h"
#include "lib/base/json.h"
#include "runner/enforce/last_run.h"

/* The skill chose these words, and the user will paste them into a shell. */
static const char *quote(struct arena *arena, const char *word)
{
    struct buffer quoted = {.arena = arena};
    if (slice_only(slice_of(word), SET_ALNUM "-_./:@"))
        return word;
    for (const char *at = word; *at; at++)
        buffer_add(&quoted, *at == '\'' ? SLICE("'\\''") : (struct slice){at, 1});
    return arena_printf(arena, "'%s'", buffer_string(&quoted));
}

static void explain(struct invocation *invocation, const struct last_run *run, const struct denial *denial)
{
    struct arena *arena = invocation->arena;
    const char *words =
        denial->capability ? arena_printf(arena, "%s --allow %s", run->name, quote(arena, denial->capability)) : NULL;
    const char *request = words ? arena_printf(arena, "skillvet report %s", words) : NULL,
               *amendment = words ? arena_printf(arena, "skillvet review amend %s", words) : NULL;
    invocation_tell(invocation,
                    json_pack("{s:i, s:o, s:o, s:o, s:o, s:o, s:o}", "schema", 1, "skill", json_text(run->name), "time",
                              json_text(run->time), "message", json_text(denial->line), "capability",
                              json_text(denial->capability), "request", json_text(request), "amend",
                              json_text(amendment)),
                    "  %s", denial->line);
    if (invocation->format != FORMAT_TEXT)
        return;
    if (words) {
        output_line(&invocation->out, "    to ask for it:  %s", request);
        output_line(&invocation->out, "    as a reviewer:  %s", amendment);
    } else if (slice_starts(slice_of(denial->line), "denied write:/tmp/")) {
        output_line(&invocation->out,
                    "    Each run has a /tmp of its own. With write:./, a path on its command line is kept.");
    } else if (slice_contains(slice_of(denial->line), "; a socket") ||
               slice_contains(slice_of(denial->line), "background")) {
        output_line(&invocation->out,
                    "    No capability allows that. If you trust the skill, install it without --confine.");
    }
}

bool command_why(struct invocation *invocation, struct error *err)
{
    struct name name = {0};
    struct last_run run;
    if ((invocation->operands.count &&
         !name_parse(invocation->arena, slice_of(invocation->operands.items[0]), &name, err)) ||
        !last_run_load(invocation->arena, name.slug, &run, err))
        return false;
    if (invocation->format == FORMAT_TEXT && run.name)
        output_line(&invocation->out, "The run of %s that ended at %s:", run.name, run.time);
    else if (invocation->format == FORMAT_TEXT)
        output_line(&invocation->out, "The last run, if there was one, was refused nothing.");
    LIST_EACH (denial, &run.denials)
        explain(invocation, &run, denial);
    return true;
}
