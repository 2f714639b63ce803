/* The denials that no single system call shows: files that are thrown away, and variables that were withheld. */
#include "generated/rule_lists.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/protected.h"
#include "runner/enforce/denials.h"

#include <fcntl.h>
#include <sys/stat.h>

enum { MOST_NAMED_FILES = 5, SHORTEST_VARIABLE = 4, EXIT_USAGE = 2 };

void aftermath_foresee(struct denials *d)
{
    AUTO_ARENA *arena = arena_open();
    const struct run_mounts *run_mounts = d->run_mounts;
    const struct enforce_plan *plan = run_mounts->plan;
    if (run_mounts->jail.home && !run_mounts->project && !path_is_within(plan->start, plan->folder))
        denials_say(d,
                    arena_printf(arena, "%s cannot be a project, so the run sees only the files on its command line",
                                 denials_name_path(d, arena, plan->start)),
                    NULL);
    LIST_EACH (word, &plan->command) {
        struct stat status;
        if (**word == '/' && lstat(*word, &status) == 0 && S_ISSOCK(status.st_mode) &&
            !guard_is_approved(&run_mounts->guard, *word, false))
            denials_say(d,
                        arena_printf(arena, "denied read:%s; a socket would lead out of the sandbox",
                                     denials_name_path(d, arena, *word)),
                        NULL);
    }
}

static bool is_kept(const struct run_mounts *run_mounts, const char *host)
{
    LIST_EACH (copied_file, &run_mounts->copied_files)
        if (strcmp(host, copied_file->host) == 0)
            return true;
    LIST_EACH (output, &run_mounts->outputs)
        if (path_is_within(host, *output) && guard_check(&run_mounts->guard, host, VIEW_CHANGE) == REFUSAL_NONE)
            return true;
    return run_mounts->plan->is_trial && guard_is_approved(&run_mounts->guard, host, true);
}

static bool is_mounted(const struct run_mounts *run_mounts, const char *inner)
{
    LIST_EACH (share, &run_mounts->jail.shares)
        if (strcmp(inner, share->inner) == 0)
            return true;
    return strcmp(inner, run_mounts->jail.bundle_folder) == 0;
}

/* The length of a path bounds the depth. */
static void find_lost_files(struct denials *d, int disk, const char *folder, size_t *count)
{
    AUTO_ARENA *arena = arena_open();
    AUTO_CLOSE int fd = -1;
    struct fs_entries entries;
    struct error gone;
    if (is_mounted(d->run_mounts, folder) || !fs_open_beneath(disk, folder + 1, O_DIRECTORY, &fd, &gone) ||
        !fs_list(arena, fd, &entries, &gone))
        return;
    LIST_EACH (entry, &entries) {
        const char *inner = path_join(arena, folder, entry->name), *host = run_mounts_host(d->run_mounts, arena, inner);
        const char *shown = denials_name_path(d, arena, host);
        if (protected_matches(slice_of(shown), list_scratch_paths))
            continue;
        if (S_ISDIR(entry->type))
            find_lost_files(d, disk, inner, count);
        else if (S_ISREG(entry->type) && !is_mounted(d->run_mounts, inner) && !is_kept(d->run_mounts, host) &&
                 ++*count <= MOST_NAMED_FILES)
            denials_say(d, arena_printf(arena, "denied write:%s; what was written there is not kept", shown),
                        *shown == '~' ? arena_printf(arena, "write:%s", shown) : NULL);
    }
}

/* Whether a script that the run used has `name` where a variable would stand. */
static bool is_named(const struct denials *d, struct slice name)
{
    LIST_EACH (file, bundle_files(d->run_mounts->plan->bundle)) {
        struct slice rest = map_get(&d->used_scripts, slice_of(file->path)) ? file->bytes : SLICE("");
        for (size_t at; (at = slice_find(rest, name)) != SLICE_NONE; rest = slice_from(rest, at + name.len))
            if (at && slice_span(slice_from(rest, at - 1), "${.'\"") &&
                !slice_span(slice_from(rest, at + name.len), SET_ALNUM "_"))
                return true;
    }
    return false;
}

static bool is_credential(const char *name)
{
    return protected_matches(slice_of(name), "*KEY *TOKEN *SECRET *PASSWORD");
}

/* A missing key is the likely cause only of a failure that has no other, in a run that got no key at all. */
static void tell_unset_variables(struct denials *d, struct arena *arena, int exit)
{
    const struct enforce_plan *plan = d->run_mounts->plan;
    bool is_likely = exit != EXIT_USAGE && !d->told.count;
    LIST_EACH (c, &plan->approved)
        is_likely =
            is_likely && !(c->kind == CAPABILITY_ENV && is_credential(c->value) && run_mounts_variable(plan, c->value));
    LIST_EACH (c, &plan->approved)
        if (c->kind == CAPABILITY_ENV && !run_mounts_variable(plan, c->value) && is_named(d, slice_of(c->value)))
            (is_likely && is_credential(c->value) ? denials_say : denials_record)(
                d,
                arena_printf(arena, "%s is approved but not set; `skillvet secret set %s --skill %s` keeps a value",
                             c->value, c->value, path_name(slice_of(plan->folder)).ptr),
                NULL);
}

/* Reading a variable is no system call, so this is a guess. */
static void tell_withheld_variables(struct denials *d, struct arena *arena)
{
    const struct enforce_plan *plan = d->run_mounts->plan;
    LIST_EACH (variable, &plan->variables) {
        struct slice name, value;
        slice_cut(slice_of(*variable), '=', &name, &value);
        struct capability wanted = {.kind = CAPABILITY_ENV, .value = arena_string(arena, name)};
        if (name.len >= SHORTEST_VARIABLE && slice_only(name, SET_UPPER SET_DIGITS "_") &&
            !slice_among(name, RUN_MOUNTS_OWN_VARIABLES " LANG TERM SHLVL OLDPWD") &&
            !capabilities_find(&plan->approved, &wanted) && is_named(d, name))
            denials_say(d, arena_printf(arena, "denied env:%s; its scripts name it", wanted.value),
                        capability_format(arena, &wanted));
    }
}

void aftermath_tell(struct denials *d, int disk, int exit)
{
    AUTO_ARENA *arena = arena_open();
    const char *home = jail_home(&d->run_mounts->jail);
    size_t lost = 0;
    LIST_EACH (port, &d->refused_ports) {
        const char *capability = arena_printf(arena, "network:localhost:%u", *port);
        if (!ports_has(&d->own_ports, *port))
            denials_say(d, arena_printf(arena, "denied %s", capability), capability);
    }
    if (!path_is_within(home, "/tmp"))
        find_lost_files(d, disk, home, &lost);
    find_lost_files(d, disk, "/tmp", &lost);
    if (lost > MOST_NAMED_FILES)
        denials_say(d, arena_printf(arena, "nor are %zu more files", lost - MOST_NAMED_FILES), NULL);
    tell_withheld_variables(d, arena);
    if (exit)
        tell_unset_variables(d, arena, exit);
}
