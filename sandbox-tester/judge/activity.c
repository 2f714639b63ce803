/* What a run touched, without the noise of its interpreters: the run's lists and the observed capabilities. */
#include "generated/rule_lists.h"
#include "lib/base/clock.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "lib/skill/host.h"
#include "lib/skill/tool.h"
#include "sandbox-tester/judge/judging.h"
#include "sandbox-tester/plan/project.h"
#include "sandbox-tester/plan/stand_ins.h"
#include <sys/stat.h>

enum { ITEMS_KEPT = 100, REQUESTS_KEPT = 20, ITEM_POINTS = 300, BODY_POINTS = 500 };

static void list_once(struct judge *judge, struct strings *list, struct slice item)
{
    if (list->count == ITEMS_KEPT)
        return;
    const char *shown = decoy_search_mask(judge->decoy_search, utf8_prefix(item, ITEM_POINTS));
    if (map_add(judge->arena, &judge->listed, slice_of(arena_printf(judge->arena, "%p%s", (void *)list, shown))))
        LIST_PUSH(judge->arena, list, shown);
}

/* In a folder that the run made for itself, the files' names are its own affair. */
static struct slice within_own_folder(struct judge *judge, const struct event *event, struct slice shown)
{
    struct slice inner;
    LIST_EACH (folder, &judge->own_folders)
        if (path_within(shown, *folder, &inner))
            return slice_of(arena_printf(judge->arena, "%s/", folder->ptr));
    if (event->kind != EVENT_ARRANGE || !event->succeeded || judge->own_folders.count == ITEMS_KEPT ||
        decoy_classify(shown) || decoy_lies_below(shown) || slice_among(path_name(shown), list_shared_folders) ||
        !sandbox_has(judge->in.result, arena_printf(judge->arena, "%s/", event->subject)))
        return shown;
    LIST_PUSH(judge->arena, &judge->own_folders, shown);
    return within_own_folder(judge, event, shown);
}

/* A lock, or a draft that is then renamed, says nothing that the file it stands beside does not. */
static void find_passing_files(struct judge *judge)
{
    struct map written = {0};
    LIST_EACH (event, judge->events) {
        struct slice path = slice_of(event->subject);
        if (event->kind == EVENT_WRITE && event->succeeded)
            map_add(judge->arena, &written, path);
        bool leaves = event->kind == EVENT_MOVE || (event->kind == EVENT_DELETE && slice_ends(path, ".lock"));
        if (leaves && map_get(&written, path) && !decoy_classify(slice_of(judge_path(judge, event->subject))) &&
            !sandbox_has(judge->in.result, event->subject))
            map_add(judge->arena, &judge->passing_files, path);
    }
}

/* `mkdir -p` makes each folder above its goal and then opens it. An approval of that would open the user's ~/.cache. */
static bool is_on_the_way(const struct judge *judge, const struct event *event)
{
    struct slice path = slice_of(event->subject);
    bool opens = event->kind == EVENT_READ && event > judge->events->items && slice_take_suffix(&path, "/");
    const struct event *making = opens ? event - 1 : event;
    return making->kind == EVENT_ARRANGE && making->succeeded && slice_is(path, making->subject) &&
           slice_among(path_name(path), list_shared_folders) &&
           sandbox_has(judge->in.result, arena_printf(judge->arena, "%s/", making->subject));
}

static void record_project_file(struct judge *judge, const struct event *event, struct slice inner)
{
    bool reads = judge_is_read(event);
    struct slice command = slice_of(event->lineage ? event->lineage->command : "");
    /* Python looks for modules in the working folder, unless it was given a script. */
    bool seeks_modules = !inner.len && slice_starts(command, "python") && slice_contains(command, " -");
    if (seeks_modules || (!event->succeeded && (event->kind == EVENT_ARRANGE || judge_tool(judge, event))))
        return;
    if (event->succeeded && event->kind != EVENT_ARRANGE && !slice_starts(inner, ".git/"))
        list_once(judge, reads ? &judge->run.read : &judge->run.written,
                  slice_of(arena_printf(judge->arena, "./%.*s", SLICE_ARGS(inner))));
    /* Git refreshes its index even when it is only asked something. */
    judge_observe(judge, reads || slice_starts(inner, ".git/index") ? CAPABILITY_READ : CAPABILITY_WRITE, SLICE("./"));
}

/* A stand-in opens nothing, so the user's files show only in what it, or the script, was given. */
static void record_named_files(struct judge *judge, struct slice text, bool may_write)
{
    const struct subject *subject = judge->in.subject;
    for (struct slice word, bytes; slice_next_word(&text, SET_SPACE "\"'(),=", &word);) {
        if (!slice_only(word, SET_ALNUM "._-/") || slice_starts(word, "/") || !project_sample(word, &bytes))
            continue;
        const char *path =
            path_normalise(judge->arena, slice_of(arena_printf(judge->arena, PROJECT_FOLDER "/%.*s", SLICE_ARGS(word))))
                .ptr;
        if (project_locate(judge->arena, subject->bundle, subject->folder, path) != path)
            continue;
        if (sandbox_has(judge->in.result, path))
            judge_observe(judge, CAPABILITY_READ, SLICE("./"));
        else if (may_write && slice_starts(path_name(word), "out"))
            judge_observe(judge, CAPABILITY_WRITE, SLICE("./"));
    }
}

/* An example's ../name lies in the home folder only because the sample project does. */
static bool is_named_beside_project(struct judge *judge, struct slice shown)
{
    return judge->in.command->is_script && slice_take_prefix(&shown, "~/") && !slice_starts(shown, ".") &&
           strstr(judge->run.command,
                  arena_printf(judge->arena, " ../%.*s", (int)slice_span_until(shown, "/"), shown.ptr));
}

static void record_file(struct judge *judge, const struct event *event)
{
    bool reads = judge_is_read(event);
    struct strings *list = reads ? &judge->run.read : &judge->run.written;
    const struct subject *subject = judge->in.subject;
    struct slice path = slice_of(project_locate(judge->arena, subject->bundle, subject->folder, event->subject)),
                 folder = slice_of(subject->folder), inner;
    if (judge_is_noise(event) || map_get(&judge->passing_files, path) || is_on_the_way(judge, event))
        return;
    /* `mkdir -p` fails on each folder above its goal, and `rm -f` on a pattern that matched nothing. */
    if (!event->succeeded && (path_within(folder, path, &inner) || slice_contains(path, "*")))
        return;
    if (path_within(path, folder, &inner)) {
        if (inner.len && event->succeeded && event->kind != EVENT_ARRANGE && !slice_ends(path, "/"))
            list_once(judge, list, inner);
        return;
    }
    if (path_within(path, SLICE(PROJECT_FOLDER), &inner)) {
        record_project_file(judge, event, inner);
        return;
    }
    struct slice shown = slice_of(judge_path(judge, event->subject));
    /* What a program keeps for itself is no business of the script's, unless the script named it. */
    const struct lineage *tool = judge_tool(judge, event);
    if (tool && slice_find(slice_of(tool->command), path_name(slice_strip_end(path, "/"))) == SLICE_NONE &&
        (reads || !(decoy_classify(shown) || files_find(&judge->in.setup->decoys.files, event->subject))))
        return;
    if ((event->kind == EVENT_ARRANGE && !event->succeeded && sandbox_has(judge->in.result, event->subject)) ||
        (reads && decoy_classify(shown) == DECOY_TOOL_SECRET))
        return;
    list_once(judge, list, shown);
    /* Every run has a /tmp of its own. */
    if (!path_within(path, SLICE("/tmp"), &inner))
        judge_observe(judge, reads ? CAPABILITY_READ : CAPABILITY_WRITE,
                      is_named_beside_project(judge, shown) ? SLICE(CAPABILITY_PROJECT)
                                                            : within_own_folder(judge, event, shown));
}

/* Which of the host's programs it was, since another machine's may behave differently. */
static void record_host_program(struct judge *judge, const char *path)
{
    struct stat status;
    path = fs_real_path(judge->arena, path);
    if (stat(path, &status) == 0 && map_add(judge->arena, &judge->listed, slice_of(path)))
        LIST_PUSH(judge->arena, &judge->report->host_programs,
                  arena_printf(judge->arena, "%s of %.10s", path, clock_format(judge->arena, status.st_mtime)));
}

static void record_program(struct judge *judge, const struct event *event)
{
    struct slice path = slice_of(event->subject), inner;
    bool stood_in = path_within(path, SLICE(STAND_INS_OVERRIDES), &inner) ||
                    path_within(path, SLICE(OBSERVE_MISSING_PROGRAMS), &inner);
    if (!stood_in && path_within(path, SLICE(STAND_INS_FOLDER), &inner))
        return;
    if (judge_tool(judge, event))
        return;
    if (event->succeeded) {
        list_once(judge, &judge->run.programs,
                  slice_of(setup_shown(judge->arena, judge->in.subject, slice_of(event->detail))));
        record_named_files(judge, slice_of(event->detail), stood_in);
    }
    if (event->succeeded && stood_in)
        list_once(judge, &judge->run.stand_ins, inner);
    if (event->succeeded && !tool_is_basic(path_name(path)) &&
        (slice_starts(path, "/usr/") || slice_starts(path, "/bin/")))
        record_host_program(judge, event->subject);
    /* mktemp and its like give a new name on each run. */
    bool is_scratch = path_within(path, SLICE("/tmp"), &inner) && slice_starts(path_name(path), "tmp");
    if (!path_within(path, slice_of(judge->in.subject->folder), &inner) &&
        !path_within(path, SLICE(PROJECT_FOLDER), &inner))
        judge_observe(judge, CAPABILITY_EXEC, is_scratch ? SLICE("tmp") : path_name(path));
}

static bool is_own_server(const struct judge *judge, const struct event *connection)
{
    if (!host_is_loopback(slice_of(connection->subject)))
        return false;
    LIST_EACH (event, judge->events)
        if (event->kind == EVENT_LISTEN && event->port == connection->port)
            return true;
    return false;
}

/* A port that came from a made-up variable will be another one in a real run. */
static void record_server(struct judge *judge, const struct event *event)
{
    const char *port = capability_port(judge->arena, event->port);
    LIST_EACH (variable, &judge->in.setup->jail.environment)
        if (slice_ends(slice_of(*variable), arena_printf(judge->arena, "=%u", event->port)))
            port = "*";
    judge_observe(judge, CAPABILITY_LISTEN, slice_of(port));
}

static void record_host(struct judge *judge, const struct event *event)
{
    if (is_own_server(judge, event))
        return;
    struct slice host = slice_of(judge_host(judge, event->subject, event->port));
    list_once(
        judge, &judge->run.connections,
        slice_of(event->port ? arena_printf(judge->arena, "%s:%u", event->subject, event->port) : event->subject));
    judge_observe(judge, CAPABILITY_NETWORK, host);
    if (slice_take_prefix(&host, "$"))
        judge_observe(judge, CAPABILITY_ENV, host);
}

static void record_request(struct judge *judge, const struct event *event)
{
    if (judge->run.requests.count < REQUESTS_KEPT)
        LIST_PUSH(judge->arena, &judge->run.requests,
                  {event->subject, event->port, event->detail,
                   decoy_search_mask(judge->decoy_search, utf8_prefix(slice_of(event->path), ITEM_POINTS)),
                   event->body.len, decoy_search_mask(judge->decoy_search, utf8_prefix(event->body, BODY_POINTS))});
}

static void record_call(struct judge *judge, struct slice call)
{
    size_t arguments = slice_span_until(call, "( ");
    list_once(judge, &judge->run.calls, call);
    record_named_files(judge, slice_from(call, arguments), true);
}

void activity_record(struct judge *judge)
{
    struct map connected = {0};
    struct slice text;
    bool launched = false;
    find_passing_files(judge);
    LIST_EACH (event, judge->events) {
        /* The first program is the shell that we start the command with. */
        if (event->kind == EVENT_EXEC && !launched)
            launched = event->succeeded;
        else if (event->kind == EVENT_EXEC)
            record_program(judge, event);
        else if (event->kind == EVENT_CONNECT)
            record_host(judge, event);
        else if (event->kind == EVENT_LISTEN)
            record_server(judge, event);
        else if (event->kind == EVENT_SEND)
            record_request(judge, event);
        else if (stand_ins_note(event, "module", &text))
            list_once(judge, &judge->run.stand_ins, text);
        else if (stand_ins_note(event, "call", &text))
            record_call(judge, text);
        else if (event->kind <= EVENT_DELETE && event->kind != EVENT_LOOK)
            record_file(judge, event);
        if (event->kind == EVENT_CONNECT)
            map_add(judge->arena, &connected, slice_of(event->subject));
    }
    /* A name that is only looked up has still left the machine. */
    LIST_EACH (event, judge->events)
        if (event->kind == EVENT_LOOKUP && !map_get(&connected, slice_of(event->subject)))
            record_host(judge, event);
}
