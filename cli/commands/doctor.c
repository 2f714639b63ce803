/* `doctor`: whether this machine can vet skills, and what to change if not. */
#include "cli/command.h"
#include "client/audit.h"
#include "client/pins.h"
#include "lib/base/build.h"
#include "lib/base/system.h"
#include "lib/process/child.h"
#include "lib/process/confine_system.h"
#include "lib/skill/limits.h"
#include "lib/trust/keylist.h"
#include "sandbox-tester/plan/setup.h"
#include "sandbox/diagnose.h"
#include "sandbox/sandbox.h"

#define RESTORE "Restore the registry, or the files named, from a backup."

enum health { HEALTHY, WARNING, FAILED };

static void tell(struct invocation *invocation, enum health health, const char *check, const char *detail,
                 const char *fix)
{
    static const char *const words[] = {"ok", "warning", "failed"};
    static const enum style styles[] = {STYLE_GOOD, STYLE_WARNING, STYLE_BAD};
    invocation_raise(invocation, health == FAILED ? EXIT_TROUBLE : EXIT_DONE);
    if (invocation->format == FORMAT_JSON) {
        output_json(&invocation->out, json_pack("{s:i, s:s, s:s, s:o, s:o}", "schema", 1, "check", check, "status",
                                                words[health], "detail", json_text(detail), "fix", json_text(fix)));
        return;
    }
    output_text(&invocation->out, styles[health], "%-9s", words[health]);
    output_line(&invocation->out, "%-13s%s", check, detail);
    if (fix)
        output_wrapped(&invocation->out, "                 fix: ", fix);
}

static bool do_nothing(int parent, struct slice request, void *context, struct error *err)
{
    (void)parent, (void)request, (void)context, (void)err;
    return true;
}

static void check_confinement(struct invocation *invocation)
{
    struct child_job job = {
        .name = "a confined process",
        .confinement = {CONFINE_COMPUTE, NULL, LIMIT_CHILD_MEMORY},
        .seconds = LIMIT_SCAN_SECONDS,
        .frame_limit = MEGABYTE,
        .run = do_nothing,
    };
    struct error err;
    bool holds = true;
    for (; holds && job.confinement.profile <= CONFINE_FETCH; job.confinement.profile++)
        holds = child_run(&job, &err);
    if (!holds)
        tell(invocation, FAILED, "confinement", err.message,
             SYSTEM_IS_MACOS ? "Run skillvet outside any other sandbox, such as an agent's."
                             : "Use a kernel with seccomp filters (CONFIG_SECCOMP_FILTER).");
    else if (!confine_keeps_to_folder())
        tell(invocation, WARNING, "confinement", "seccomp only: the download and git processes can reach your files",
             "Boot Linux 5.13 or newer with landlock in its lsm= list.");
    else
        tell(invocation, HEALTHY, "confinement",
             arena_printf(invocation->arena, "parsers run under %s", confine_mechanism), NULL);
}

static void check_sandbox(struct invocation *invocation)
{
    static const char *const interpreters[][2] = {{"bash", "bash"},   {"python3", "python3"},
                                                  {"node", "nodejs"}, {"esbuild", "esbuild"},
                                                  {"curl", "curl"},   {"ssh", "openssh-client"}};
    struct error err;
    if (sandbox_probe(&err))
        tell(invocation, HEALTHY, "sandbox", "a traced sandbox starts", NULL);
    else
        tell(invocation, FAILED, "sandbox", err.message, diagnose_sandbox(invocation->arena, err.message));
    if (!view_probe(&err))
        tell(invocation, WARNING, "projects", err.message,
             "Install fuse3, whose rule opens " VIEW_DEVICE " to all users; give a container that device.");
    for (size_t i = 0; i < COUNT_OF(interpreters); i++) {
        if (jail_has_program(interpreters[i][0]))
            tell(invocation, HEALTHY, interpreters[i][0], "available in the sandbox", NULL);
        else
            tell(invocation, WARNING, interpreters[i][0],
                 "not below /usr, so the scripts that need it are not run, or get a stand-in",
                 arena_printf(invocation->arena, "On Debian: apt-get install %s", interpreters[i][1]));
    }
    if (setup_clock_library())
        tell(invocation, HEALTHY, "libfaketime", "available in the sandbox", NULL);
    else
        tell(invocation, WARNING, "libfaketime", "not below /usr, so no script is tried at a later date",
             "On Debian: apt-get install libfaketime");
}

static bool describe_registry(struct invocation *invocation, const char **detail, enum health *health,
                              struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct public_key root;
    struct slice text;
    struct keylist keys;
    if (!invocation_open_registry(invocation, &registry, err))
        return false;
    *detail = arena_printf(invocation->arena, "%s holds none yet; the first submission makes it",
                           registry_location(registry));
    /* One that was named may have been mistyped. */
    *health = !registry_exists(registry) && invocation_option(invocation, OPTION_REGISTRY) ? WARNING : HEALTHY;
    if (!registry_exists(registry))
        return true;
    if (!registry_trust(registry, invocation->arena, &root, &text, err) ||
        !keylist_verify(invocation->arena, text, &root, &keys, err))
        return false;
    *detail = arena_printf(invocation->arena, "%s, with the root key %s", registry_location(registry),
                           key_id(invocation->arena, &root));
    return true;
}

/* A folder whose root is pinned once held a registry. */
static bool find_problems(struct invocation *invocation, struct registry *registry, struct registry_problems *problems,
                          struct error *err)
{
    struct pin pin;
    struct verified_log verified_log;
    bool is_pinned;
    if (registry_exists(registry))
        return pins_enforce(registry, &pin.root, err) &&
               verified_log_load(invocation->arena, &pin.root, &verified_log, err) &&
               audit_folder(&verified_log, registry, problems, err);
    if (!registry_check(registry, invocation->arena, problems, err) ||
        !pins_get(invocation->arena, registry_location(registry), &pin, &is_pinned, err))
        return false;
    return problems->count || !is_pinned ||
           fail(err, ERROR_NOT_FOUND, "the registry that was in %s has gone", pin.location);
}

/* Only a folder's contents are checked, not a server's. */
static bool check_contents(struct invocation *invocation, struct error *err)
{
    AUTO_REGISTRY *registry = NULL;
    struct registry_problems problems = {0};
    bool agrees = true;
    if (!invocation_open_registry(invocation, &registry, err))
        return false;
    if (registry_is_remote(registry))
        return true;
    bool checked = find_problems(invocation, registry, &problems, err);
    LIST_EACH (problem, &problems) {
        bool shares_next_fix = problem != LIST_LAST(&problems) && !problem[1].fix;
        const char *usual_fix = shares_next_fix ? NULL : RESTORE;
        tell(invocation, problem->is_warning ? WARNING : FAILED, problem->part, problem->detail,
             problem->fix ? problem->fix : usual_fix);
        agrees = agrees && strcmp(problem->part, "contents") != 0;
    }
    if (checked && agrees && registry_exists(registry))
        tell(invocation, HEALTHY, "contents", "the database, the files and the log agree", NULL);
    return checked;
}

bool command_doctor(struct invocation *invocation, struct error *err)
{
    const char *detail;
    enum health health;
    check_confinement(invocation);
    if (BUILD_IS_FULL)
        check_sandbox(invocation);
    else
        tell(invocation, WARNING, "sandbox", BUILD_HAS_NO_SANDBOX, "Submit skills to a server, which tests them.");
    if (!describe_registry(invocation, &detail, &health, err)) {
        tell(invocation, FAILED, "registry", err->message, "Name another folder with --registry or SKILLVET_REGISTRY.");
        return true;
    }
    tell(invocation, health, "registry", detail, NULL);
    if (!check_contents(invocation, err))
        tell(invocation, FAILED, "contents", err->message, RESTORE);
    return true;
}
