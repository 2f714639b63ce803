#include "runner/enforce/denials.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/language.h"
#include "sandbox-tester/judge/judging.h"

enum { MOST_LINES = 50, SHORTEST_VARIABLE = 4 };

static void say(struct denials *d, const char *line)
{
    const struct run_mounts *run_mounts = d->run_mounts;
    if (d->told.count > MOST_LINES || map_get(&d->told, slice_of(line)))
        return;
    map_add(run_mounts->arena, &d->told, arena_copy(run_mounts->arena, slice_of(line)));
    run_mounts->plan->tell(d->told.count > MOST_LINES ? "further denials are not shown" : line,
                           run_mounts->plan->context);
}

static void deny(struct denials *d, const char *kind, const char *value, const char *remark)
{
    AUTO_ARENA *arena = arena_open();
    bool is_home = path_is_within(value, JAIL_HOME);
    say(d,
        arena_printf(arena, "denied %s:%s%s%s%s", kind, is_home ? "~" : "", is_home ? value + strlen(JAIL_HOME) : value,
                     remark && *remark ? "; " : "", remark ? remark : ""));
}

static void notice_network(struct denials *d, struct arena *arena, const struct event *event)
{
    const char *host = event->port == 80 || event->port == 443
                           ? event->subject
                           : arena_printf(arena, "%s:%u", event->subject, event->port);
    if (event->kind == EVENT_REFUSAL)
        deny(d, "network", host, event->detail);
    else if (event->kind == EVENT_SEND && event->port != 53)
        deny(d, "network", host, "UDP is never carried");
    else if (event->kind == EVENT_CONNECT && !event->succeeded)
        say(d, arena_printf(arena, "could not reach %s: %s", host, event->detail));
}

static void notice_program(struct denials *d, struct arena *arena, struct slice name)
{
    const char *text = arena_string(arena, name);
    if (text && name.len && !programs_has(d->run_mounts, name) && programs_find(arena, text))
        deny(d, "exec", text, NULL);
}

/* The kernel starts a script's interpreter with no call that could be seen. */
static void notice_script(struct denials *d, struct arena *arena, const char *path)
{
    struct slice inner;
    const struct file *script = path_within(slice_of(path), slice_of(d->run_mounts->jail.bundle_folder), &inner)
                                    ? bundle_find(d->run_mounts->plan->bundle, inner)
                                    : NULL;
    if (script)
        notice_program(d, arena, language_interpreter(script->bytes));
}

static bool is_open(const struct run_mounts *run_mounts, const char *path, bool for_writing)
{
    LIST_EACH (share, &run_mounts->jail.shares)
        if (path_is_within(path, share->inner) && share->is_writable >= for_writing)
            return true;
    LIST_EACH (copied_file, &run_mounts->copied_files)
        if (strcmp(path, copied_file->inner) == 0)
            return true;
    return false;
}

static void notice_write(struct denials *d, const struct event *event, const char *path)
{
    const struct run_mounts *run_mounts = d->run_mounts;
    if (path_is_within(path, run_mounts->jail.bundle_folder))
        deny(d, "write", path, "a skill's own folder is read-only");
    else if (path_is_within(path, ENFORCE_WORKSPACE) && !run_mounts->plan->writes_workspace)
        deny(d, "write", path,
             run_mounts->plan->workspace ? "that needs --write" : "that needs --workspace and --write");
    else if (is_open(run_mounts, path, true) || path_is_within(path, "/tmp") || path_is_within(path, "/var/tmp") ||
             path_is_within(path, ENFORCE_WORKSPACE))
        return;
    else if (!event->succeeded)
        deny(d, "write", path, NULL);
    else if (event->kind == EVENT_WRITE && d->strays.count < MOST_LINES &&
             !(d->strays.count && strcmp(*LIST_LAST(&d->strays), path) == 0))
        LIST_PUSH(run_mounts->arena, &d->strays, arena_string(run_mounts->arena, slice_of(path)));
}

/* It may be there only as a folder on the way to something that was approved. */
static bool leads_somewhere(const struct run_mounts *run_mounts, const char *path)
{
    LIST_EACH (share, &run_mounts->jail.shares)
        if (path_is_within(share->inner, path))
            return true;
    LIST_EACH (copied_file, &run_mounts->copied_files)
        if (path_is_within(copied_file->inner, path))
            return true;
    return path_is_within(run_mounts->jail.bundle_folder, path) || path_is_within(JAIL_HOME, path);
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
    struct event seen = *event;
    const char *path = seen.subject = run_mounts_inner(run_mounts, arena, event->subject),
               *host = run_mounts_host(run_mounts, arena, path);
    bool looks = event->kind == EVENT_LOOK;
    /* The loader looks for a folder of libraries by this name beside a program, and setarch has a link of that name. */
    if (looks && slice_is(path_name(slice_of(path)), "x86_64"))
        return;
    if ((looks || event->kind == EVENT_EXEC) && slice_among(path_parent(slice_of(path)), JAIL_PROGRAM_FOLDERS))
        notice_program(d, arena, path_name(slice_of(path)));
    else if (event->kind == EVENT_EXEC)
        notice_script(d, arena, path);
    else if (judge_is_noise(&seen) && !(event->kind == EVENT_READ && !path_is_within(path, JAIL_HOME) &&
                                        !judge_is_noise(&(struct event){EVENT_READ, path, .succeeded = true})))
        return;
    else if (looks || event->kind == EVENT_READ) {
        if (!(looks ? !path_is_within(path, JAIL_HOME) : event->succeeded) && !is_open(run_mounts, path, false) &&
            !path_is_within(path, run_mounts->jail.bundle_folder) && !leads_somewhere(run_mounts, path) &&
            fs_exists(host))
            deny(d, "read", path, NULL);
    } else if (event->kind == EVENT_WRITE ||
               (event->kind == EVENT_DELETE ? fs_exists(host)
                                            : event->kind == EVENT_ARRANGE && !event->succeeded && !fs_exists(host) &&
                                                  !leads_somewhere(run_mounts, path)))
        notice_write(d, event, path);
}

static bool names(const struct bundle *bundle, struct slice name)
{
    LIST_EACH (file, bundle_files(bundle)) {
        struct slice rest =
            language_is_script(language_of_file(slice_of(file->path), file->bytes)) ? file->bytes : SLICE("");
        for (size_t at; (at = slice_find(rest, name)) != SLICE_NONE; rest = slice_from(rest, at + name.len))
            if (at && slice_span(slice_from(rest, at - 1), "${.'\"") &&
                !slice_span(slice_from(rest, at + name.len), SET_ALNUM "_"))
                return true;
    }
    return false;
}

void denials_finish(struct denials *d, int disk, bool failed)
{
    const struct run_mounts *run_mounts = d->run_mounts;
    LIST_EACH (path, &d->strays) {
        AUTO_CLOSE int fd = -1;
        struct error gone;
        if (fs_open_beneath(disk, *path + 1, O_RDONLY, &fd, &gone))
            deny(d, "write", *path, "what was written there is not kept");
    }
    LIST_EACH (c, &run_mounts->plan->approved)
        if (failed && c->kind == CAPABILITY_ENV && !run_mounts_variable(run_mounts->plan, c->value) &&
            names(run_mounts->plan->bundle, slice_of(c->value)))
            run_mounts->plan->tell(
                arena_printf(run_mounts->arena,
                             "%s is approved but not set; `skillvet secret set %s --skill NAME` keeps a value",
                             c->value, c->value),
                run_mounts->plan->context);
    /* Reading a variable is no system call, so this is a guess. */
    LIST_EACH (variable, &run_mounts->plan->variables) {
        struct slice name, value;
        slice_cut(slice_of(*variable), '=', &name, &value);
        struct capability wanted = {.kind = CAPABILITY_ENV, .value = arena_string(run_mounts->arena, name)};
        if (failed && name.len >= SHORTEST_VARIABLE && slice_only(name, SET_UPPER SET_DIGITS "_") &&
            !slice_among(name, RUN_MOUNTS_OWN_VARIABLES " LANG TERM SHLVL OLDPWD") &&
            !capabilities_find(&run_mounts->plan->approved, &wanted) && names(run_mounts->plan->bundle, name))
            deny(d, "env", wanted.value, "its scripts name it");
    }
}
