#include "sandbox/net/fake_server.h"

#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/process/child.h"
#include "lib/process/confine_system.h"
#include "lib/process/wire.h"
#include "lib/skill/limits.h"

#include <arpa/nameser.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define REPORT_BYTES (LIMIT_RUN_TRAFFIC + MEGABYTE)
#define LIMIT_OF_A_FAILURE "the fake internet"

enum { MOST_CONNECTIONS = 256, TICK_MILLISECONDS = 20, LAST_TURNS = 4096, SILENT_SECONDS = 10 };
/* The sandbox has ended by then, but what it wrote last may still be in the kernel's buffers. Each connection closes
 * once that has arrived. */
enum { LAST_BYTES_MILLISECONDS = 1000 };

/* A report's first field. The reply to REPORT_SENT is the event's index, and whether the trace has reached a limit. */
enum report_kind { REPORT_SENT, REPORT_TOO_MANY, REPORT_TOO_MUCH, REPORT_DONE };

struct destination {
    unsigned port;
    char host[NS_MAXDNAME];
};

/* ---- In the confined process ---- */

struct answering {
    int reports;
    const struct responder *responder;
    unsigned mode;
    struct trace trace;
    struct pollfd waits[1 + MOST_CONNECTIONS]; /* the first is for new connections */
    struct conversation *conversations[1 + MOST_CONNECTIONS];
    size_t count;
};

static void send_report(const struct answering *a, enum report_kind kind, const struct event *event)
{
    AUTO_ARENA *arena = arena_open();
    struct buffer message = {.arena = arena};
    struct error hung_up;
    wire_put_number(&message, kind);
    if (event) {
        wire_put_string(&message, event->subject);
        wire_put_string(&message, event->detail);
        wire_put_string(&message, event->path);
        wire_put_number(&message, event->port);
        wire_put_bytes(&message, event->head);
        wire_put_bytes(&message, event->body);
    }
    if (!wire_send(a->reports, buffer_slice(&message), &hung_up))
        _exit(EXIT_FAILURE);
}

/* It waits until the event is in the trace, so that this comes before whatever the answer leads to. */
static void report_event(const struct event *event, void *context)
{
    AUTO_ARENA *arena = arena_open();
    struct answering *a = context;
    struct wire_reader reply = {.arena = arena};
    struct error hung_up;
    send_report(a, REPORT_SENT, event);
    if (!wire_receive(arena, a->reports, MEGABYTE, WIRE_FOREVER, &reply.rest, &hung_up))
        _exit(EXIT_FAILURE);
    a->trace.last_index = wire_get_number(&reply);
    if (wire_get_number(&reply))
        a->trace.limit = "reached";
}

/* False once there are no more to come. */
static bool take_connection(struct answering *a)
{
    struct destination to;
    struct error ended;
    int fd = -1;
    if (!wire_receive_fd(a->waits[0].fd, &fd, &to, sizeof to, &ended))
        return false;
    if (a->count == COUNT_OF(a->waits)) {
        fs_close(&fd);
        send_report(a, REPORT_TOO_MANY, NULL);
        return true;
    }
    a->waits[a->count] = (struct pollfd){fd, POLLIN, 0};
    a->conversations[a->count++] = a->responder->open(&a->trace, fd, to.host, to.port, a->mode);
    return true;
}

static void hang_up(struct answering *a, size_t index)
{
    a->responder->close(a->conversations[index]);
    fs_close(&a->waits[index].fd);
    a->count--;
    a->waits[index] = a->waits[a->count];
    a->conversations[index] = a->conversations[a->count];
}

/* Returns whether any had something to read. */
static bool serve_ready(struct answering *a)
{
    bool had_work = false;
    for (size_t i = 1; i < a->count && !a->trace.limit;) {
        bool is_ready = a->waits[i].revents != 0;
        had_work = had_work || is_ready;
        if (is_ready && !a->responder->serve(a->conversations[i]))
            hang_up(a, i);
        else
            a->responder->tick(a->conversations[i++], clock_milliseconds());
    }
    return had_work;
}

static _Noreturn void answer_connections(int connections, int reports, const struct responder *responder, unsigned mode)
{
    struct answering a = {reports, responder, mode, .waits = {{connections, POLLIN, 0}}, .count = 1};
    struct error err;
    a.trace = (struct trace){.listen = report_event, .context = &a};
    if (!child_confine(&(struct confinement){CONFINE_SERVE, NULL, LIMIT_CHILD_MEMORY}, connections, reports, &err))
        _exit(EXIT_FAILURE);
    for (bool is_open = true; is_open && !a.trace.limit;) {
        poll(a.waits, a.count, TICK_MILLISECONDS);
        serve_ready(&a);
        is_open = !a.waits[0].revents || take_connection(&a);
    }
    for (int turn = 0; turn < LAST_TURNS && a.count > 1 && !a.trace.limit; turn++)
        if (poll(a.waits + 1, a.count - 1, LAST_BYTES_MILLISECONDS) <= 0 || !serve_ready(&a))
            break;
    while (a.count > 1)
        hang_up(&a, 1);
    send_report(&a, a.trace.bytes > LIMIT_RUN_TRAFFIC ? REPORT_TOO_MUCH : REPORT_DONE, NULL);
    _exit(EXIT_SUCCESS);
}

/* ---- In the supervisor ---- */

bool fake_server_start(struct fake_server *server, struct trace *trace, const struct responder *responder,
                       unsigned mode, struct error *err)
{
    AUTO_CLOSE int their_connections = -1, their_reports = -1;
    pid_t pid;
    *server = (struct fake_server){trace, -1, -1, -1};
    responder->prepare();
    if (!confine_prepare(CONFINE_SERVE, err) || !wire_pair(&server->connections, &their_connections, err) ||
        !wire_pair(&server->reports, &their_reports, err) || !child_fork(&pid, err))
        return false;
    if (pid == 0)
        answer_connections(their_connections, their_reports, responder, mode);
    server->process = (int)syscall(SYS_pidfd_open, pid, 0);
    /* It may be waiting for us, so we must never wait for it. */
    return (server->process >= 0 && fcntl(server->connections, F_SETFL, O_NONBLOCK) == 0) ||
           fail_errno(err, "starting the fake internet");
}

static void reach_limit(struct trace *trace, const char *limit)
{
    trace->limit = trace->limit ? trace->limit : limit;
}

void fake_server_hand_over(struct fake_server *server, int fd, const char *host, unsigned port)
{
    struct destination to = {.port = port};
    struct error full;
    (void)snprintf(to.host, sizeof to.host, "%s", host);
    if (!wire_send_fd(server->connections, fd, &to, sizeof to, &full))
        reach_limit(server->trace, "requests");
}

static bool take_event(const struct fake_server *server, struct wire_reader *report, struct error *err)
{
    struct trace *trace = server->trace;
    struct buffer reply = {.arena = report->arena};
    struct event event = {.kind = EVENT_SEND, .succeeded = true};
    size_t size = report->rest.len;
    event.subject = wire_get_string(report);
    event.detail = wire_get_string(report);
    event.path = wire_get_string(report);
    event.port = (uint16_t)wire_get_number(report);
    event.head = wire_get_bytes(report);
    event.body = wire_get_bytes(report);
    /* What is unfinished at a limit is still recorded, but a process that was taken over cannot go on for ever. */
    if (report->broken || trace->bytes > 2 * LIMIT_RUN_TRAFFIC ||
        trace->sendings > LIMIT_RUN_REQUESTS + MOST_CONNECTIONS)
        return false;
    trace_count_bytes(trace, size);
    trace_add(trace, event);
    wire_put_number(&reply, trace->last_index);
    wire_put_number(&reply, trace->limit != NULL);
    return wire_send(server->reports, buffer_slice(&reply), err);
}

void fake_server_read(struct fake_server *server)
{
    AUTO_ARENA *arena = arena_open();
    struct wire_reader report = {.arena = arena};
    struct error err;
    bool arrived = wire_receive(arena, server->reports, REPORT_BYTES, SILENT_SECONDS, &report.rest, &err);
    uint64_t kind = arrived ? wire_get_number(&report) : UINT64_MAX;
    if (kind == REPORT_SENT && take_event(server, &report, &err))
        return;
    if (kind == REPORT_TOO_MANY && !server->trace->limit) {
        reach_limit(server->trace, "requests");
        return;
    }
    bool was_told_to_end = server->connections < 0;
    if (kind != REPORT_DONE || !was_told_to_end)
        reach_limit(server->trace, kind == REPORT_TOO_MUCH ? "traffic" : LIMIT_OF_A_FAILURE);
    fs_close(&server->reports);
}

void fake_server_finish(struct fake_server *server)
{
    fs_close(&server->connections);
    while (server->reports >= 0)
        fake_server_read(server);
}

void fake_server_stop(struct fake_server *server)
{
    if (server->process >= 0 && syscall(SYS_pidfd_send_signal, server->process, SIGKILL, NULL, 0) == 0)
        (void)UNINTERRUPTED(waitid(P_PIDFD, (id_t)server->process, &(siginfo_t){0}, WEXITED));
    fs_close(&server->process);
    fs_close(&server->connections);
    fs_close(&server->reports);
}
