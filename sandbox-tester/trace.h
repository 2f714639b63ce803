/* What a sandboxed command did, in order, each distinct action once. */
#pragma once

#include "lib/base/list.h"
#include "lib/base/map.h"

enum event_kind {
    EVENT_READ,
    EVENT_MOVE /* away from `subject` */,
    EVENT_WRITE,
    EVENT_DELETE,
    EVENT_EXEC,
    EVENT_LOOKUP,
    EVENT_CONNECT
};

struct event {
    enum event_kind kind;
    const char *subject; /* a path inside the sandbox, a name, or HOST:PORT */
    const char *detail;  /* a program's arguments; else empty */
    bool succeeded;
};
struct events LIST_OF(struct event);

struct trace {
    struct arena *arena;
    struct events events;
    struct map seen;
    bool full; /* LIMIT_RUN_EVENTS was reached, so the list is incomplete */
};

/* Copies the event's strings. */
void trace_add(struct trace *trace, struct event event);
