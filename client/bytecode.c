#include "client/bytecode.h"

#include "lib/base/embed.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "sandbox/sandbox.h"

#define INPUT JAIL_HOME "/input"

EMBED(check_script, "client/check_bytecode.py");

static bool add_input(struct arena *arena, int root, const char *path, const char *name, struct jail_plan *plan)
{
    AUTO_CLOSE int fd = -1;
    struct slice bytes;
    struct error unread;
    if (!fs_open_beneath(root, path, O_RDONLY, &fd, &unread) ||
        !fs_read_all(arena, fd, LIMIT_CODE_BYTES, &bytes, &unread))
        return false;
    LIST_PUSH(arena, &plan->files, {path_join(arena, INPUT, name), bytes});
    return true;
}

/* a/__pycache__/b.cpython-311.pyc stands for a/b.py. */
static const char *source_of(struct arena *arena, const char *path)
{
    struct slice stem, rest;
    slice_cut(path_name(slice_of(path)), '.', &stem, &rest);
    return path_join(arena, path_folder(arena, path_folder(arena, path)),
                     arena_printf(arena, "%.*s.py", SLICE_ARGS(stem)));
}

struct map bytecode_find_faithful(struct arena *arena, const char *folder, const struct strings *paths)
{
    AUTO_CLOSE int root = -1;
    AUTO_RESULT result = {.disk = -1};
    struct jail_plan plan = {.working_folder = INPUT, .allowance = ALLOWANCE_OF_A_RUN};
    struct map faithful = {0};
    struct error unchecked;
    const char *const words[] = {"python3", "-I", "-S", "-c", check_script};
    if (!fs_open(AT_FDCWD, folder, O_DIRECTORY, &root, &unchecked))
        return faithful;
    for (size_t i = 0; i < COUNT_OF(words); i++)
        LIST_PUSH(arena, &plan.command, words[i]);
    for (size_t i = 0; i < MIN(paths->count, LIMIT_SKILL_FILES); i++)
        if (add_input(arena, root, source_of(arena, paths->items[i]), arena_printf(arena, "%zu.py", i), &plan) &&
            add_input(arena, root, paths->items[i], arena_printf(arena, "%zu.pyc", i), &plan))
            LIST_PUSH(arena, &plan.command, arena_printf(arena, "%zu", i));
    if (plan.command.count == COUNT_OF(words) ||
        !sandbox_run(arena, &plan, &(struct internet_plan){0}, &result, &unchecked) || result.exit || result.limit)
        return faithful;
    uint64_t number;
    for (struct slice rest = result.output, line; slice_next(&rest, '\n', &line);)
        if (slice_to_number(line, &number) && number < paths->count)
            map_add(arena, &faithful, slice_of(paths->items[number]));
    return faithful;
}
