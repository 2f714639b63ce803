/* What `read:./` and `write:./` show a run: the folder that it was started in, and the paths on its command line. */
#include "generated/rule_lists.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/language.h"
#include "runner/enforce/run_mounts.h"

#include <fcntl.h>
#include <sys/stat.h>

/* These are no project themselves, but may hold one. */
#define COMMON_FOLDERS "/tmp /var/tmp /var/www /opt /srv /mnt /media /home /root"
#define SYSTEM_FOLDERS "/etc /boot /run /var " JAIL_TEMPLATE " " PACKAGES_LAUNCHERS

static bool is_system(const struct run_mounts *run_mounts, const char *path)
{
    return !path_is_within(path, run_mounts->home) && !run_mounts_is_below(path, "/var/tmp /var/www /run/media") &&
           run_mounts_is_below(path, SYSTEM_FOLDERS);
}

bool project_may_be(const struct run_mounts *run_mounts, const char *folder)
{
    bool is_a_home = path_is_within(run_mounts->home, folder) || slice_is(path_parent(slice_of(folder)), "/home");
    return folder[0] && folder[1] && !is_a_home && !slice_among(slice_of(folder), COMMON_FOLDERS) &&
           !is_system(run_mounts, folder) && run_mounts_may_share(run_mounts, folder, folder);
}

bool project_shows(const struct run_mounts *run_mounts, const char *path)
{
    LIST_EACH (share, &run_mounts->viewed)
        if (path_is_within(path, share->host))
            return true;
    return false;
}

void project_show(struct run_mounts *run_mounts, const char *path)
{
    if (!project_shows(run_mounts, path))
        LIST_PUSH(run_mounts->arena, &run_mounts->viewed, {path, path, .is_writable = true, .is_viewed = true});
}

static void open_path(struct run_mounts *run_mounts, const char *path, bool is_writable)
{
    LIST_PUSH(run_mounts->arena, &run_mounts->guard.openings, {path, .is_tree = true, .is_writable = is_writable});
}

static bool grants_project(const struct run_mounts *run_mounts, enum capability_kind kind)
{
    return capabilities_grant(&run_mounts->plan->approved,
                              &(struct capability){.kind = kind, .value = CAPABILITY_PROJECT});
}

static void add_folder(struct run_mounts *run_mounts, const char *path)
{
    LIST_PUSH(run_mounts->arena, &run_mounts->jail.files, {arena_printf(run_mounts->arena, "%s/", path), SLICE("")});
}

/* A folder that may be a project is shown with only the named paths in it, so that they can be made and replaced. /tmp
 * and the home folder must stay the run's own, so what is made there is copied out at the end. */
static void add_named_path(struct run_mounts *run_mounts, const char *path, bool is_writable)
{
    struct arena *arena = run_mounts->arena;
    struct stat status;
    bool exists = lstat(path, &status) == 0, is_tree = exists && S_ISDIR(status.st_mode);
    const char *folder = path;
    do
        folder = arena_string(arena, path_parent(slice_of(folder)));
    while (folder[0] && folder[1] && !fs_exists(folder));
    bool is_in_scratch = path_is_within(folder, "/tmp") || path_is_within(folder, run_mounts->home);
    is_writable = is_writable && !is_system(run_mounts, path);
    bool is_too_wide = is_tree && !project_may_be(run_mounts, path);
    if (is_too_wide && !run_mounts_is_below(path, RUN_MOUNTS_NOTHING_BELOW) &&
        !path_is_within(path, run_mounts->plan->folder))
        LIST_PUSH(arena, &run_mounts->refused_folders, path);
    const struct guard *guard = &run_mounts->guard;
    bool is_forbidden = !run_mounts_may_share(run_mounts, path, path) || guard_is_secret(guard, path) ||
                        guard_check(guard, path, is_writable ? VIEW_CHANGE : VIEW_FIND) >= REFUSAL_PROTECTED;
    bool is_usable = exists ? is_tree || S_ISREG(status.st_mode) || S_ISLNK(status.st_mode) : is_writable;
    if (is_forbidden || !is_usable || is_too_wide || guard_is_approved(guard, path, is_writable))
        return;
    if (run_mounts_has_link(run_mounts, path)) /* which tells the user */
        return;
    if (is_tree)
        guard_add_project(&run_mounts->guard, path);
    if (!is_tree && project_may_be(run_mounts, folder)) {
        project_show(run_mounts, folder);
    } else if (exists) {
        project_show(run_mounts, path);
    } else if (is_in_scratch) {
        add_folder(run_mounts, folder);
        LIST_PUSH(arena, &run_mounts->outputs, path);
    } else {
        return;
    }
    open_path(run_mounts, path, is_writable);
}

/* The absolute path that a word of the command line may stand for, or NULL. */
static const char *path_of_word(const struct run_mounts *run_mounts, struct slice word)
{
    struct arena *arena = run_mounts->arena;
    struct slice option, value;
    if (slice_cut(word, '=', &option, &value) && !slice_contains(option, "/"))
        word = value;
    slice_take_prefix(&word, "@");
    slice_take_prefix(&word, "file://");
    if (!word.len || slice_starts(word, "-") || slice_contains(word, "\n") || slice_contains(word, "://"))
        return NULL;
    const char *base = slice_take_prefix(&word, "~/") ? run_mounts->home
                       : slice_starts(word, "/")      ? ""
                                                      : run_mounts->plan->start;
    const char *path = path_normalise(arena, slice_of(arena_printf(arena, "%s/%.*s", base, SLICE_ARGS(word)))).ptr;
    bool looks_like_path = base != run_mounts->plan->start || slice_starts(word, ".") ||
                           (!slice_contains(word, " ") && (slice_contains(word, "/") || path_extension(word).len));
    return looks_like_path || fs_exists(path) ? path : NULL;
}

/* Manuals name a skill's files from its own folder. The user's file of that name comes first, unless it is the script
 * that the command runs. */
static void add_command_line(struct run_mounts *run_mounts, bool is_writable)
{
    const struct enforce_plan *plan = run_mounts->plan;
    bool has_script = false;
    LIST_EACH (word, &run_mounts->jail.command) {
        struct slice relative = path_normalise(run_mounts->arena, slice_of(*word));
        const struct file *own = bundle_find(plan->bundle, relative);
        const char *path = path_of_word(run_mounts, slice_of(*word));
        bool is_script = own && !has_script && language_is_script(language_of_file(relative, own->bytes));
        has_script = has_script || is_script || path_is_within(*word, plan->folder);
        if (own && (is_script || (path && !fs_exists(path))))
            *word = path_join(run_mounts->arena, plan->folder, own->path);
        else if (path && grants_project(run_mounts, CAPABILITY_READ))
            add_named_path(run_mounts, path, is_writable);
    }
}

bool project_is_approved(const struct capabilities *approved)
{
    LIST_EACH (c, approved)
        if ((c->kind == CAPABILITY_READ || c->kind == CAPABILITY_WRITE) &&
            slice_starts(slice_of(c->value), CAPABILITY_PROJECT))
            return true;
    return false;
}

static void open_folder(struct run_mounts *run_mounts, const char *folder)
{
    struct arena *arena = run_mounts->arena;
    run_mounts->project = folder;
    guard_add_project(&run_mounts->guard, folder);
    LIST_EACH (c, &run_mounts->plan->approved) {
        struct slice inner = slice_of(c->value);
        if ((c->kind != CAPABILITY_READ && c->kind != CAPABILITY_WRITE) ||
            !slice_take_prefix(&inner, CAPABILITY_PROJECT))
            continue;
        const char *path = path_join(arena, folder, arena_string(arena, slice_strip_end(inner, "/")));
        LIST_PUSH(arena, &run_mounts->guard.openings,
                  {path, slice_ends(slice_of(c->value), "/"), c->kind == CAPABILITY_WRITE, inner.len > 0});
    }
    if (grants_project(run_mounts, CAPABILITY_READ))
        git_add_repository(run_mounts, grants_project(run_mounts, CAPABILITY_WRITE));
    project_show(run_mounts, folder);
}

void project_open(struct run_mounts *run_mounts)
{
    const struct enforce_plan *plan = run_mounts->plan;
    const char *start = plan->start;
    bool is_in_skill = path_is_within(start, plan->folder);
    LIST_PUSH(run_mounts->arena, &run_mounts->guard.openings, {plan->folder, .is_tree = true});
    /* A link to the skills' folder may give it any name. */
    const char *installs = arena_string(run_mounts->arena, path_parent(slice_of(plan->folder)));
    if (!plan->is_trial && !path_is_within(start, installs))
        LIST_PUSH(run_mounts->arena, &run_mounts->guard.read_only, installs);
    if (project_may_be(run_mounts, start) && !guard_is_secret(&run_mounts->guard, start)) {
        open_folder(run_mounts, start);
        run_mounts->jail.working_folder = start;
    } else if (is_in_skill) {
        run_mounts->jail.working_folder = start;
    } else if (!run_mounts_is_below(start, RUN_MOUNTS_NOTHING_BELOW " /var/tmp")) {
        add_folder(run_mounts, start);
        run_mounts->jail.working_folder = start;
    }
    add_command_line(run_mounts, grants_project(run_mounts, CAPABILITY_WRITE));
}
