/* A run's packages, from a template or the user's own environment, and the launchers that find them. */
#include "lib/base/embed.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "runner/enforce/run_mounts.h"

#include <fcntl.h>
#include <stdlib.h>

EMBED(uv_launcher, "runner/launchers/uv");
EMBED(npx_launcher, "runner/launchers/npx");
EMBED(python_start, "runner/launchers/sitecustomize.py");

/* A virtualenv's interpreter is a link, to the system's or to one that keeps its library beside it. */
static void add_environment(struct run_mounts *run_mounts, const char *folder)
{
    struct arena *arena = run_mounts->arena;
    const char *link = path_join(arena, folder, "bin/python3"), *real = fs_real_path(arena, link);
    const char *prefix = arena_string(arena, path_parent(path_parent(slice_of(real))));
    LIST_PUSH(arena, &run_mounts->tools, folder);
    if (slice_among(path_parent(slice_of(real)), JAIL_PROGRAM_FOLDERS)) {
        programs_add_named(run_mounts, SLICE("python3"));
        programs_add_named(run_mounts, path_name(slice_of(real)));
    } else if (!path_is_within(real, folder) &&
               fs_exists(path_join(arena, prefix, arena_printf(arena, "lib/%s", path_name(slice_of(real)).ptr)))) {
        LIST_PUSH(arena, &run_mounts->tools, project_may_be(run_mounts, prefix) ? prefix : folder);
    }
}

/* With no packages to start, the host's own program is left to fetch what it was approved for. */
static void add_launcher(struct run_mounts *run_mounts, const char *name, const char *text)
{
    const struct enforce_plan *plan = run_mounts->plan;
    bool reaches_network = run_mounts->network.relay.reachable.count > 0;
    if (plan->template || plan->environment || !reaches_network || !programs_has(run_mounts, slice_of(name)))
        LIST_PUSH(run_mounts->arena, &run_mounts->jail.files,
                  {path_join(run_mounts->arena, PACKAGES_LAUNCHERS, name), slice_of(text)});
}

void packages_add(struct run_mounts *run_mounts)
{
    struct arena *arena = run_mounts->arena;
    const struct enforce_plan *plan = run_mounts->plan;
    struct strings *variables = &run_mounts->jail.environment;
    if (plan->environment)
        add_environment(run_mounts, plan->environment);
    if (plan->template) {
        run_mounts->jail.template = plan->template->folder;
        LIST_PUSH(arena, &run_mounts->jail.links, {"/node_modules", SLICE(JAIL_TEMPLATE "/node_modules")});
    }
    if (programs_has(run_mounts, SLICE("python3")) || plan->environment)
        add_launcher(run_mounts, "uv", uv_launcher);
    if (programs_has(run_mounts, SLICE("node")))
        add_launcher(run_mounts, "npx", npx_launcher);
    LIST_PUSH(arena, &run_mounts->jail.files, {PACKAGES_LAUNCHERS "/sitecustomize.py", slice_of(python_start)});
    LIST_PUSH(arena, variables, arena_printf(arena, "SKILLVET_SKILL=%s", run_mounts->jail.bundle_folder));
    LIST_PUSH(arena, variables,
              plan->template ? "PYTHONPATH=" PACKAGES_LAUNCHERS ":" JAIL_TEMPLATE "/python"
                             : "PYTHONPATH=" PACKAGES_LAUNCHERS);
    LIST_PUSH(arena, variables,
              arena_printf(arena, "PATH=" PACKAGES_LAUNCHERS ":%s%s%s" JAIL_PATH,
                           plan->environment ? plan->environment : "", plan->environment ? "/bin:" : "",
                           plan->template ? JAIL_TEMPLATE "/python/bin:" JAIL_TEMPLATE "/node_modules/.bin:" : ""));
}
