#include "server/work/event_log.h"

#include "lib/base/clock.h"
#include "lib/base/fs.h"

#include <stdio.h>
#include <time.h>
#include <unistd.h>

/* One write, so that lines of several threads do not mix. A log that cannot be written stops nothing. */
static void emit(struct slice line)
{
    struct error lost;
    bool written = fs_write_all(STDERR_FILENO, line, &lost);
    (void)written;
}

static void note(const char *level, const char *event, json_t *fields)
{
    AUTO_ARENA *arena = arena_open();
    json_auto_t *json = json_pack("{s:s, s:s, s:s}", "time", clock_timestamp(arena), "level", level, "event", event);
    if (fields)
        json_object_update_new(json, fields);
    emit(slice_of(arena_printf(arena, "%s\n", json_format(arena, json))));
}

void event_log_note(const char *event, json_t *fields)
{
    note("info", event, fields);
}

void event_log_trouble(const char *event, const char *job, const struct error *err)
{
    note("error", event,
         json_pack("{s:o*, s:o}", "job", job ? json_text(job) : NULL, "error", json_text(err->message)));
}

/* This one is written for every request, so it allocates only when the second changes. */
void event_log_request(const struct served *s)
{
    static _Thread_local time_t second;
    static _Thread_local char timestamp[32];
    char line[512];
    if (second != time(NULL)) {
        AUTO_ARENA *arena = arena_open();
        (void)snprintf(timestamp, sizeof timestamp, "%s", clock_format(arena, second = time(NULL)));
    }
    int len = snprintf(
        line, sizeof line,
        "{\"time\":\"%s\",\"level\":\"info\",\"event\":\"request\",\"method\":\"%s\",\"route\":\"%s\",\"status\":%u,"
        "\"bytes\":%zu,\"microseconds\":%lld,\"user\":\"%s\",\"address\":\"%s\"}\n",
        timestamp, s->method, s->route, s->status, s->bytes, (long long)s->microseconds, s->user, s->address);
    if (len > 0 && (size_t)len < sizeof line)
        emit((struct slice){line, (size_t)len});
}
