/* `declare`: writes what the scanner found and the sandbox saw into the skill's own manifest. */
#include "scanner/files/declare.h"
#include "cli/command.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/limits.h"
#include "pipeline/pipeline.h"
#include "sandbox/sandbox.h"

#include <sys/stat.h>

struct undeclared {
    struct arena *arena;
    struct strings capabilities, programs, variables;
};

static bool collect(const struct vetted *vetted, void *context, struct error *err)
{
    struct undeclared *undeclared = context;
    LIST_EACH (capability, &vetted->report.capabilities) {
        struct arena *arena = undeclared->arena;
        if (capability->evidence & CAPABILITY_DECLARED)
            continue;
        LIST_PUSH(arena, &undeclared->capabilities, capability_format(arena, capability));
        /* OpenClaw hides a skill whose requirements are not met, so only what was seen in use is one. */
        bool is_required = capability->evidence & CAPABILITY_OBSERVED &&
                           (capability->kind == CAPABILITY_EXEC || capability->kind == CAPABILITY_ENV);
        if (is_required)
            LIST_PUSH(arena, capability->kind == CAPABILITY_EXEC ? &undeclared->programs : &undeclared->variables,
                      arena_text(arena, capability->value));
    }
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

static bool rewrite(struct arena *arena, const char *path, const struct undeclared *undeclared, struct error *err)
{
    const struct strings *lists[] = {[DECLARE_CAPABILITIES] = &undeclared->capabilities,
                                     [DECLARE_PROGRAMS] = &undeclared->programs,
                                     [DECLARE_VARIABLES] = &undeclared->variables};
    struct slice text;
    struct stat status;
    if (stat(path, &status) != 0)
        return fail_errno(err, "%s", path);
    if (!fs_read_file(arena, AT_FDCWD, path, LIMIT_SKILL_BYTES, &text, err))
        return false;
    for (enum declare_list list = 0; list < COUNT_OF(lists); list++)
        if (lists[list]->count && !declare_insert(arena, text, list, lists[list], &text, err))
            return wrap(err, "%s was left as it was", path);
    return fs_replace_file(path, text, status.st_mode & 0777, err);
}

bool command_declare(struct invocation *invocation, struct error *err)
{
    CLEANUP(pipeline_cleanup) struct pipeline *pipeline = NULL;
    struct undeclared undeclared = {.arena = invocation->arena};
    const struct strings *added = &undeclared.capabilities;
    const char *path = NULL;
    struct error no_sandbox;
    bool has_sandbox = sandbox_probe(&no_sandbox);
    if (!has_sandbox)
        invocation_complain(invocation, EXIT_DONE, "warning: only what the scanner finds is declared, as %s",
                            no_sandbox.message);
    if (!find_main_file(invocation->arena, invocation->operands.items[0], &path, err) ||
        !pipeline_open(
            &(struct pipeline_options){
                .jobs = 1, .sandbox = has_sandbox, .import.for_publishing = true, .wants_bundles = true},
            &pipeline, err) ||
        !pipeline_run(pipeline, &invocation->operands, collect, &undeclared, err) ||
        (added->count && !rewrite(invocation->arena, path, &undeclared, err)))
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
