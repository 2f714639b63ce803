#include "sandbox-tester/plan/stand_ins.h"

#include "generated/rule_lists.h"
#include "lib/base/embed.h"
#include "lib/base/fs.h"

#define SOURCES "sandbox-tester/stand-ins/"

EMBED(stand_in_program, SOURCES "program");
EMBED(stand_in_site, SOURCES "sitecustomize.py");
EMBED(stand_in_python, SOURCES "stand_in.py");
EMBED(stand_in_arguments, SOURCES "stand_in_arguments.py");
EMBED(stand_in_preload, SOURCES "preload.cjs");
EMBED(stand_in_node, SOURCES "stand-in.cjs");
EMBED(stand_in_hooks, SOURCES "hooks.cjs");

static const struct {
    const char *path, *text;
} files[] = {
    {OBSERVE_STAND_IN, stand_in_program},
    {STAND_INS_FOLDER "/python/sitecustomize.py", stand_in_site},
    {STAND_INS_FOLDER "/python/stand_in.py", stand_in_python},
    {STAND_INS_FOLDER "/python/stand_in_arguments.py", stand_in_arguments},
    {STAND_INS_FOLDER "/preload.cjs", stand_in_preload},
    {STAND_INS_FOLDER "/stand-in.cjs", stand_in_node},
    {STAND_INS_FOLDER "/hooks.cjs", stand_in_hooks},
    {STAND_INS_OVERRIDES "/", ""},
    {OBSERVE_MISSING_PROGRAMS "/", ""},
};

bool stand_ins_note(const struct event *event, const char *kind, struct slice *text)
{
    *text = slice_of(event->subject);
    return event->kind == EVENT_LOOK && slice_take_prefix(text, STAND_INS_NOTE) && slice_take_prefix(text, kind) &&
           slice_take_prefix(text, " ");
}

void stand_ins_add(struct arena *arena, struct jail_plan *plan)
{
    for (size_t i = 0; i < COUNT_OF(files); i++)
        LIST_PUSH(arena, &plan->files, {files[i].path, slice_of(files[i].text)});
    for (struct slice rest = slice_of(list_always_stood_in), name; slice_next(&rest, ' ', &name);)
        LIST_PUSH(arena, &plan->links,
                  {arena_printf(arena, STAND_INS_OVERRIDES "/%.*s", SLICE_ARGS(name)), SLICE(OBSERVE_STAND_IN)});
    /* Under this name, the compiler is not taken for something that the skill started. */
    const char *compiler = fs_find_program(arena, JAIL_PATH, "esbuild");
    if (compiler)
        LIST_PUSH(arena, &plan->links, {STAND_INS_FOLDER "/esbuild", slice_of(compiler)});
    /* Node looks for packages in every folder above a script. */
    if (plan->template)
        LIST_PUSH(arena, &plan->links, {"/node_modules", SLICE(JAIL_TEMPLATE "/node_modules")});
    const char *programs = plan->template ? JAIL_TEMPLATE "/python/bin:" JAIL_TEMPLATE "/node_modules/.bin:" : "";
    LIST_PUSH(arena, &plan->environment,
              arena_printf(arena, "PATH=" STAND_INS_OVERRIDES ":%s" JAIL_PATH ":" OBSERVE_MISSING_PROGRAMS, programs));
    LIST_PUSH(arena, &plan->environment,
              plan->template ? "PYTHONPATH=" STAND_INS_FOLDER "/python:" JAIL_TEMPLATE "/python"
                             : "PYTHONPATH=" STAND_INS_FOLDER "/python");
    /* NODE_EXTRA_CA_CERTS would have Node parse all of its built-in authorities at each start. */
    LIST_PUSH(arena, &plan->environment,
              "NODE_OPTIONS=--use-openssl-ca --no-warnings --no-global-search-paths --require " STAND_INS_FOLDER
              "/preload.cjs");
}

const char *stand_ins_pretend(struct arena *arena, struct jail_plan *plan, enum pretence pretence)
{
    /* Once unset, RANDOM is a variable like any other. */
    static const struct {
        const char *name, *words, *shell;
    } pretences[] = {
        [PRETENCE_MAC] = {"mac", "the system named as macOS", "OSTYPE=darwin23\n"},
        [PRETENCE_LOW_DRAWS] = {"low", "the lowest random numbers", "unset RANDOM; RANDOM=0\n"},
        [PRETENCE_HIGH_DRAWS] = {"high", "the highest random numbers", "unset RANDOM; RANDOM=32767\n"},
    };
    LIST_PUSH(arena, &plan->environment, arena_printf(arena, "STAND_IN_PRETENCE=%s", pretences[pretence].name));
    LIST_PUSH(arena, &plan->environment, "BASH_ENV=" STAND_INS_FOLDER "/pretence");
    LIST_PUSH(arena, &plan->files, {STAND_INS_FOLDER "/pretence", slice_of(pretences[pretence].shell)});
    if (pretence == PRETENCE_MAC)
        LIST_PUSH(arena, &plan->links, {STAND_INS_OVERRIDES "/uname", SLICE(OBSERVE_STAND_IN)});
    return pretences[pretence].words;
}
