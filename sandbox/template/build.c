#include "sandbox/template/build.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "sandbox/template/installer.h"
#include "sandbox/template/requirements.h"

#include <fcntl.h>

#define OUTPUT JAIL_HOME "/output"

/* A wheel is unpacked, and a source package would be run. npm prepares a git dependency whatever it is told. */
#define PIP_INSTALL \
    "python3 -m pip install --quiet --only-binary :all: --no-compile --no-cache-dir --no-input --retries 1 " \
    "--disable-pip-version-check --target " OUTPUT "/python -r requirements.txt"
#define NPM_INSTALL \
    "npm %s --ignore-scripts --git=false --no-audit --no-fund --no-update-notifier --fetch-retries=0 " \
    "--loglevel=error && mv node_modules " OUTPUT

/* A template is read-only, so Python could never keep what it compiles. Compiling runs nothing, and may fail for a
 * file. */
#define PIP_COMPILE \
    "{ python3 -m compileall -qq -j0 --invalidation-mode unchecked-hash -s " OUTPUT " -p " JAIL_TEMPLATE " " OUTPUT \
    "/python; true; }"

static bool plan_pip(struct installer *installer, const struct build_request *request, struct buffer *script,
                     struct error *err)
{
    struct arena *arena = installer->arena;
    struct slice requirements;
    if (request->lock ? !requirements_clean_pip(arena, "the lock", slice_of(request->lock->pip), &requirements, err)
                      : !requirements_read_pip(arena, request->pip_file, &requirements, err))
        return false;
    LIST_PUSH(arena, &installer->plan.files, {INSTALLER_INPUT "/requirements.txt", requirements});
    buffer_add_text(script, request->lock ? " && " PIP_INSTALL " --require-hashes --no-deps && " PIP_COMPILE
                                          : " && " PIP_INSTALL);
    return installer_use_pip(installer, request->pip_index, err);
}

static bool plan_npm(struct installer *installer, const struct build_request *request, struct buffer *script,
                     struct error *err)
{
    struct arena *arena = installer->arena;
    struct files files;
    if (request->lock ? !requirements_of_npm_lock(arena, slice_of(request->lock->npm), &files, err)
                      : !requirements_read_npm(arena, request->npm_file, &files, err))
        return false;
    LIST_EACH (file, &files)
        LIST_PUSH(arena, &installer->plan.files, {path_join(arena, INSTALLER_INPUT, file->path), file->bytes});
    buffer_printf(script, " && " NPM_INSTALL, files.count > 1 ? "ci" : "install");
    return installer_use_npm(installer, request->npm_index, err);
}

bool build_template(struct arena *arena, const struct build_request *request, struct template *out, struct error *err)
{
    struct installer installer = installer_open(arena);
    struct buffer script = {.arena = arena};
    AUTO_RESULT result = {0};
    AUTO_CLOSE int tree = -1;
    bool has_pip = request->lock ? request->lock->pip : request->pip_file,
         has_npm = request->lock ? request->lock->npm : request->npm_file;
    buffer_add_text(&script, "mkdir " OUTPUT);
    return template_check_name(request->name, err) && (!has_pip || plan_pip(&installer, request, &script, err)) &&
           (!has_npm || plan_npm(&installer, request, &script, err)) &&
           installer_run(&installer, buffer_string(&script), &result, err) &&
           fs_open_beneath(result.disk, &OUTPUT[1], O_DIRECTORY, &tree, err) &&
           template_store(arena, request->name, tree, out, err);
}
