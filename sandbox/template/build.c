#include "sandbox/template/build.h"

#include "lib/base/fs.h"
#include "lib/base/path.h"
#include "lib/base/url.h"
#include "lib/base/utf8.h"
#include "lib/net/http.h"
#include "sandbox/net/relay.h"
#include "sandbox/sandbox.h"
#include "sandbox/template/requirements.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#define INPUT JAIL_HOME "/input"
#define OUTPUT JAIL_HOME "/output"

/* A wheel is unpacked, and a source package would be run. npm prepares a git dependency whatever it is told. */
#define PIP_INSTALL \
    "python3 -m pip install --quiet --only-binary :all: --no-compile --no-cache-dir --no-input --retries 1 " \
    "--disable-pip-version-check --target " OUTPUT "/python -r requirements.txt"
#define NPM_INSTALL \
    "npm %s --ignore-scripts --git=false --no-audit --no-fund --no-update-notifier --fetch-retries=0 " \
    "--loglevel=error && mv node_modules " OUTPUT

/* pip's own default, which keeps its files on a second host. */
#define PIP_DEFAULT_INDEX "https://pypi.org/simple"
#define PIP_DEFAULT_FILES "files.pythonhosted.org:443"

enum { COMPLAINT_BYTES = 500 };

struct build {
    struct arena *arena;
    struct jail_plan plan;
    struct internet_plan network;
    struct buffer script;
};

/* What the user's own pip or npm says, asked in a folder that no skill's settings can be in. Empty if nothing. */
static const char *ask(struct arena *arena, const char *program, const char *setting)
{
    const char *words[] = {"env", "-C", "/", program, "config", "get", setting, NULL};
    char *argv[COUNT_OF(words)];
    AUTO_CLOSE int answer = -1;
    struct slice text;
    struct error none;
    posix_spawn_file_actions_t actions;
    pid_t pid;
    int status = 1;
    memcpy(argv, words, sizeof argv);
    if (!fs_memory_file(SLICE(""), &answer, &none))
        return "";
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, answer, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    if (posix_spawnp(&pid, argv[0], &actions, NULL, argv, environ) == 0)
        waitpid(pid, &status, 0);
    posix_spawn_file_actions_destroy(&actions);
    return !status && lseek(answer, 0, SEEK_SET) == 0 && fs_read_all(arena, answer, 4096, &text, &none)
               ? utf8_string(arena, slice_trim(text))
               : "";
}

static bool allow_index(struct build *b, const char *variable, const char *url, struct error *err)
{
    struct url parts = url_split(slice_of(url));
    bool secure = slice_is(parts.scheme, "https://");
    if (!secure && !slice_is(parts.scheme, "http://"))
        return fail(err, ERROR_USAGE, "the index '%s' is not an http or https URL", http_public_url(b->arena, url));
    struct slice host = arena_lower(b->arena, parts.host);
    bool has_port = slice_contains(host, ":") && !slice_ends(host, "]");
    b->network.is_real = b->network.relay.trusts_names = true;
    LIST_PUSH(b->arena, &b->network.relay.reachable,
              arena_printf(b->arena, "%s%s", host.ptr,
                           has_port ? ""
                           : secure ? ":443"
                                    : ":80"));
    LIST_PUSH(b->arena, &b->plan.environment, arena_printf(b->arena, "%s=%s", variable, url));
    return true;
}

static bool plan_pip(struct build *b, const struct build_request *request, struct error *err)
{
    struct slice requirements;
    if (!requirements_read_pip(b->arena, request->pip_file, &requirements, err))
        return false;
    const char *index = request->pip_index ? request->pip_index : getenv("PIP_INDEX_URL");
    index = index && *index ? index : ask(b->arena, "pip3", "global.index-url");
    index = *index ? index : PIP_DEFAULT_INDEX;
    if (slice_starts(slice_of(index), PIP_DEFAULT_INDEX))
        LIST_PUSH(b->arena, &b->network.relay.reachable, PIP_DEFAULT_FILES);
    LIST_PUSH(b->arena, &b->plan.files, {INPUT "/requirements.txt", requirements});
    buffer_add_text(&b->script, " && " PIP_INSTALL);
    return allow_index(b, "PIP_INDEX_URL", index, err);
}

static bool plan_npm(struct build *b, const struct build_request *request, struct error *err)
{
    struct files files;
    if (!requirements_read_npm(b->arena, request->npm_file, &files, err))
        return false;
    if (!jail_has_program("npm"))
        return fail(err, ERROR_NOT_FOUND, "npm is not installed below /usr");
    LIST_EACH (file, &files)
        LIST_PUSH(b->arena, &b->plan.files, {path_join(b->arena, INPUT, file->path), file->bytes});
    LIST_PUSH(b->arena, &b->plan.environment, "NODE_EXTRA_CA_CERTS=" JAIL_CERTIFICATES);
    buffer_printf(&b->script, " && " NPM_INSTALL, files.count > 1 ? "ci" : "install");
    return allow_index(b, "npm_config_registry",
                       request->npm_index ? request->npm_index : ask(b->arena, "npm", "registry"), err);
}

static bool explain_failure(const struct build *b, const struct sandbox_result *result, struct error *err)
{
    struct buffer lines = {.arena = b->arena};
    if (result->limit)
        return fail(err, ERROR_LIMIT, "installing reached the %s limit", result->limit);
    LIST_EACH (event, &result->events) {
        if (event->kind == EVENT_CONNECT && !reach_allows(&b->network.relay.reachable, event->subject, event->port))
            return fail(err, ERROR_REFUSED, "a package is wanted from %s:%u, which is not the index", event->subject,
                        event->port);
    }
    for (struct slice rest = result->output, line; lines.len < COMPLAINT_BYTES && slice_next(&rest, '\n', &line);)
        if (slice_trim(line).len && !slice_starts(line, "WARNING") && !slice_contains(line, "complete log"))
            buffer_printf(&lines, "%s%.*s", lines.len ? "; " : "", SLICE_ARGS(slice_trim(line)));
    return fail(err, ERROR_INPUT, "installing failed: %s%s", buffer_string(&lines),
                slice_contains(result->output, "No matching distribution") ? " (a template takes only wheels)" : "");
}

bool build_template(struct arena *arena, const struct build_request *request, struct template *out, struct error *err)
{
    struct build b = {
        .arena = arena,
        .plan = {.working_folder = INPUT,
                 .allowance = {LIMIT_TEMPLATE_SECONDS, LIMIT_TEMPLATE_MEMORY, LIMIT_TEMPLATE_DISK,
                               LIMIT_TEMPLATE_FILES}},
        .script.arena = arena,
    };
    AUTO_RESULT result = {0};
    AUTO_CLOSE int tree = -1;
    buffer_add_text(&b.script, "mkdir " OUTPUT);
    if (!template_check_name(request->name, err) || (request->pip_file && !plan_pip(&b, request, err)) ||
        (request->npm_file && !plan_npm(&b, request, err)))
        return false;
    LIST_PUSH(arena, &b.plan.command, "sh");
    LIST_PUSH(arena, &b.plan.command, "-c");
    LIST_PUSH(arena, &b.plan.command, buffer_string(&b.script));
    if (!sandbox_run(arena, &b.plan, &b.network, &result, err))
        return false;
    if (result.exit || result.limit)
        return explain_failure(&b, &result, err);
    return fs_open_beneath(result.disk, &OUTPUT[1], O_DIRECTORY, &tree, err) &&
           template_store(arena, request->name, tree, out, err);
}
