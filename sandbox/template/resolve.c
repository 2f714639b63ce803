#include "sandbox/template/resolve.h"

#include "lib/base/clock.h"
#include "lib/base/embed.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/scratch.h"
#include "lib/base/user.h"
#include "sandbox/template/build.h"
#include "sandbox/template/installer.h"

#include <fcntl.h>

EMBED(resolver_script, "sandbox/template/resolve.py");

enum { NAME_DIGITS = 32 };

/* Wheels are built for one version of Python, which the name of its program tells. */
static const char *python_of_host(struct arena *arena)
{
    const char *path = fs_find_program(arena, JAIL_PATH, "python3");
    return path ? fs_real_path(arena, path) : "";
}

/* The resolver's input: what is wanted, without where it was found, and the skill's own lock files. */
static struct files input_of(struct arena *arena, const struct bundle *bundle, const struct dependencies *dependencies)
{
    struct files files = {0};
    json_auto_t *wanted = json_array();
    LIST_EACH (d, dependencies)
        json_array_append_new(wanted, json_pack("{s:o, s:o, s:o}", "type", json_text(d->type), "name",
                                                json_text(d->name), "constraint", json_text(d->constraint)));
    LIST_PUSH(arena, &files, {INSTALLER_INPUT "/wanted.json", slice_of(json_format(arena, wanted))});
    LIST_EACH (file, bundle_files(bundle)) {
        struct slice name = path_name(slice_of(file->path));
        const char *path = slice_among(name, "uv.lock poetry.lock")                     ? INSTALLER_INPUT "/python.lock"
                           : slice_among(name, "package-lock.json npm-shrinkwrap.json") ? INSTALLER_INPUT "/npm.lock"
                                                                                        : NULL;
        if (path && !files_find(&files, path) && !slice_contains(slice_of(file->path), "node_modules/"))
            LIST_PUSH(arena, &files, {path, file->bytes});
    }
    return files;
}

static bool ask_indexes(struct arena *arena, const struct files *input, const struct dependencies *dependencies,
                        struct slice *out, struct error *err)
{
    struct installer installer = installer_open(arena);
    AUTO_RESULT result = {0};
    bool has_pip = false, has_npm = false;
    LIST_EACH (dependency, dependencies)
        *(strcmp(dependency->type, "npm") == 0 ? &has_npm : &has_pip) = true;
    LIST_EACH (file, input)
        LIST_PUSH(arena, &installer.plan.files, *file);
    LIST_PUSH(arena, &installer.plan.files, {INSTALLER_INPUT "/resolve.py", slice_of(resolver_script)});
    if ((has_pip && !installer_use_pip(&installer, NULL, err)) ||
        (has_npm && !installer_use_npm(&installer, NULL, err)) ||
        !installer_run(&installer, "python3 resolve.py", &result, err))
        return false;
    *out = sandbox_read(arena, &result, INSTALLER_INPUT "/lock.json", LIMIT_LOCK_BYTES);
    return out->len < LIMIT_LOCK_BYTES ||
           fail(err, ERROR_LIMIT, "the lock passes the limit of %zu MB", LIMIT_LOCK_BYTES / MEGABYTE);
}

static bool read_answer(struct arena *arena, struct slice text, struct report *report, struct error *err)
{
    json_auto_t *answer = NULL;
    if (!json_parse(text, &answer, err))
        return false;
    report->lock = package_lock_from_json(arena, answer);
    const json_t *unresolved = json_object_get(answer, "unresolved");
    for (size_t i = 0; i < json_array_size(unresolved); i++) {
        struct gap gap = {json_get_text(arena, json_array_get(unresolved, i), "file"),
                          json_get_text(arena, json_array_get(unresolved, i), "reason")};
        if (gap.file && gap.reason)
            LIST_PUSH(arena, &report->unresolved, gap);
    }
    return true;
}

/* Answers lie in a folder for each day. */
static bool open_day(struct arena *arena, const char **out, struct error *err)
{
    const char *all, *day = clock_day(arena);
    struct fs_entries entries;
    if (!user_path(arena, USER_DATA, "skillvet/resolved", &all, err) || !fs_list_path(arena, all, &entries, err))
        return false;
    LIST_EACH (entry, &entries)
        if (strcmp(entry->name, day) < 0)
            scratch_remove_tree(path_join(arena, all, entry->name));
    *out = path_join(arena, all, day);
    return fs_make_folders(AT_FDCWD, *out, 0700, err);
}

bool resolve_dependencies(struct arena *arena, const struct bundle *bundle, struct report *report, struct error *err)
{
    struct files input = input_of(arena, bundle, &report->dependencies);
    struct buffer question = {.arena = arena};
    const char *folder;
    struct slice answer;
    buffer_printf(&question, "%s %s %s", python_of_host(arena), slice_of(getenv("PIP_INDEX_URL")).ptr,
                  slice_of(getenv("npm_config_registry")).ptr);
    LIST_EACH (file, &input)
        buffer_printf(&question, " %s %s", file->path, digest_of(file->bytes).hex);
    if (!open_day(arena, &folder, err))
        return false;
    const char *path = path_join(arena, folder, digest_of(buffer_slice(&question)).hex);
    if (fs_exists(path))
        return fs_read_file(arena, AT_FDCWD, path, LIMIT_LOCK_BYTES, &answer, err) &&
               read_answer(arena, answer, report, err);
    return ask_indexes(arena, &input, &report->dependencies, &answer, err) && read_answer(arena, answer, report, err) &&
           (report->unresolved.count || fs_replace_file(path, answer, 0600, err));
}

/* An environment's name also depends on this machine's Python. */
static const char *resolve_environment_name(struct arena *arena, const struct package_lock *lock)
{
    const char *all =
        arena_printf(arena, "%s %s", package_lock_digest(lock).hex, lock->pip ? python_of_host(arena) : "");
    return arena_printf(arena, "lock-%.*s", NAME_DIGITS, digest_of(slice_of(all)).hex);
}

bool resolve_environment(struct arena *arena, const struct package_lock *lock, struct template *out, struct error *err)
{
    AUTO_CLOSE int turn = -1;
    const char *name = resolve_environment_name(arena, lock), *folder;
    if (template_find(arena, name, out, err))
        return true;
    /* A second build would replace the first while some sandbox is using it. */
    if (!open_day(arena, &folder, err) || !fs_lock_folder(path_join(arena, folder, name), &turn, err))
        return false;
    return template_find(arena, name, out, err) ||
           (build_template(arena, &(struct build_request){.name = name, .lock = lock}, out, err) &&
            template_find(arena, name, out, err));
}
