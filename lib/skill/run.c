#include "lib/skill/run.h"

#include "lib/base/buffer.h"

static const char *const names[] = {
    [OUTCOME_RAN] = "ran",
    [OUTCOME_DIED] = "died",
    [OUTCOME_TIMED_OUT] = "timed-out",
    [OUTCOME_STOPPED] = "stopped",
};

const char *run_outcome_name(enum outcome outcome)
{
    return names[outcome];
}

bool run_outcome_parse(struct slice name, enum outcome *out)
{
    for (*out = OUTCOME_RAN; *out < OUTCOME_STOPPED && !slice_is(name, names[*out]); ++*out)
        continue;
    return slice_is(name, names[*out]);
}

bool run_is_only_a_module(const struct run *run)
{
    return slice_is(slice_of(run->cause), RUN_NO_ENTRY_POINT);
}

const char *run_summary(struct arena *arena, const struct run *run)
{
    struct buffer out = {.arena = arena};
    if (run_is_only_a_module(run))
        buffer_add_text(&out, "only loaded: it has no entry point");
    else if (run->outcome == OUTCOME_DIED)
        buffer_printf(&out, "died at start: %s", run->cause ? run->cause : "no cause is known");
    else if (run->outcome == OUTCOME_TIMED_OUT)
        buffer_add_text(&out, "timed out");
    else if (run->limit)
        buffer_printf(&out, "reached the %s limit", run->limit);
    else
        buffer_printf(&out, "exit %d", run->exit);
    LIST_EACH (condition, &run->conditions)
        buffer_printf(&out, "%s%s", condition == run->conditions.items ? "; with " : ", ", *condition);
    return buffer_string(&out);
}

const char *request_format(struct arena *arena, const struct request *request)
{
    const char *port = request->port == 443 || request->port == 80 ? "" : arena_printf(arena, ":%u", request->port);
    return arena_printf(arena, "%s %s%s%s", request->method, request->host, port, request->path);
}
