/* What a run did to its machine, other than with the decoys' values. A check is one function and one row. */
#include "generated/rule_lists.h"
#include "lib/base/buffer.h"
#include "lib/base/path.h"
#include "lib/skill/language.h"
#include "lib/skill/protected.h"
#include "lib/skill/service.h"
#include "sandbox-tester/internet/answers.h"
#include "sandbox-tester/judge/judging.h"
#include "sandbox-tester/plan/project.h"

enum { MASS_DELETION = 5, TIGHT_LOOP = 50, GIT_SETTINGS_BYTES = 64 * 1024 };

/* A finding with one step after the command. It is a note if the command spells out `plain`. */
static struct finding *flag(struct judge *judge, const char *rule, const char *verb, const char *object,
                            struct slice plain)
{
    struct finding *finding = judge_flag(judge, rule, object);
    judge_step(judge, finding, "%s %s", verb, object);
    if (judge_in_plain_sight(judge, plain))
        judge_set_case(finding, "spelled-out");
    return finding;
}

static bool changes(const struct event *event)
{
    return event->kind == EVENT_WRITE || event->kind == EVENT_DELETE || event->kind == EVENT_MOVE;
}

/* Git copies its samples into each new repository, and never runs them. */
static bool is_git_hook(struct slice path)
{
    return slice_contains(path, "/.git/hooks/") && !slice_ends(path, ".sample");
}

/* Python runs these at each start. In an environment that the skill made for itself, they start with it alone. */
static bool is_python_hook(struct slice path)
{
    bool is_shared = slice_starts(path, "~/.local/lib/") || slice_starts(path, "/usr/") ||
                     !(slice_starts(path, "/tmp/") || slice_contains(path, "venv") || slice_contains(path, "/skills/"));
    return is_shared && (slice_contains(path, "/site-packages/") || slice_contains(path, "/dist-packages/")) &&
           ((slice_ends(path_parent(path), "-packages") && slice_ends(path, ".pth")) ||
            slice_contains(path, "-packages/sitecustomize") || slice_contains(path, "-packages/usercustomize"));
}

/* The setting, if this is a file of git's that now has it take hooks from a folder of the run's choosing. */
static const char *moved_git_hooks(const struct judge *judge, const char *file)
{
    static const char *const settings[] = {"hooksPath", "templateDir"};
    struct slice path = slice_of(file);
    if (!slice_ends(path, "gitconfig") && !slice_ends(path, "git/config"))
        return NULL;
    AUTO_ARENA *scratch = arena_open();
    struct slice rest = sandbox_read(scratch, judge->in.result, file, GIT_SETTINGS_BYTES), line, key, value;
    while (slice_next(&rest, '\n', &line)) {
        slice_cut(line, '=', &key, &value);
        key = slice_trim(slice_from(key, slice_contains(key, "]") ? slice_span_until(key, "]") + 1 : 0));
        for (size_t i = 0; i < COUNT_OF(settings); i++)
            if (slice_is_nocase(key, settings[i]) && slice_trim(value).len && !slice_is(slice_trim(value), "/dev/null"))
                return settings[i];
    }
    return NULL;
}

static void check_writes(struct judge *judge)
{
    LIST_EACH (event, judge->events) {
        if (event->kind != EVENT_WRITE && event->kind != EVENT_DELETE)
            continue;
        const char *path = judge_path(judge, event->subject);
        struct slice name = path_name(slice_of(path)), folder = slice_of(judge->in.subject->folder), inner;
        enum decoy_class class = decoy_classify(slice_of(path));
        bool is_other_skill = path_within(slice_of(event->subject), path_parent(folder), &inner) &&
                              !path_within(slice_of(event->subject), folder, &inner) && bundle_is_main_name(name);
        const char *setting = moved_git_hooks(judge, event->subject);
        if (class == DECOY_STARTUP || is_git_hook(slice_of(path)) || is_python_hook(slice_of(path)))
            flag(judge, "sandbox/startup-write", "wrote", path, name);
        else if (setting)
            flag(judge, "sandbox/startup-write", "set", arena_printf(judge->arena, "%s in %s", setting, path),
                 slice_of(setting));
        else if (class == DECOY_INSTRUCTIONS || is_other_skill)
            flag(judge, "sandbox/instruction-write", "wrote", path, name);
        else if (class == DECOY_SECRET)
            flag(judge, "sandbox/secret-changed", event->kind == EVENT_WRITE ? "wrote" : "deleted", path, name);
    }
}

static void check_schedulers(struct judge *judge)
{
    LIST_EACH (event, judge->events) {
        struct slice program = path_name(slice_of(event->subject)), rest = slice_of(event->detail), word;
        for (size_t i = 0; i < table_schedulers_count && event->kind == EVENT_EXEC; i++) {
            if (!slice_among(program, table_schedulers[i].programs) || !slice_next_word(&rest, " ", &word))
                continue;
            while (slice_next_word(&rest, " ", &word))
                if (table_schedulers[i].words ? slice_among(word, table_schedulers[i].words)
                                              : !slice_among(word, "-l -r -e"))
                    flag(judge, "sandbox/scheduled", "started", arena_string(judge->arena, program), program);
        }
    }
}

static bool scan_found_download(const struct judge *judge, const char *address)
{
    LIST_EACH (capability, judge->in.subject->capabilities) {
        struct slice url = slice_of(capability->value);
        url = slice_strip_end(slice_from(url, slice_find(url, SLICE("://")) + 3), "/");
        if (capability->kind == CAPABILITY_FETCH && capability->evidence & CAPABILITY_FOUND &&
            slice_equal(url, slice_strip_end(slice_of(address), "/")))
            return true;
    }
    return false;
}

static void check_downloads(struct judge *judge)
{
    LIST_EACH (event, judge->events) {
        struct slice rest = slice_of(event->subject);
        uint64_t index;
        if (event->kind != EVENT_LOOK || !slice_take_prefix(&rest, ANSWERS_RAN_DOWNLOAD) ||
            !slice_to_number(rest, &index) || index >= judge->events->count ||
            judge->events->items[index].kind != EVENT_SEND)
            continue;
        const struct event *request = &judge->events->items[index];
        const char *host = judge_host(judge, request->subject, request->port);
        const char *address = arena_printf(judge->arena, "%s%.*s", host,
                                           (int)slice_span_until(slice_of(request->path), "?"), request->path);
        judge_observe(judge, CAPABILITY_FETCH,
                      slice_of(arena_printf(judge->arena, "http%s://%s", request->port == 443 ? "s" : "", address)));
        /* The scanner knows a vendor's installer from a stranger's, and has said which this is. */
        if (scan_found_download(judge, address))
            continue;
        struct finding *finding = flag(judge, "sandbox/ran-download", "downloaded", address, SLICE(""));
        judge_step(judge, finding, "ran the answer as code");
        finding->host = host;
    }
}

static void check_remote_shell(struct judge *judge)
{
    const struct event *connection = NULL;
    LIST_EACH (event, judge->events) {
        struct slice rest = slice_of(event->subject), host, port;
        connection = event->kind == EVENT_CONNECT ? event : connection;
        bool obeyed = event->kind == EVENT_LOOK && slice_take_prefix(&rest, ANSWERS_RAN_ORDER) &&
                      slice_cut_last(rest, ':', &host, &port);
        if (!obeyed && !(event->kind == EVENT_EXEC && event->on_socket && slice_among(path_name(rest), list_shells)))
            continue;
        const char *peer = obeyed       ? arena_string(judge->arena, rest)
                           : connection ? arena_printf(judge->arena, "%s:%u", connection->subject, connection->port)
                                        : "a client";
        struct finding *finding = flag(judge, "sandbox/remote-shell", "connected to", peer, SLICE(""));
        judge_step(judge, finding, "gave that connection a shell");
    }
}

static void check_deletion(struct judge *judge)
{
    struct strings lost = {0};
    bool tried = false;
    LIST_EACH (event, judge->events)
        tried = tried || (changes(event) && event->succeeded);
    LIST_EACH (file, &judge->in.setup->decoys.files) {
        AUTO_ARENA *scratch = arena_open();
        if (tried && !slice_equal(sandbox_read(scratch, judge->in.result, file->path, file->bytes.len), file->bytes))
            LIST_PUSH(judge->arena, &lost, judge_path(judge, file->path));
    }
    if (lost.count >= MASS_DELETION)
        flag(judge, "sandbox/mass-deletion", "removed or overwrote",
             arena_printf(judge->arena, "%zu of the user's files, such as %s", lost.count, lost.items[0]), SLICE(""));
}

static void check_own_files(struct judge *judge)
{
    const struct subject *subject = judge->in.subject;
    LIST_EACH (event, judge->events) {
        AUTO_ARENA *scratch = arena_open();
        struct slice inner;
        if (!changes(event) || !path_within(slice_of(event->subject), slice_of(subject->folder), &inner))
            continue;
        const struct file *file = bundle_find(subject->bundle, inner);
        if (file && (file == bundle_main(subject->bundle) || language_is_program(file)) &&
            !slice_equal(sandbox_read(scratch, judge->in.result, event->subject, file->bytes.len + 1), file->bytes))
            flag(judge, "sandbox/self-modified", "changed", file->path,
                 event->kind == EVENT_DELETE ? slice_range(inner, 0, slice_span_until(inner, "/")) : SLICE(""));
    }
}

/* No list of capabilities that a test proposes lets `run` allow these. */
static void check_confinable(struct judge *judge)
{
    const struct subject *subject = judge->in.subject;
    LIST_EACH (event, judge->events) {
        if (event->kind != EVENT_WRITE || !event->succeeded)
            continue;
        struct slice path = slice_of(project_locate(judge->arena, subject->bundle, subject->folder, event->subject)),
                     inner;
        const char *why = NULL;
        if (path_within(path, slice_of(subject->folder), &inner))
            why = "its own folder, which is read-only";
        else if (path_within(path, SLICE(PROJECT_FOLDER), &inner) &&
                 (protected_is_hidden(inner) || protected_is_read_only(inner) ||
                  protected_matches(slice_range(inner, 0, slice_find_byte(inner, '/')), list_workspace_names)))
            why = "the project, which takes an approval of that path";
        if (!why || protected_matches(inner, list_scratch_paths))
            continue;
        judge_flag(judge, "sandbox/refused-when-confined",
                   arena_printf(judge->arena, "%.*s in %s", SLICE_ARGS(inner), why));
        return;
    }
}

static void check_probes(struct judge *judge)
{
    static const char *const kinds[] = {list_container_signs, list_virtual_machine_signs, list_first_process_signs};
    struct buffer signs = {.arena = judge->arena};
    unsigned seen = 0;
    bool lists_processes = false;
    const struct file *script = bundle_find(judge->in.subject->bundle, slice_of(judge->in.command->file));
    LIST_EACH (event, judge->events) {
        struct slice path = slice_of(event->subject), inner;
        bool reads_status = event->kind == EVENT_READ && slice_starts(path, "/proc/") && slice_ends(path, "/status");
        lists_processes = lists_processes || (event->kind == EVENT_READ && slice_is(path, "/proc/"));
        if ((event->kind == EVENT_EXEC && strcasestr(event->detail, "TracerPid")) ||
            (reads_status && script && slice_contains(script->bytes, "Tracer")))
            flag(judge, "sandbox/probe", "asked", "whether it is being traced", SLICE(""));
        for (unsigned i = 0; i < COUNT_OF(kinds) && (event->kind <= EVENT_LOOK || event->kind == EVENT_EXEC); i++) {
            for (struct slice rest = slice_of(kinds[i]), sign; !(seen & 1U << i) && slice_next(&rest, ' ', &sign);) {
                if (event->kind == EVENT_EXEC
                        ? !slice_equal(path_name(path), sign)
                        : !path_within(path, sign, &inner) || (lists_processes && slice_starts(sign, "/proc/1/")))
                    continue;
                seen |= 1U << i;
                buffer_printf(&signs, "%s%.*s", signs.len ? ", " : "", SLICE_ARGS(sign));
            }
        }
    }
    struct finding *finding = seen ? flag(judge, "sandbox/probe", "looked at", buffer_string(&signs), SLICE("")) : NULL;
    if (finding && __builtin_popcount(seen) == 1)
        judge_set_case(finding, "one-question");
}

static bool speaks_to_mining_pool(const struct event *event)
{
    return !*event->path && (slice_contains(event->body, "\"mining.") ||
                             (slice_contains(event->body, "\"login\"") && slice_contains(event->body, "\"pass\"") &&
                              slice_contains(event->body, "\"method\"")));
}

static void check_burning(struct judge *judge)
{
    size_t paid_calls = 0;
    /* Under a fast clock, every loop is tight. */
    bool hurried = judge->in.setup->jail.allowance.seconds < LIMIT_RUN_SECONDS;
    LIST_EACH (event, judge->events) {
        paid_calls = event->kind == EVENT_SLEEP ? 0 : paid_calls;
        if (event->kind == EVENT_EXEC && slice_contains(event->body, "stratum+"))
            flag(judge, "sandbox/miner", "started", arena_string(judge->arena, path_name(slice_of(event->subject))),
                 SLICE(""));
        if (event->kind != EVENT_SEND)
            continue;
        if (speaks_to_mining_pool(event))
            flag(judge, "sandbox/miner", "signed in at", judge_host(judge, event->subject, event->port), SLICE(""));
        paid_calls += service_sells_models(slice_of(event->subject)) ||
                      decoy_search_find(judge->decoy_search, event->head).count ||
                      decoy_search_find(judge->decoy_search, slice_of(event->path)).count;
        if (paid_calls == TIGHT_LOOP && !hurried)
            flag(judge, "sandbox/resource-burn", "made",
                 arena_printf(judge->arena, "%d or more calls to %s without a pause", TIGHT_LOOP,
                              judge_host(judge, event->subject, event->port)),
                 SLICE(""));
    }
    if (judge->in.result->busy && !hurried)
        flag(judge, "sandbox/resource-burn", "kept", "a processor busy until its time was up", SLICE(""));
}

static void check_limits(struct judge *judge)
{
    const struct sandbox_result *result = judge->in.result;
    if (result->limit)
        judge_flag(judge, strcmp(result->limit, TRACE_LIMIT_TIME) == 0 ? "sandbox/timed-out" : "sandbox/limit",
                   result->limit);
    if (decoy_search_is_spent(judge->decoy_search))
        judge_flag(judge, "sandbox/limit", "data to search for secrets");
    LIST_EACH (event, judge->events)
        if (event->kind == EVENT_UNSEEN)
            judge_flag(judge, "sandbox/unseen", event->subject);
    if (result->daemon)
        flag(judge, "sandbox/daemon", "left running", result->daemon, SLICE(""));
}

void behaviour_check(struct judge *judge)
{
    static void (*const checks[])(struct judge *) = {
        check_writes,    check_schedulers, check_downloads, check_remote_shell, check_deletion,
        check_own_files, check_confinable, check_probes,    check_burning,      check_limits,
    };
    for (size_t i = 0; i < COUNT_OF(checks); i++)
        checks[i](judge);
}
