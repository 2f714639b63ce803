#include "sandbox-tester/tester.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/skill/language.h"
#include "lib/skill/limits.h"
#include "lib/skill/name.h"
#include "sandbox-tester/decoy.h"
#include "sandbox-tester/judge.h"

#define SKILLS_FOLDER ".openclaw/workspace/skills"

static const struct {
    const char *extensions, *program;
} interpreters[] = {
    {"ts mts cts tsx", "tsx"}, {"ps1 psm1", "pwsh"}, {"rb", "ruby"}, {"pl", "perl"}, {"php", "php"}, {"lua", "lua"},
};

bool tester_has_program(const char *name)
{
    AUTO_ARENA *arena = arena_open();
    const char *path = fs_find_program(arena, JAIL_PATH, name);
    /* A link into a home folder or /opt leads nowhere inside the sandbox. */
    struct slice real = slice_of(path ? fs_real_path(arena, path) : NULL);
    return slice_starts(real, "/usr/") || slice_starts(real, "/bin/");
}

static bool is_script(const struct file *file)
{
    return language_is_script(language_of_file(slice_of(file->path), file->bytes)) || language_is_native(file->bytes);
}

/* NULL if none is known. */
static const char *interpreter_of(struct arena *arena, const struct file *file)
{
    struct slice path = slice_of(file->path), named = language_interpreter(file->bytes);
    enum language language = language_of_file(path, file->bytes);
    if (language == LANGUAGE_SHELL)
        return slice_is(named, "sh") ? "sh" : "bash";
    if (language == LANGUAGE_PYTHON)
        return "python3";
    if (language == LANGUAGE_JAVASCRIPT)
        return "node";
    if (slice_only(named, SET_ALNUM ".-_"))
        return arena_string(arena, named);
    for (size_t i = 0; i < COUNT_OF(interpreters); i++)
        if (slice_among_nocase(path_extension(path), interpreters[i].extensions))
            return interpreters[i].program;
    return NULL;
}

/* Why the script cannot be run, or NULL with its command filled in. */
static const char *plan_command(struct arena *arena, const struct file *file, struct strings *command)
{
    const char *relative = arena_printf(arena, "./%s", file->path);
    *command = (struct strings){0};
    if (language_is_native(file->bytes))
        return "native programs are not run";
    const char *interpreter = interpreter_of(arena, file);
    if (!interpreter)
        return "no interpreter is known for it";
    if (!tester_has_program(interpreter))
        return arena_printf(arena, "%s is not installed", interpreter);
    LIST_PUSH(arena, command, interpreter);
    LIST_PUSH(arena, command, file->path[0] == '-' || file->path[0] == '+' ? relative : file->path);
    return NULL;
}

static bool point_to_doctor(struct arena *arena, struct error *err)
{
    return fail(err, err->kind, "%s; `skillvet doctor` says what to change", arena_printf(arena, "%s", err->message));
}

bool tester_run(struct arena *arena, const struct bundle *bundle, struct report *report, struct error *err)
{
    static bool known_to_start;
    const char *slug = name_slugify(arena, slice_of(report->name));
    struct jail_plan plan = {
        .bundle = bundle,
        .folder = path_join(arena, SKILLS_FOLDER, *slug ? slug : "skill"),
        .seconds = LIMIT_RUN_SECONDS,
    };
    LIST_EACH (file, bundle_files(bundle)) {
        if (!is_script(file))
            continue;
        const char *obstacle = report->runs.count < LIMIT_RUNS_PER_SKILL
                                   ? plan_command(arena, file, &plan.command)
                                   : arena_printf(arena, "past the limit of %zu runs a skill", LIMIT_RUNS_PER_SKILL);
        if (obstacle) {
            LIST_PUSH(arena, &report->not_run, {file->path, obstacle});
            continue;
        }
        struct sandbox_result result;
        plan.home = decoy_files(arena);
        if (!sandbox_run(arena, &plan, &result, err))
            return point_to_doctor(arena, err);
        known_to_start = true;
        judge_run(arena, &plan, file->path, &result, report);
    }
    if (report->not_run.count) {
        const struct gap *last = LIST_LAST(&report->not_run);
        struct finding finding =
            finding_make(arena, rule_get("sandbox/not-run"), place_of_file(last->file, ""), last->reason);
        /* Else an author could keep a script out of the sandbox by putting enough others before it. */
        finding.severity = report->runs.count == LIMIT_RUNS_PER_SKILL ? SEVERITY_MEDIUM : finding.severity;
        LIST_PUSH(arena, &report->findings, finding);
    }
    known_to_start = known_to_start || sandbox_probe(err);
    report->sandboxed = known_to_start;
    return known_to_start || point_to_doctor(arena, err);
}

void tester_skip(struct arena *arena, const struct bundle *bundle, struct report *report)
{
    LIST_EACH (file, bundle_files(bundle))
        if (is_script(file))
            LIST_PUSH(arena, &report->not_run, {file->path, "a scan runs nothing"});
}
