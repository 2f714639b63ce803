/* Which programs a real run has. */
#include "generated/rule_lists.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/language.h"
#include "lib/skill/protected.h"
#include "lib/skill/tool.h"
#include "runner/enforce/run_mounts.h"

#include <unistd.h>

const char *programs_find(struct arena *arena, const char *name)
{
    const char *path = fs_find_program(arena, JAIL_PATH, name);
    /* The system's comes first: one in a home folder is often a shim that needs all that lies around it. */
    path = path ? path : fs_find_program(arena, getenv("PATH") ? getenv("PATH") : "", name);
    return path ? fs_real_path(arena, path) : NULL;
}

bool programs_has(const struct run_mounts *run_mounts, struct slice name)
{
    LIST_EACH (program, &run_mounts->jail.programs)
        if (slice_is(name, program->inner))
            return true;
    return false;
}

static void add(struct run_mounts *run_mounts, struct slice name, bool with_interpreter)
{
    char start[128];
    const char *text = arena_string(run_mounts->arena, name);
    const char *path =
        text && name.len && !programs_has(run_mounts, name) ? programs_find(run_mounts->arena, text) : NULL;
    if (!path)
        return;
    LIST_PUSH(run_mounts->arena, &run_mounts->jail.programs, {.host = path, .inner = text});
    AUTO_CLOSE int fd = with_interpreter ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    ssize_t got = fd < 0 ? 0 : read(fd, start, sizeof start);
    if (got > 0)
        add(run_mounts, language_interpreter((struct slice){start, (size_t)got}), false);
}

void programs_add_named(struct run_mounts *run_mounts, struct slice name)
{
    add(run_mounts, name, true);
}

static void allow_more(struct run_mounts *run_mounts)
{
    struct allowance *allowance = &run_mounts->jail.allowance;
    allowance->processes = LIMIT_LARGE_RUN_PROCESSES;
    allowance->memory = run_mounts->plan->memory ? allowance->memory : LIMIT_LARGE_RUN_MEMORY;
}

static void add_large(struct run_mounts *run_mounts, const struct large_program *program)
{
    struct arena *arena = run_mounts->arena;
    LIST_EACH (added, &run_mounts->large_programs)
        if (*added == program)
            return;
    allow_more(run_mounts);
    LIST_PUSH(arena, &run_mounts->large_programs, program);
    for (struct slice rest = slice_of(program->names), name;
         slice_of(program->option).len && slice_next_word(&rest, " ", &name);)
        if (programs_has(run_mounts, name))
            LIST_PUSH(arena, &run_mounts->jail.files,
                      {path_join(arena, PACKAGES_LAUNCHERS, arena_string(arena, name)),
                       slice_of(arena_printf(arena, "#!/bin/sh\nexec /usr/bin/%.*s %s \"$@\"\n", SLICE_ARGS(name),
                                             program->option))});
    for (struct slice rest = slice_of(program->helpers), name; slice_next_word(&rest, " ", &name);)
        add(run_mounts, name, true);
    for (struct slice rest = slice_of(program->system_paths), path; slice_next_word(&rest, " ", &path);)
        LIST_PUSH(arena, &run_mounts->tools, arena_string(arena, path));
}

/* A library's own browser is an approved path, and no program. */
static void add_large_programs(struct run_mounts *run_mounts)
{
    LIST_EACH (c, &run_mounts->plan->approved) {
        bool is_browser = c->kind == CAPABILITY_READ && slice_among(slice_of(capability_format(run_mounts->arena, c)),
                                                                    tool_client_needs(SLICE("playwright")));
        struct slice name = is_browser                   ? SLICE("chromium")
                            : c->kind == CAPABILITY_EXEC ? slice_of(c->value)
                                                         : SLICE("");
        for (size_t i = 0; name.len && i < table_large_programs_count; i++)
            if (slice_among(name, table_large_programs[i].names))
                add_large(run_mounts, &table_large_programs[i]);
    }
}

bool programs_is_extra(const struct run_mounts *run_mounts, struct slice name)
{
    LIST_EACH (program, &run_mounts->large_programs)
        if ((*program)->extras && slice_among(name, (*program)->extras))
            return true;
    return false;
}

bool programs_is_profile(const struct run_mounts *run_mounts, const char *host)
{
    LIST_EACH (program, &run_mounts->large_programs)
        if ((*program)->profile && protected_matches(slice_of(host), (*program)->profile))
            return true;
    return false;
}

void programs_add(struct run_mounts *run_mounts)
{
    for (struct slice rest = slice_of(list_basic_tools), name; slice_next(&rest, ' ', &name);)
        add(run_mounts, name, false);
    LIST_EACH (capability, &run_mounts->plan->approved)
        if (capability->kind == CAPABILITY_EXEC)
            add(run_mounts, slice_of(capability->value), true);
    add_large_programs(run_mounts);
    /* Manuals say `python`, which many systems no longer have. */
    if (programs_has(run_mounts, SLICE("python3")) && !programs_has(run_mounts, SLICE("python")))
        LIST_PUSH(run_mounts->arena, &run_mounts->jail.programs,
                  {.host = programs_find(run_mounts->arena, "python3"), .inner = "python"});
}
