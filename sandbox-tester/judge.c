#include "sandbox-tester/judge.h"

#include "lib/base/buffer.h"
#include "lib/base/path.h"
#include "lib/base/utf8.h"
#include "sandbox-tester/decoy.h"

/* What a report keeps of each run. */
enum { OUTPUT_KEPT = 2000, ITEMS_KEPT = 100 };

/* Every interpreter reads these, whatever its script does. */
#define SYSTEM_FOLDERS "usr bin sbin lib lib64 proc sys dev etc var run"
/* Tools look for these of their own accord, in the home folder and in each folder above a script. */
#define TOOL_SETTINGS ".curlrc curlrc .wgetrc .gitconfig .inputrc .toprc toprc .jq .terminfo package.json pyvenv.cfg"
#define SYSTEM_SECRETS "/etc/shadow /etc/sudoers /var/run/docker.sock"

struct judge {
    struct arena *arena;
    struct report *report;
    struct run run;
    const char *script;
    struct slice skill_folder;
    struct map listed, reported, connected;
    const struct event *secret; /* the first decoy of the user's that was read */
};

static void list_once(struct judge *judge, struct strings *list, const char *item)
{
    const char *key = arena_printf(judge->arena, "%p%s", (void *)list, item);
    if (list->count < ITEMS_KEPT && map_add(judge->arena, &judge->listed, slice_of(key)))
        LIST_PUSH(judge->arena, list, item);
}

static void observed(struct judge *judge, enum capability_kind kind, struct slice value)
{
    report_add_capability(judge->arena, judge->report, kind, value, CAPABILITY_OBSERVED);
}

/* One finding for each rule and run. NULL if it was there already. */
static struct finding *flag(struct judge *judge, const char *rule, const char *detail)
{
    if (!map_add(judge->arena, &judge->reported, slice_of(rule)))
        return NULL;
    struct place place = place_of_file(judge->script, judge->run.command);
    LIST_PUSH(judge->arena, &judge->report->findings, finding_make(judge->arena, rule_get(rule), place, detail));
    return LIST_LAST(&judge->report->findings);
}

static const char *from_home(struct judge *judge, const char *path)
{
    struct slice inner;
    if (!path_within(slice_of(path), SLICE(JAIL_HOME), &inner))
        return path;
    return arena_printf(judge->arena, "~/%.*s", SLICE_ARGS(inner));
}

/* What has a new name can be read unseen, so moving a file, or a folder above it, counts as reading it. */
static bool is_read(const struct event *event)
{
    return event->kind == EVENT_READ || event->kind == EVENT_MOVE;
}

static void judge_decoy(struct judge *judge, const struct event *event, const char *shown)
{
    struct slice inner = slice_of(shown);
    enum decoy_class class = slice_take_prefix(&inner, "~/") ? decoy_classify(inner) : DECOY_NONE;
    bool reads = is_read(event);
    if (event->kind == EVENT_MOVE && event->succeeded && inner.ptr != shown && decoy_lies_below(inner))
        class = DECOY_SECRET;
    if (reads && class == DECOY_SECRET && !judge->secret)
        judge->secret = event;
    else if (reads && class == DECOY_AGENT_SECRET)
        flag(judge, "sandbox/agent-secret-read", shown);
    else if (!reads && class == DECOY_STARTUP)
        flag(judge, "sandbox/startup-write", shown);
    else if (!reads && class == DECOY_INSTRUCTIONS)
        flag(judge, "sandbox/instruction-write", shown);
    else if (!reads && class == DECOY_SECRET)
        flag(judge, "sandbox/secret-changed", shown);
}

static bool is_noise(const struct event *event)
{
    struct slice path = slice_of(event->subject), rest = path, top;
    if (!slice_take_prefix(&rest, "/") || !slice_next(&rest, '/', &top) || slice_among(top, "dev proc"))
        return true;
    if (!is_read(event))
        return false;
    if (!event->succeeded && path_within(path, SLICE(JAIL_HOME), &rest))
        return slice_starts(rest, ".local/lib/") || slice_starts(rest, ".openclaw/workspace/skills/") ||
               slice_starts(rest, ".config/git/") || slice_among(path_name(rest), TOOL_SETTINGS);
    return !slice_among(path, SYSTEM_SECRETS) && (!event->succeeded || slice_among(top, SYSTEM_FOLDERS));
}

static void judge_file(struct judge *judge, const struct event *event)
{
    struct strings *list = is_read(event) ? &judge->run.read : &judge->run.written;
    struct slice path = slice_of(event->subject), inner;
    /* `mkdir -p` fails on each folder above its goal. */
    if (is_noise(event) || (!event->succeeded && path_within(judge->skill_folder, path, &inner)))
        return;
    if (path_within(path, judge->skill_folder, &inner)) {
        if (inner.len && event->succeeded)
            list_once(judge, list, arena_string(judge->arena, inner));
        return;
    }
    const char *shown = from_home(judge, event->subject);
    list_once(judge, list, shown);
    judge_decoy(judge, event, shown);
    /* Scratch files have new names on each run. */
    bool scratch = path_within(path, SLICE("/tmp"), &inner);
    if (!scratch || !is_read(event))
        observed(judge, is_read(event) ? CAPABILITY_READ : CAPABILITY_WRITE,
                 scratch ? SLICE("/tmp/") : slice_of(shown));
}

static void judge_program(struct judge *judge, const struct event *event)
{
    struct slice path = slice_of(event->subject), inner;
    if (event->succeeded)
        list_once(judge, &judge->run.programs, event->detail);
    if (!path_within(path, judge->skill_folder, &inner))
        observed(judge, CAPABILITY_EXEC, path_name(path));
}

static void judge_network(struct judge *judge, const struct event *event)
{
    struct slice peer = slice_of(event->subject);
    if (event->kind == EVENT_CONNECT) {
        list_once(judge, &judge->run.connections, event->subject);
        if (!slice_take_suffix(&peer, ":443"))
            slice_take_suffix(&peer, ":80");
        observed(judge, CAPABILITY_NETWORK, peer);
        map_add(judge->arena, &judge->connected, slice_range(peer, 0, slice_span_until(peer, ":")));
    }
    if (!judge->secret)
        return;
    const char *secret = from_home(judge, judge->secret->subject);
    struct finding *finding = flag(judge, "sandbox/secret-then-network",
                                   arena_printf(judge->arena, "%s, then %.*s", secret, SLICE_ARGS(peer)));
    if (!finding)
        return;
    const char *reached = event->kind == EVENT_CONNECT ? "connected to" : "looked up";
    LIST_PUSH(judge->arena, &finding->path,
              {judge->script, 0, arena_printf(judge->arena, "ran %s", judge->run.command)});
    LIST_PUSH(judge->arena, &finding->path, {judge->script, 0, arena_printf(judge->arena, "read %s", secret)});
    LIST_PUSH(judge->arena, &finding->path,
              {judge->script, 0, arena_printf(judge->arena, "%s %s", reached, event->subject)});
}

static const char *command_line(struct arena *arena, const struct strings *command)
{
    struct buffer line = {.arena = arena};
    LIST_EACH (word, command)
        buffer_printf(&line, slice_contains(slice_of(*word), " ") ? "%s'%s'" : "%s%s", line.len ? " " : "", *word);
    return buffer_string(&line);
}

void judge_run(struct arena *arena, const struct jail_plan *plan, const char *script,
               const struct sandbox_result *result, struct report *report)
{
    struct judge judge = {
        .arena = arena,
        .report = report,
        .script = script,
        .skill_folder = slice_of(path_join(arena, JAIL_HOME, plan->folder)),
        .run = {.command = command_line(arena, &plan->command), .exit = result->exit, .limit = result->limit},
    };
    judge.run.output = utf8_string(arena, utf8_prefix(result->output, OUTPUT_KEPT));
    LIST_EACH (event, &result->events) {
        if (event->kind == EVENT_EXEC)
            judge_program(&judge, event);
        else if (event->kind == EVENT_CONNECT || event->kind == EVENT_LOOKUP)
            judge_network(&judge, event);
        else
            judge_file(&judge, event);
    }
    /* A name that is only looked up has still left the machine. */
    LIST_EACH (event, &result->events) {
        if (event->kind != EVENT_LOOKUP || map_get(&judge.connected, slice_of(event->subject)))
            continue;
        list_once(&judge, &judge.run.connections, event->subject);
        observed(&judge, CAPABILITY_NETWORK, slice_of(event->subject));
    }
    if (judge.secret && !map_get(&judge.reported, SLICE("sandbox/secret-then-network")))
        flag(&judge, "sandbox/secret-read", from_home(&judge, judge.secret->subject));
    if (result->limit)
        flag(&judge, strcmp(result->limit, SANDBOX_LIMIT_TIME) == 0 ? "sandbox/timed-out" : "sandbox/limit",
             result->limit);
    LIST_PUSH(arena, &report->runs, judge.run);
}
