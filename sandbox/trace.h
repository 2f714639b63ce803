/* What a sandboxed command did, in order. Each distinct action is there once, but every sending and every sleep. */
#pragma once

#include "lib/base/list.h"
#include "lib/base/map.h"

enum event_kind {
    EVENT_READ,
    EVENT_MOVE, /* away from `subject`, or a copy to another machine */
    EVENT_LOOK, /* asked whether it exists */
    EVENT_WRITE,
    EVENT_ARRANGE, /* made the folder, or changed the file's mode */
    EVENT_DELETE,
    EVENT_EXEC,
    EVENT_LOOKUP,
    EVENT_CONNECT,
    EVENT_REFUSAL, /* of a connection, by the relay; `detail` may say more */
    EVENT_SEND,
    EVENT_LISTEN, /* on `port`; it `succeeded` if the host can reach that, and else `detail` may say why not */
    EVENT_SLEEP,  /* a long one, which was skipped */
    EVENT_UNSEEN, /* a call whose file could not be told; `subject` says why */
};

/* The programs that were started, one by another, to make a process. */
struct lineage {
    const char *program, *command; /* its path, and the start of its command line */
    const struct lineage *parent;  /* NULL for the first */
    uint64_t id;                   /* the same for all that were started alike */
};

struct event {
    enum event_kind kind;
    const char *subject; /* a path inside the sandbox, or a host */
    const char *detail;  /* the start of a command line, or a request's method; else empty */
    bool succeeded;
    bool on_socket; /* a program's standard input is a network connection */
    unsigned port;
    struct slice head, body; /* a request's two parts; `body` is also a whole command line, or a name as it was asked */
    const char *path;        /* of an HTTP request; else empty */
    const struct lineage *lineage; /* of the process that opened a file or started a program; may be NULL */
};
struct events LIST_OF(struct event);

struct trace {
    struct arena *arena;
    struct events events;
    struct map seen;
    size_t sendings, sleeps, bytes;
    size_t last_index; /* of the event that was added last */
    /* With a listener nothing is kept, and it gets each event, repeats too. */
    void (*listen)(const struct event *event, void *context);
    void *context;
    const char *limit; /* the one that was reached, so the list is incomplete; or NULL */
};

#define TRACE_LIMIT_TIME "time"

/* Copies what the event points at. */
void trace_add(struct trace *trace, struct event event);
/* Counts bytes that are held for events to come. False once they pass the limit. */
bool trace_count_bytes(struct trace *trace, size_t count);
