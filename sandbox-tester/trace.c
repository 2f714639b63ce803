#include "sandbox-tester/trace.h"

#include "lib/base/utf8.h"
#include "lib/skill/limits.h"

void trace_add(struct trace *trace, struct event event)
{
    AUTO_ARENA *scratch = arena_open();
    struct slice key = slice_of(arena_printf(scratch, "%d%d%s\n%s", event.kind, event.succeeded, event.subject,
                                             event.detail ? event.detail : ""));
    if (map_get(&trace->seen, key))
        return;
    trace->full = trace->events.count == LIMIT_RUN_EVENTS;
    if (trace->full)
        return;
    map_add(trace->arena, &trace->seen, arena_copy(trace->arena, key));
    event.subject = utf8_string(trace->arena, slice_of(event.subject));
    event.detail = utf8_string(trace->arena, slice_of(event.detail));
    LIST_PUSH(trace->arena, &trace->events, event);
}
