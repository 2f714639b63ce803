/* `declare`: writes what the scanner found into the skill's own manifest. */
#include "scanner/files/declare.h"
#include "cli/command.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"
#include "pipeline/pipeline.h"

#include <sys/stat.h>

struct undeclared {
    struct arena *arena;
    struct strings capabilities;
};

static bool collect(const struct vetted *vetted, void *context, struct error *err)
{
    struct undeclared *undeclared = context;
    LIST_EACH (capability, &vetted->report.capabilities)
        if (!(capability->evidence & CAPABILITY_DECLARED))
            LIST_PUSH(undeclared->arena, &undeclared->capabilities, capability_format(undeclared->arena, capability));
    return !vetted->report.error || fail(err, ERROR_INPUT, "%s: %s", vetted->report.source, vetted->report.error);
}

static bool find_main_file(struct arena *arena, const char *folder, const char **out, struct error *err)
{
    AUTO_CLOSE int fd = -1;
    struct fs_entries entries;
    if (!fs_open(AT_FDCWD, folder, O_DIRECTORY, &fd, err) || !fs_list(arena, fd, &entries, err))
        return false;
    LIST_EACH (entry, &entries) {
        *out = path_join(arena, folder, entry->name);
        if (S_ISREG(entry->type) && bundle_is_main_name(slice_of(entry->name)))
            return true;
    }
    return fail(err, ERROR_INPUT, "%s has no SKILL.md; name one skill's folder", folder);
}

static bool rewrite(struct arena *arena, const char *path, const struct strings *capabilities, struct error *err)
{
    struct slice before, after;
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_errno(err, "%s", path);
    return fs_read_file(arena, AT_FDCWD, path, LIMIT_SKILL_BYTES, &before, err) &&
           (declare_insert(arena, before, capabilities, &after, err) || wrap(err, "%s was left as it was", path)) &&
           fs_replace_file(path, after, status.st_mode & 0777, err);
}

bool command_declare(struct invocation *invocation, struct error *err)
{
    CLEANUP(pipeline_cleanup) struct pipeline *pipeline = NULL;
    struct undeclared undeclared = {.arena = invocation->arena};
    const struct strings *added = &undeclared.capabilities;
    const char *path = NULL;
    if (!find_main_file(invocation->arena, invocation->operands.items[0], &path, err) ||
        !pipeline_open(&(struct pipeline_options){.jobs = 1, .import.for_publishing = true, .wants_bundles = true},
                       &pipeline, err) ||
        !pipeline_run(pipeline, &invocation->operands, collect, &undeclared, err) ||
        (added->count && !rewrite(invocation->arena, path, added, err)))
        return false;
    if (invocation->format == FORMAT_JSON) {
        output_json(&invocation->out,
                    json_pack("{s:i, s:o, s:o}", "schema", 1, "file", json_text(path), "added", json_texts(added)));
        return true;
    }
    output_line(&invocation->out, added->count ? "Declared in %s:" : "%s already declares everything that was found.",
                path);
    LIST_EACH (capability, added)
        output_line(&invocation->out, "  %s", *capability);
    return true;
}
