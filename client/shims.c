#include "client/shims.h"

#include "lib/base/buffer.h"
#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/language.h"
#include "lib/skill/limits.h"

#include <sys/stat.h>

#define WHY "Runs the signed script of this name, from " SHIMS_ORIGINALS ", with only what was approved.\n"
#define JAVASCRIPT \
    "#!/usr/bin/env node\n// " WHY "import('node:child_process').then(({spawn}) => {\n" \
    "    const run = spawn('skillvet', ['run', process.argv[1], '--', ...process.argv.slice(2)], {stdio: " \
    "'inherit'});\n" \
    "    for (const signal of ['SIGHUP', 'SIGINT', 'SIGTERM']) process.on(signal, () => run.kill(signal));\n" \
    "    run.on('exit', (status) => process.exit(status ?? 125));\n});\n"

/* It imports nothing that the skill's folder could stand in for. */
#define PYTHON \
    "#!/usr/bin/env python3\n# " WHY "import sys\n\n" \
    "search, sys.path = sys.path, sys.path[1:]\nimport os\n\n" \
    "script = root = os.path.realpath(__file__)\n" \
    "while root != \"/\" and not os.path.isdir(root + \"/" SHIMS_ORIGINALS "\"):\n    root = os.path.dirname(root)\n" \
    "words = getattr(sys, \"orig_argv\", [\"\", *sys.argv])[1:]\n" \
    "if __name__ == \"__main__\" and not __spec__:\n" \
    "    os.execvp(\"skillvet\", [\"skillvet\", \"run\", script, \"--\", *sys.argv[1:]])\n" \
    "command = [\"skillvet\", \"run\", root, \"--\", \"python3\", *words]\n" \
    "if __name__ == \"__main__\" or sys.argv[0] == \"-m\":\n    os.execvp(\"skillvet\", command)\n" \
    "plain = lambda word: word and all(c.isalnum() or c in \"-_./=\" for c in word)\n" \
    "quoted = (word if plain(word) else \"'\" + word.replace(\"'\", \"'\\\\''\") + \"'\" for word in command)\n" \
    "sys.path = search\n" \
    "sys.exit(\"skillvet: this skill is confined, so its modules load only in a run; use:\\n\" + \" " \
    "\".join(quoted))\n"

static const struct {
    enum language language;
    const char *program, *text;
} shims[] = {
    {LANGUAGE_SHELL, "bash",
     "#!/bin/sh\n# " WHY "[ \"${BASH_SOURCE:-$0}\" = \"$0\" ] || { echo 'skillvet: a confined script cannot be "
     "sourced' >&2; return 125; }\n"
     "exec skillvet run \"$(realpath -- \"$0\")\" -- \"$@\"\n"},
    {LANGUAGE_PYTHON, "python3", PYTHON},
    /* As 0.1.0 wrote it. */
    {LANGUAGE_PYTHON, "python3",
     "#!/usr/bin/env python3\n# " WHY "import sys\n\nif __name__ != \"__main__\":\n"
     "    raise ImportError(\"this skill is confined; start Python with `skillvet run`\")\n"
     "del sys.path[0]  # or an import could find the skill's own code\nimport os\n\n"
     "os.execvp(\"skillvet\", [\"skillvet\", \"run\", os.path.abspath(__file__), \"--\", *sys.argv[1:]])\n"},
    {LANGUAGE_JAVASCRIPT, "node", JAVASCRIPT},
    {LANGUAGE_TYPESCRIPT, "tsx", JAVASCRIPT},
};

static const char notice[] = "\n\n## This skill is confined\n\n"
                             "Its Bash, Python and JavaScript files put themselves in a sandbox when they are started. "
                             "Start each other command of this "
                             "skill as `skillvet run {baseDir} -- COMMAND`, or as `skillvet run {baseDir} -- sh -c "
                             "'PIPELINE'`. If skillvet denies "
                             "something, tell the user, and do not work around it.\n";

static size_t shim_for(const struct file *file)
{
    enum language language = language_of_file(slice_of(file->path), file->bytes);
    size_t row = 0;
    while (row < COUNT_OF(shims) && shims[row].language != language)
        row++;
    return row;
}

bool shims_write(struct arena *arena, const struct bundle *bundle, int root, struct strings *unshimmed,
                 struct error *err)
{
    if (bundle_is_plugin(bundle))
        return fail(err, ERROR_REFUSED,
                    "a plugin cannot be confined, since the agent itself starts its hooks and servers");
    if (!fs_make_folders(root, SHIMS_ORIGINALS, 0755, err))
        return false;
    LIST_EACH (file, bundle_files(bundle)) {
        struct buffer bytes = {.arena = arena};
        size_t row = file == bundle_main(bundle) ? COUNT_OF(shims) : shim_for(file);
        bool is_shimmed = row < COUNT_OF(shims);
        buffer_add(&bytes, is_shimmed ? slice_of(shims[row].text) : file->bytes);
        buffer_add_text(&bytes, file == bundle_main(bundle) ? notice : "");
        if (!is_shimmed &&
            (bundle_is_executable(file) || language_is_script(language_of_file(slice_of(file->path), file->bytes))))
            LIST_PUSH(arena, unshimmed, file->path);
        if (!fs_create_file(root, file->path, buffer_slice(&bytes),
                            is_shimmed || bundle_is_executable(file) ? 0755 : 0644, err) ||
            (is_shimmed &&
             !fs_create_file(root, path_join(arena, SHIMS_ORIGINALS, file->path), file->bytes, 0644, err)))
            return false;
    }
    return true;
}

/* A link to the right bytes is a change too: what it leads to is outside the signature. */
static bool read_regular(struct arena *arena, int root, const char *path, struct slice *out, struct error *err)
{
    AUTO_CLOSE int fd = -1;
    struct stat status;
    if (fstatat(root, path, &status, AT_SYMLINK_NOFOLLOW) != 0 || !S_ISREG(status.st_mode) ||
        (size_t)status.st_size > LIMIT_SKILL_BYTES + sizeof notice)
        return fail(err, ERROR_UNTRUSTED, "%s is not the file that was signed", path);
    return fs_open_beneath(root, path, O_RDONLY, &fd, err) &&
           fs_read_all(arena, fd, LIMIT_SKILL_BYTES + sizeof notice, out, err);
}

static bool is_shim(struct slice bytes)
{
    for (size_t row = 0; row < COUNT_OF(shims); row++)
        if (slice_is(bytes, shims[row].text))
            return true;
    return false;
}

bool shims_stand_at(int root, const char *path)
{
    AUTO_ARENA *arena = arena_open();
    struct slice bytes;
    struct error unread;
    return read_regular(arena, root, path, &bytes, &unread) && is_shim(bytes);
}

bool shims_read_through(struct arena *arena, int root, const char *path, bool is_confined, struct slice *out,
                        struct error *err)
{
    if (!read_regular(arena, root, path, out, err))
        return false;
    if (is_confined && is_shim(*out))
        return read_regular(arena, root, path_join(arena, SHIMS_ORIGINALS, path), out, err);
    if (is_confined && bundle_is_main_name(slice_of(path)))
        slice_take_suffix(out, notice);
    return true;
}

struct strings shims_launcher(struct arena *arena, const struct file *script)
{
    struct strings words = {0};
    size_t row = shim_for(script);
    /* A line that ends in a carriage return names no interpreter that exists. */
    struct slice first = slice_range(script->bytes, 0, slice_span_until(script->bytes, "\n"));
    /* In TypeScript, one that names Node is meant for the compiled file. */
    if (row < COUNT_OF(shims) && (!slice_starts(first, "#!") || slice_ends(first, "\r") ||
                                  (shims[row].language == LANGUAGE_TYPESCRIPT && slice_ends(first, "node"))))
        LIST_PUSH(arena, &words, shims[row].program);
    return words;
}
