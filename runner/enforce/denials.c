#include "runner/enforce/denials.h"

#include "generated/rule_lists.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/host.h"
#include "lib/skill/language.h"
#include "lib/skill/protected.h"
#include "sandbox-tester/judge/judge.h"

#include <sys/stat.h>

enum { MOST_LINES = 50 };

static void add(struct denials *d, struct denial denial, bool is_told)
{
    const struct enforce_plan *plan = d->run_mounts->plan;
    pthread_mutex_lock(&d->lock);
    if (d->seen.count <= MOST_LINES && !map_get(&d->seen, slice_of(denial.line))) {
        denial = (struct denial){arena_text(d->arena, denial.line), arena_text(d->arena, denial.capability)};
        map_add(d->arena, &d->seen, slice_of(denial.line));
        LIST_PUSH(d->arena, &d->told, denial);
        if (is_told)
            plan->tell(d->seen.count > MOST_LINES ? "further denials are not shown" : denial.line, plan->context);
    }
    pthread_mutex_unlock(&d->lock);
}

void denials_say(struct denials *d, const char *line, const char *capability)
{
    add(d, (struct denial){line, capability}, true);
}

void denials_record(struct denials *d, const char *line, const char *capability)
{
    add(d, (struct denial){line, capability}, false);
}

const char *denials_name_path(const struct denials *d, struct arena *arena, const char *path)
{
    const struct run_mounts *run_mounts = d->run_mounts;
    struct slice inner;
    if (run_mounts->project && path_within(slice_of(path), slice_of(run_mounts->project), &inner))
        return arena_printf(arena, "./%.*s", SLICE_ARGS(inner));
    if (!path_within(slice_of(path), slice_of(run_mounts->home), &inner))
        return path;
    return arena_printf(arena, "~/%.*s", SLICE_ARGS(inner));
}

/* `cure` is the value that an approval would have to name, or NULL. */
static void deny_with(struct denials *d, const char *kind, const char *value, const char *remark, const char *cure)
{
    AUTO_ARENA *arena = arena_open();
    denials_say(
        d, arena_printf(arena, "denied %s:%s%s%s", kind, value, remark && *remark ? "; " : "", remark ? remark : ""),
        cure ? arena_printf(arena, "%s:%s", kind, cure) : NULL);
}

static void deny(struct denials *d, const char *kind, const char *value, const char *remark)
{
    deny_with(d, kind, value, remark, value);
}

static void deny_path(struct denials *d, const char *kind, const char *host, const char *remark, bool has_cure)
{
    AUTO_ARENA *arena = arena_open();
    struct stat status;
    bool exists = stat(host, &status) == 0, is_folder = exists && S_ISDIR(status.st_mode);
    const char *shown = denials_name_path(
        d, arena, slice_strip_end(slice_of(host), "/").len ? path_normalise(arena, slice_of(host)).ptr : host);
    shown = is_folder && !slice_ends(slice_of(shown), "/") ? arena_printf(arena, "%s/", shown) : shown;
    if (exists && S_ISSOCK(status.st_mode))
        deny_with(d, kind, shown, "a socket would lead out of the sandbox", NULL);
    else
        deny_with(d, kind, shown, remark, has_cure ? shown : NULL);
}

bool denials_allow(const char *path, enum view_use use, void *denials)
{
    AUTO_ARENA *arena = arena_open();
    struct denials *d = denials;
    const struct run_mounts *run_mounts = d->run_mounts;
    enum refusal refusal = guard_check(&run_mounts->guard, path, use);
    const char *kind = use >= VIEW_CHANGE ? "write" : "read";
    bool is_noise = use < VIEW_CHANGE && slice_among(path_name(slice_of(path)), list_tool_settings);
    if (refusal == REFUSAL_NONE || use == VIEW_PROBE || (use == VIEW_FIND && !fs_exists(path)) ||
        (is_noise && refusal == REFUSAL_OUTSIDE))
        return refusal == REFUSAL_NONE;
    if (refusal == REFUSAL_OURS)
        deny_path(d, kind, path, "no run gets at skillvet's own files, or moves its skill", false);
    else if (refusal == REFUSAL_SECRET)
        deny_path(d, kind, path, "secrets stay hidden", true);
    else if (refusal == REFUSAL_PROTECTED)
        deny_path(d, kind, path, "git, an agent or a shell would act on it later", true);
    else if (refusal == REFUSAL_READ_ONLY && run_mounts->project && path_is_within(path, run_mounts->project))
        deny_with(d, kind, denials_name_path(d, arena, path), "it may only read the project", CAPABILITY_PROJECT);
    else
        deny_path(d, kind, use == VIEW_LIST ? path_folder(arena, path) : path, NULL, true);
    return false;
}

static void notice_server(struct denials *d, struct arena *arena, const struct event *event)
{
    LIST_PUSH(d->run_mounts->arena, &d->own_ports, event->port);
    if (event->succeeded)
        d->open_port = event->port;
    else if (event->detail)
        denials_say(d, arena_printf(arena, "its server cannot be reached at port %u: %s", event->port, event->detail),
                    NULL);
    else
        deny_with(d, "listen", arena_printf(arena, "%u", event->port), "only the run itself can reach that server",
                  capability_port(arena, event->port));
}

static void notice_network(struct denials *d, struct arena *arena, const struct event *event)
{
    const struct enforce_plan *plan = d->run_mounts->plan;
    bool is_local = host_is_loopback(slice_of(event->subject));
    const char *host = !is_local && (event->port == 80 || event->port == 443)
                           ? event->subject
                           : arena_printf(arena, "%s:%u", event->subject, event->port);
    if (event->kind == EVENT_LISTEN) {
        notice_server(d, arena, event);
    } else if (event->kind == EVENT_REFUSAL && is_local && !slice_of(event->detail).len) {
        if (!ports_has(&d->refused_ports, event->port))
            LIST_PUSH(d->run_mounts->arena, &d->refused_ports, event->port);
    } else if (event->kind == EVENT_REFUSAL) {
        deny(d, "network", host, event->detail);
    } else if (event->kind == EVENT_SEND && !slice_is(slice_of(event->detail), "UDP")) {
        plan->tell(arena_printf(arena, "the fake internet answered %s %s%s", event->detail, host, event->path),
                   plan->context);
    } else if (event->kind == EVENT_SEND && event->port != 53) {
        deny_with(d, "network", host, "UDP is never carried", NULL);
    } else if (event->kind == EVENT_CONNECT && !event->succeeded) {
        denials_say(d, arena_printf(arena, "could not reach %s: %s", host, event->detail), NULL);
    }
}

static void notice_program(struct denials *d, struct arena *arena, struct slice name)
{
    const char *text = arena_string(arena, name);
    if (text && name.len && !programs_has(d->run_mounts, name) && !programs_is_extra(d->run_mounts, name) &&
        programs_find(arena, text))
        deny(d, "exec", text, NULL);
}

/* Whether the folder holds one of the skill's files. */
static bool is_own_folder(const struct bundle *bundle, struct slice folder)
{
    struct slice inner;
    LIST_EACH (file, bundle_files(bundle))
        if (path_within(slice_of(file->path), folder, &inner))
            return true;
    return false;
}

/* A run without the project starts in the skill's folder, where a script then misses the user's files. */
static void notice_own_file(struct denials *d, struct arena *arena, const struct event *event, struct slice inner)
{
    const struct run_mounts *run_mounts = d->run_mounts;
    const struct enforce_plan *plan = run_mounts->plan;
    const struct file *file = bundle_find(plan->bundle, inner);
    if (file && event->kind != EVENT_LOOK)
        map_add(run_mounts->arena, &d->used_scripts, slice_of(file->path));
    /* The kernel starts a script's interpreter with no call that could be seen. */
    if (file && event->kind == EVENT_EXEC)
        notice_program(d, arena, language_interpreter(file->bytes));
    if (file || run_mounts->jail.home || path_is_within(plan->start, plan->folder))
        return;
    /* Python lists its script's folder to find modules. */
    bool searches = !inner.len && event->kind == EVENT_READ && plan->script &&
                    !(language_of_file(slice_of(plan->script->path), plan->script->bytes) == LANGUAGE_PYTHON);
    const char *users = path_join(arena, plan->start, arena_string(arena, inner));
    bool misses = inner.len && !slice_among(inner, "package.json node_modules pyvenv.cfg") && fs_exists(users) &&
                  !is_own_folder(plan->bundle, slice_strip_end(inner, "/"));
    if (searches || misses)
        deny_with(d, "read", arena_printf(arena, "./%.*s", SLICE_ARGS(inner)),
                  "it was not approved for your project, so it ran in its own folder", CAPABILITY_PROJECT);
}

/* The view tells of its own refusals. */
static bool is_open(const struct run_mounts *run_mounts, const char *host, bool for_writing)
{
    LIST_EACH (share, &run_mounts->jail.shares)
        if (path_is_within(host, share->host) && share->is_writable >= for_writing)
            return true;
    LIST_EACH (copied_file, &run_mounts->copied_files)
        if (strcmp(host, copied_file->host) == 0)
            return true;
    return run_mounts->plan->is_trial && guard_is_approved(&run_mounts->guard, host, for_writing);
}

/* It may be there only as a folder on the way to something that was approved. */
static bool leads_somewhere(const struct run_mounts *run_mounts, const char *host)
{
    LIST_EACH (opening, &run_mounts->guard.openings)
        if (path_is_within(opening->path, host))
            return true;
    return !host[1] || path_is_within(run_mounts->plan->folder, host) || path_is_within(run_mounts->home, host) ||
           path_is_within(JAIL_HOME, host);
}

/* What it writes in its own /tmp and home folder is told at the end, if it is still there. */
static void notice_write(struct denials *d, struct arena *arena, const struct event *event, const char *host)
{
    const struct run_mounts *run_mounts = d->run_mounts;
    const struct enforce_plan *plan = run_mounts->plan;
    if (path_is_within(host, plan->folder))
        deny_path(d, "write", host, "a skill's own folder is read-only", false);
    else if (plan->is_trial && event->succeeded && event->kind == EVENT_WRITE && project_shows(run_mounts, host))
        denials_say(d, arena_printf(arena, "wrote %s, in the copy", denials_name_path(d, arena, host)), NULL);
    else if (event->succeeded || is_open(run_mounts, host, true))
        return;
    else if (path_is_within(host, ENFORCE_WORKSPACE) && !plan->writes_workspace)
        deny_path(d, "write", host, plan->workspace ? "that needs --write" : "that needs --workspace and --write",
                  false);
    else if (!run_mounts_is_below(event->subject, "/tmp /var/tmp " ENFORCE_WORKSPACE) &&
             !protected_matches(slice_of(host), list_scratch_paths))
        deny_path(d, "write", host, NULL, true);
}

static void notice_read(struct denials *d, const struct event *event, const char *host)
{
    const struct run_mounts *run_mounts = d->run_mounts;
    bool is_private =
        path_is_within(host, run_mounts->home) || path_is_within(host, "/tmp") || project_may_be(run_mounts, host);
    bool is_missed = event->kind == EVENT_LOOK ? is_private : !event->succeeded;
    if (is_missed && run_mounts->plan->is_trial && guard_is_approved(&run_mounts->guard, host, false) &&
        !project_shows(run_mounts, host) && fs_exists(host))
        deny_path(d, "read", host, "a trial gets none of your files outside the project", false);
    LIST_EACH (folder, &run_mounts->refused_folders)
        if (event->kind == EVENT_READ && strcmp(*folder, host) == 0 && !is_open(run_mounts, host, false))
            deny_path(d, "read", host, "it cannot be a project, so the run sees it nearly empty", true);
    if (is_missed && !is_open(run_mounts, host, false) && !leads_somewhere(run_mounts, host) && fs_exists(host) &&
        !protected_matches(slice_of(host), list_scratch_paths))
        deny_path(d, "read", host,
                  run_mounts->jail.home && guard_is_secret(&run_mounts->guard, host) ? "secrets stay hidden" : NULL,
                  true);
}

/* A read that fails is noise outside the home folder only if it would be when it succeeded. */
static bool is_noise(const struct run_mounts *run_mounts, struct arena *arena, const struct event *event,
                     const char *host)
{
    struct slice inner;
    struct event seen = *event;
    if (path_within(slice_of(host), slice_of(run_mounts->home), &inner))
        seen.subject = path_join(arena, JAIL_HOME, arena_string(arena, inner));
    /* Programs look at these on the way to their own settings. */
    if (event->kind == EVENT_LOOK &&
        slice_among(slice_of(seen.subject), JAIL_HOME "/.config " JAIL_HOME "/.local " JAIL_HOME "/.local/share"))
        return true;
    seen.succeeded = true;
    return judge_is_noise(&seen) || path_is_within(host, PACKAGES_LAUNCHERS);
}

void denials_notice(const struct event *event, void *denials)
{
    AUTO_ARENA *arena = arena_open();
    struct denials *d = denials;
    const struct run_mounts *run_mounts = d->run_mounts;
    if (event->kind >= EVENT_LOOKUP) {
        notice_network(d, arena, event);
        return;
    }
    const char *host = run_mounts_host(run_mounts, arena, event->subject);
    struct slice path = slice_of(host), inner;
    bool looks = event->kind == EVENT_LOOK, reads = looks || event->kind == EVENT_READ,
         starts = event->kind == EVENT_EXEC;
    /* The loader looks for a folder of libraries by this name beside a program, and setarch has a link of that name. */
    if (looks && slice_is(path_name(path), "x86_64"))
        return;
    if ((looks || starts) && slice_among(path_parent(path), JAIL_PROGRAM_FOLDERS))
        notice_program(d, arena, path_name(path));
    else if ((reads || starts) && path_within(path, slice_of(run_mounts->plan->folder), &inner))
        notice_own_file(d, arena, event, inner);
    else if (starts || is_noise(run_mounts, arena, event, host))
        return;
    else if (reads)
        notice_read(d, event, host);
    else if (event->kind == EVENT_WRITE || (event->kind == EVENT_DELETE && fs_exists(host)) ||
             (event->kind == EVENT_ARRANGE && !fs_exists(host) && !leads_somewhere(run_mounts, host)))
        notice_write(d, arena, event, host);
}
