#include "sandbox/trace.h"

#include "lib/base/utf8.h"
#include "lib/skill/digest.h"
#include "lib/skill/limits.h"
#include <inttypes.h>

bool trace_count_bytes(struct trace *trace, size_t count)
{
    trace->bytes += count;
    if (trace->bytes > LIMIT_RUN_TRAFFIC)
        trace->limit = "traffic";
    return trace->bytes <= LIMIT_RUN_TRAFFIC;
}

static bool is_new(struct trace *trace, const struct event *event)
{
    AUTO_ARENA *scratch = arena_open();
    struct digest body = event->body.len ? digest_of(event->body) : (struct digest){0};
    struct slice key =
        slice_of(arena_printf(scratch, "%" PRIx64 " %d %d%d %u %s %s", event->lineage ? event->lineage->id : 0,
                              event->kind, event->succeeded, event->on_socket, event->port, body.hex, event->subject));
    return !map_get(&trace->seen, key) && trace_count_bytes(trace, event->body.len) &&
           map_add(trace->arena, &trace->seen, arena_copy(trace->arena, key));
}

void trace_add(struct trace *trace, struct event event)
{
    bool repeats = event.kind == EVENT_SEND || event.kind == EVENT_SLEEP;
    if (trace->listen) {
        trace->listen(&event, trace->context);
        return;
    }
    if (trace->events.count == LIMIT_RUN_EVENTS) {
        trace->limit = "events";
        return;
    }
    if (!repeats && !is_new(trace, &event))
        return;
    if (event.kind == EVENT_SEND && ++trace->sendings >= LIMIT_RUN_REQUESTS)
        trace->limit = "requests";
    if (event.kind == EVENT_SLEEP && ++trace->sleeps >= LIMIT_RUN_SLEEPS)
        trace->limit = TRACE_LIMIT_TIME;
    event.subject = utf8_string(trace->arena, slice_of(event.subject));
    event.detail = utf8_string(trace->arena, slice_of(event.detail));
    event.path = utf8_string(trace->arena, slice_of(event.path));
    event.head = arena_copy(trace->arena, event.head);
    event.body = arena_copy(trace->arena, event.body);
    trace->last_index = trace->events.count;
    LIST_PUSH(trace->arena, &trace->events, event);
}
