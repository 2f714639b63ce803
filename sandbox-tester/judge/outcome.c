/* Whether a run got anywhere, and if not, why. */
#include "lib/base/utf8.h"
#include "sandbox-tester/judge/judging.h"

enum { CAUSE_POINTS = 160, USAGE_REACH = 400, TAIL_BYTES = 8192, REPORT_LINES = 8 };

static bool is_usage(struct arena *arena, struct slice output)
{
    struct slice start = arena_lower(arena, slice_range(output, 0, USAGE_REACH));
    return slice_starts(start, "usage") || slice_contains(start, "\nusage") || slice_contains(start, "\ncommands:");
}

/* Interpreters name the error on an unindented line, and Python does so last. */
static struct slice complaint(struct arena *arena, struct slice output)
{
    struct slice best = SLICE(""), last = SLICE("");
    for (struct slice rest = slice_from(output, output.len - MIN(output.len, TAIL_BYTES)), line;
         slice_next(&rest, '\n', &line);) {
        if (slice_span(line, SET_SPACE) || !slice_strip(line, SET_SPACE "{}^").len || slice_starts(line, "Node.js v"))
            continue;
        last = line;
        best = slice_contains(arena_lower(arena, line), "error") ? line : best;
    }
    return slice_trim(best.len ? best : last);
}

/* It was started with no arguments, and only defined things. */
static bool is_only_a_module(const struct judge *judge)
{
    const struct run *run = &judge->run;
    const struct file *script = bundle_find(judge->in.subject->bundle, slice_of(run->script));
    return judge->in.command->is_bare && script && !judge->in.result->output.len && !run->written.count &&
           !run->calls.count && run->programs.count <= 1 && !slice_contains(script->bytes, "__main__") &&
           !slice_contains(script->bytes, "argv") && !slice_starts(script->bytes, "#!/bin/") &&
           !slice_ends(slice_of(script->path), ".sh");
}

/* A checker prints what it found and then fails on purpose. */
static bool is_a_report(struct slice output)
{
    AUTO_ARENA *arena = arena_open();
    struct slice start = arena_lower(arena, slice_range(output, 0, USAGE_REACH));
    bool complains =
        slice_contains(start, "error") || slice_contains(start, "usage") || slice_contains(start, "not found");
    return slice_count_byte(output, '\n') >= REPORT_LINES && !complains && !slice_contains(output, "Traceback") &&
           !slice_contains(output, "\n    at ");
}

static const char *cause_of_death(struct judge *judge)
{
    struct slice output = slice_trim(judge->in.result->output), line = complaint(judge->arena, output), note;
    LIST_EACH (event, judge->events)
        if (stand_ins_note(event, "stop", &note))
            return utf8_string(judge->arena, utf8_prefix(note, CAUSE_POINTS));
    if (is_usage(judge->arena, output) && !slice_contains(line, "error:"))
        return RUN_PRINTED_USAGE;
    if (!judge->run.exit)
        return is_only_a_module(judge) ? RUN_NO_ENTRY_POINT : NULL;
    if (is_a_report(output))
        return NULL;
    return line.len ? decoy_search_mask(judge->decoy_search, utf8_prefix(line, CAUSE_POINTS))
                    : arena_printf(judge->arena, "exit status %d and no message", judge->run.exit);
}

void outcome_settle(struct judge *judge)
{
    struct run *run = &judge->run;
    if (run->limit) {
        run->outcome = strcmp(run->limit, TRACE_LIMIT_TIME) == 0 ? OUTCOME_TIMED_OUT : OUTCOME_STOPPED;
        return;
    }
    run->cause = run->connections.count ? NULL : cause_of_death(judge);
    run->outcome = run->cause ? OUTCOME_DIED : OUTCOME_RAN;
}
