/* What git needs of the host in a run: the repository around the project, and who the user is. */
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "runner/enforce/run_mounts.h"

#include <fcntl.h>

enum { SETTINGS_BYTES = 256 * 1024 };

static struct slice read_settings(struct arena *arena, const char *folder, const char *name)
{
    struct slice text;
    struct error absent;
    return fs_read_file(arena, AT_FDCWD, path_join(arena, folder, name), SETTINGS_BYTES, &text, &absent) ? text
                                                                                                         : SLICE("");
}

/* The last value, as it is written. Includes are not followed. */
static struct slice find_setting(struct slice text, const char *section, const char *wanted)
{
    struct slice found = SLICE(""), key, value;
    bool is_in_section = false;
    for (struct slice line; slice_next(&text, '\n', &line);) {
        line = slice_trim(line);
        if (slice_starts(line, "["))
            is_in_section = slice_starts_nocase(line, section);
        else if (is_in_section && slice_cut(line, '=', &key, &value) && slice_is_nocase(slice_trim(key), wanted))
            found = slice_trim(value);
    }
    return found;
}

static const char *resolve(struct arena *arena, const char *folder, struct slice path)
{
    const char *text = arena_copy(arena, path).ptr;
    return fs_real_path(arena,
                        *text == '/' ? text : path_normalise(arena, slice_of(path_join(arena, folder, text))).ptr);
}

/* A worktree or a submodule has a file in its place, which names a folder inside the main repository's. */
static const char *find_git_folder(struct arena *arena, const char *top)
{
    struct slice named = slice_trim(read_settings(arena, top, ".git"));
    if (!slice_take_prefix(&named, "gitdir: "))
        return path_join(arena, top, ".git");
    struct slice path = slice_of(resolve(arena, top, named));
    size_t at =
        slice_find(path, slice_contains(path, "/.git/modules/") ? SLICE("/.git/modules/") : SLICE("/.git/worktrees/"));
    return at == SLICE_NONE ? path_join(arena, top, ".git")
                            : arena_string(arena, slice_range(path, 0, at + strlen("/.git")));
}

void git_add_repository(struct run_mounts *run_mounts, bool is_writable)
{
    struct arena *arena = run_mounts->arena;
    const char *top = run_mounts->project;
    while (project_may_be(run_mounts, top) && !fs_exists(path_join(arena, top, ".git")))
        top = arena_string(arena, path_parent(slice_of(top)));
    if (!project_may_be(run_mounts, top))
        return;
    const char *folder = find_git_folder(arena, top);
    struct slice hooks = slice_strip(find_setting(read_settings(arena, folder, "config"), "[core]", "hooksPath"), "\"");
    if (hooks.len)
        LIST_PUSH(arena, &run_mounts->guard.read_only, resolve(arena, top, hooks));
    if (top != run_mounts->project)
        guard_add_project(&run_mounts->guard, top);
    if (!programs_has(run_mounts, SLICE("git")) || !project_may_be(run_mounts, folder) ||
        run_mounts_has_link(run_mounts, folder))
        return;
    /* Without the rest of the tree, git would report it all as deleted. */
    LIST_PUSH(arena, &run_mounts->guard.openings, {top, .is_tree = true});
    LIST_PUSH(arena, &run_mounts->guard.openings, {folder, .is_tree = true, .is_writable = is_writable});
    project_show(run_mounts, top);
    project_show(run_mounts, folder);
}

/* The user's own settings may hold tokens and commands, so only their name and address are passed on. */
void git_add_settings(struct run_mounts *run_mounts)
{
    static const char *const keys[] = {"name", "email"};
    struct buffer text = {.arena = run_mounts->arena};
    /* A file's owner looks different in the sandbox, and would make git read every file again. */
    buffer_add_text(&text, "[core]\ncheckStat = minimal\n[gc]\nauto = 0\n[user]\n");
    struct slice settings = read_settings(run_mounts->arena, run_mounts->home, ".gitconfig");
    settings = settings.len ? settings : read_settings(run_mounts->arena, run_mounts->home, ".config/git/config");
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        struct slice value = find_setting(settings, "[user]", keys[i]);
        if (value.len)
            buffer_printf(&text, "%s = %.*s\n", keys[i], SLICE_ARGS(value));
    }
    LIST_PUSH(run_mounts->arena, &run_mounts->jail.files, {"/etc/gitconfig", buffer_slice(&text)});
    /* Or `git status` would try to write. */
    LIST_PUSH(run_mounts->arena, &run_mounts->jail.environment, "GIT_OPTIONAL_LOCKS=0");
}
